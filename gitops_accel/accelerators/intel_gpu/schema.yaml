description: Intel GPUs under the i915 or xe kernel driver, served by the Intel Device Plugins Operator.
settings:
  properties:
    install: {$ref: "#/definitions/install"}
    version:
      $ref: "#/definitions/version"
      description: The operator's chart, and the plugin's tag. The default follows the Kubernetes version.
    namespace: {$ref: "#/definitions/namespace"}
    values: {$ref: "#/definitions/values"}
    patches: {$ref: "#/definitions/patches"}
    discovery:
      description: Whether Node Feature Discovery labels the nodes that have an Intel GPU. The default is false.
      type: boolean
    monitoring:
      description: Whether each node also advertises one monitoring resource, which gives all its GPUs. The default is false.
      type: boolean
    plugins:
      description: The GpuDevicePlugin of each pool.
      type: object
      additionalProperties: false
      properties:
        install:
          description: Whether to write them. The default is that of the operator's `install`.
          type: boolean
        image:
          $ref: "#/definitions/image"
          description: The plugin's image. Its name must be intel-gpu-plugin.
        patches: {$ref: "#/definitions/patches"}
    test: {$ref: "#/definitions/test"}
pool:
  required: [devices, driver]
  properties:
    devices:
      $ref: "#/definitions/devices"
      description: Intel GPUs in each node, integrated ones included. A Flex 140 card has two.
    driver:
      description: The kernel driver that the GPUs are bound to. It names the resource.
      enum: [i915, xe]
    sharedDevNum:
      description: How many containers may use each GPU at once. The default is 1.
      type: integer
      minimum: 1
      maximum: 1000
    allocationPolicy:
      description: With sharing, `balanced` spreads containers over a node's GPUs and `packed` fills one first. The default is `none`.
      enum: [none, balanced, packed]
