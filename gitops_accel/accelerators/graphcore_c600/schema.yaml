description: Graphcore C600 PCIe cards, served by the IPU device plugin.
settings:
  properties:
    install: {$ref: "#/definitions/install"}
    image:
      $ref: "#/definitions/image"
      description: The device plugin's image, from Graphcore. Required unless `install` is false.
    version:
      $ref: "#/definitions/version"
      description: Replaces the tag of `image`.
    namespace: {$ref: "#/definitions/namespace"}
    patches: {$ref: "#/definitions/patches"}
    privileged:
      description: Whether the plugin's container is privileged. The default is true.
      type: boolean
    mounts:
      description: The host paths that the plugin sees. Replaces the default list of the kubelet's plugin folder, /dev and /sys.
      type: array
      items:
        type: object
        additionalProperties: false
        required: [hostPath]
        properties:
          hostPath:
            $ref: "#/definitions/hostPath"
            description: The path on the node.
          mountPath:
            $ref: "#/definitions/hostPath"
            description: The path in the container. The default is `hostPath`.
          readOnly:
            description: Whether the plugin may only read it. The default is false.
            type: boolean
    test: {$ref: "#/definitions/test"}
pool:
  required: [devices]
  properties:
    devices:
      $ref: "#/definitions/devices"
      description: C600 cards in each node. A card has one IPU.
