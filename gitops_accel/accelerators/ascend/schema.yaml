description: Huawei Ascend NPUs, scheduled by Volcano.
settings:
  properties:
    stack:
      description: Who supplies the device plugin, which decides the resource names. The default is mindcluster.
      enum: [mindcluster, huawei-cloud]
    install: {$ref: "#/definitions/install"}
    version: {$ref: "#/definitions/version"}
    namespace: {$ref: "#/definitions/namespace"}
    image: {$ref: "#/definitions/image"}
    patches: {$ref: "#/definitions/patches"}
    volcano:
      description: Which build of Volcano schedules the NPUs.
      type: object
      additionalProperties: false
      properties:
        build:
          description: MindCluster's build knows how the NPUs are linked. The default is upstream.
          enum: [upstream, mindcluster]
        schedulerImage: {$ref: "#/definitions/image"}
        controllerImage: {$ref: "#/definitions/image"}
        plugin:
          description: The name of the NPU plugin in the scheduler's image, such as volcano-npu_v26.1.0.
          type: string
          pattern: ^volcano-npu[A-Za-z0-9_.-]+$
          patternErrorMessage: a plugin name, such as volcano-npu_v26.1.0
        clusterd:
          description: Whether the cluster runs ClusterD. By default the scheduler reads the device plugin's reports.
          type: boolean
        initParams:
          description: Entries of the scheduler's init-params, over MindCluster's defaults.
          type: object
          additionalProperties: {type: [string, number, boolean]}
        patches: {$ref: "#/definitions/patches"}
    test: {$ref: "#/definitions/test"}
pool:
  required: [model]
  if: {not: {required: [server]}}
  then: {required: [devices]}
  properties:
    model:
      description: The chip. Ascend910B stands for the A2 and A3 servers too.
      enum: [Ascend910, Ascend910B, Ascend310, Ascend310P, Ascend950]
    devices: {$ref: "#/definitions/devices"}
    server:
      description: >-
        The server type, as MindCluster's label accelerator-type names it. It decides the counts that suit one pod,
        and the defaults of `devices` and `policy`.
      enum: [module, half, card, module-910b-8, module-910b-16, module-a3-16, module-a3-16-super-pod]
    resourceName:
      description: On stack huawei-cloud, the resource that the nodes advertise. Required for Ascend310P and Ascend950.
      type: string
    cores:
      description: The AI cores of one chip, for virtual NPUs. The default for Ascend310P is 8.
      type: integer
      minimum: 1
      maximum: 2147483647
    vnpu:
      description: Virtual NPUs, with either sizes or dynamic.
      type: object
      additionalProperties: false
      properties:
        sizes:
          description: How many static virtual NPUs of each size one chip is split into.
          type: object
          minProperties: 1
          additionalProperties: {type: integer, minimum: 1, maximum: 2147483647}
        devices:
          description: How many of a node's chips are split into those sizes. The default is all.
          type: integer
          minimum: 1
          maximum: 2147483647
        dynamic:
          description: Whether chips are split on demand, for pods that ask for huawei.com/npu-core.
          type: boolean
    cards:
      description: For Ascend310P in mixed-card mode, how many of a node's devices are of each kind.
      type: object
      minProperties: 1
      additionalProperties: false
      properties:
        V: {description: Atlas 300V cards., type: integer, minimum: 1, maximum: 2147483647}
        VPro: {description: Atlas 300V Pro cards., type: integer, minimum: 1, maximum: 2147483647}
        IPro: {description: Atlas 300I Pro cards., type: integer, minimum: 1, maximum: 2147483647}
    policy:
      description: Under MindCluster's Volcano, the server's huawei.com/schedule_policy, which the pool's test names.
      enum: [chip1-node2, chip1-node8, chip1-node16, chip2-node8, chip2-node16, chip4-node4, chip4-node8, chip4-node16,
        chip8-node8, chip8-node16]
