description: AMD GPUs, run by the AMD GPU Operator.
settings:
  properties:
    install: {$ref: "#/definitions/install"}
    version: {$ref: "#/definitions/version"}
    namespace: {$ref: "#/definitions/namespace"}
    values: {$ref: "#/definitions/values"}
    patches: {$ref: "#/definitions/patches"}
    test: {$ref: "#/definitions/test"}
    deviceConfigs:
      description: The DeviceConfig of each pool.
      type: object
      additionalProperties: false
      properties:
        install:
          description: Set to false to keep your own, or the chart's. The pools then only describe the nodes.
          type: boolean
    driver:
      description: Who installs the driver, the nodes' image (the default) or the operator.
      enum: [preinstalled, operator]
    driverImage:
      description: With driver operator, the repository that the drivers built in the cluster are pushed to.
      type: string
      pattern: ^[a-z0-9]+([._-][a-z0-9]+)*(:[0-9]+)?(/[a-z0-9]+([._-][a-z0-9]+)*)+$
      patternErrorMessage: a repository without a tag, such as registry.example.com/drivers/amdgpu
    driverVersion:
      description: With driver operator, the amdgpu release to build, such as 30.20.1.
      type: [string, number]
      pattern: ^[0-9]+(\.[0-9]+)+$
      patternErrorMessage: a version such as 30.20.1
    driverSecret:
      description: With driver operator, the Secret in the operator's namespace that can push to driverImage.
      $ref: "#/definitions/dnsLabel"
    dropConfigs:
      description: Earlier partition profiles that no node is labelled with any more. All others are kept.
      type: array
      items: {description: "A profile's name, such as 8-cpx-nps4.", type: string, minLength: 1}
    metrics: {description: "Run the metrics exporter, which is on by default.", type: boolean}
pool:
  required: [devices]
  properties:
    model:
      description: The card. Leave it out for any other, such as a Radeon.
      enum: [MI100, MI210, MI250, MI250X, MI300A, MI300X, MI300X-HF, MI308X, MI325X, MI350X, MI355X]
    devices: {$ref: "#/definitions/devices"}
    virtual: {description: "The nodes see SR-IOV virtual functions, as many cloud machines do.", type: boolean}
    partition:
      description: "The mode of every GPU, such as cpx_nps4, or the GPUs in each mode, such as {cpx_nps1: 2, spx_nps1: 6}."
      type: [string, object]
      minProperties: 1
      additionalProperties: {description: GPUs per node in this mode., type: integer, minimum: 1, maximum: 2147483647}
    dies:
      description: Compute dies (XCDs) per GPU, for CPX on a card whose count is not known.
      type: integer
      minimum: 1
      maximum: 64
    naming:
      description: Advertise everything as amd.com/gpu (single, the default), or by mode, such as amd.com/cpx_nps4 (mixed).
      enum: [single, mixed]
