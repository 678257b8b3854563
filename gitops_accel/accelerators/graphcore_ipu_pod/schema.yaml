description: Graphcore IPU-POD and Bow Pod racks, served by the IPU Operator.
settings:
  properties:
    install: {$ref: "#/definitions/install"}
    version: {$ref: "#/definitions/version"}
    namespace: {$ref: "#/definitions/namespace"}
    values: {$ref: "#/definitions/values"}
    patches: {$ref: "#/definitions/patches"}
    imageRegistry:
      description: >-
        A registry that holds the operator's three images directly, as in localhost:5000/ipu-operator-controller.
        Graphcore's guide loads its download this way.
      type: string
      pattern: "^[A-Za-z0-9][A-Za-z0-9.-]*(:[0-9]{1,5})?(/[a-z0-9]+([._-]+[a-z0-9]+)*)*/?$"
      patternErrorMessage: a registry's host and an optional path, without a scheme, such as localhost:5000
    sidecarImage:
      $ref: "#/definitions/image"
      description: The image that replaces the chart's retired kube-rbac-proxy.
    macvlan:
      description: Takes workers off the host network. Multus and the network must be in the cluster already.
      type: object
      additionalProperties: false
      required: [network]
      properties:
        network:
          description: The NetworkAttachmentDefinition of the RDMA network, as `name` or `namespace/name`.
          type: string
        resource:
          description: The extended resource that gives a pod the RDMA device, if the cluster has one.
          type: string
    test: {$ref: "#/definitions/test"}
pool:
  required: [controller]
  properties:
    ipus:
      description: The IPUs behind the pool's controller, in all.
      type: integer
      minimum: 1
      maximum: 2147483647
    controller:
      description: The V-IPU Controller of these Poplar servers, as a map or as `host:port:key=value`. Pools may share one.
      type: [object, string]
      additionalProperties: false
      required: [host, label]
      properties:
        host:
          description: Its DNS name or IPv4 address.
          type: string
        port:
          description: The port that it listens on. The default is 8090.
          type: integer
          minimum: 1
          maximum: 65535
        label:
          description: The node label, as `key=value`, that ties these nodes to it.
          type: string
        version:
          description: The V-IPU version that it runs, which must be 1.17 or later.
          type: [string, number]
