description: NVIDIA GPUs, run by the GPU Operator, the device plugin or the DRA driver.
settings:
  properties:
    install: {$ref: "#/definitions/install"}
    version: {$ref: "#/definitions/version"}
    namespace: {$ref: "#/definitions/namespace"}
    values: {$ref: "#/definitions/values"}
    test: {$ref: "#/definitions/test"}
    mode:
      description: >-
        What serves the GPUs: the GPU Operator with its device plugin (operator, the default) or with DRA (dra), or the
        standalone chart of the device plugin (devicePlugin) or of the DRA driver (draDriver).
      enum: [operator, devicePlugin, dra, draDriver]
    featureDiscovery:
      description: >-
        Whether GPU Feature Discovery labels the nodes. True by default, except for a devicePlugin with install false.
      type: boolean
    runtimeClassName:
      description: The cluster's RuntimeClass for GPU pods. The tests and the standalone device plugin name it.
      $ref: "#/definitions/dnsLabel"
    models:
      description: Cards that the table lacks, by the label nvidia.com/gpu.product. An entry replaces the table's.
      type: object
      additionalProperties:
        description: One card.
        type: object
        additionalProperties: false
        properties:
          memoryMiB: {description: "Memory per GPU, as the label nvidia.com/gpu.memory has it.", type: integer, minimum: 1, maximum: 2147483647}
          family: {description: "The label nvidia.com/gpu.family, such as volta.", type: string, minLength: 1}
          computeCapability:
            description: Such as "7.0". It sets the most replicas under MPS.
            type: [string, number]
            pattern: '^[0-9]{1,2}\.[0-9]$'
          migProfiles:
            description: Every plain profile that `nvidia-smi mig -lgip` lists, such as 1g.10gb. Without them, the card has no MIG.
            type: array
            items: {description: One profile., type: string}
    driver:
      description: Who installs the driver, the operator (the default) or the nodes' image.
      enum: [operator, preinstalled]
    migStrategy:
      description: >-
        How MIG instances are advertised, in the whole cluster: as nvidia.com/mig-PROFILE (mixed, the default) or as
        nvidia.com/gpu (single, the default where pools have MPS and none has MIG).
      enum: [mixed, single]
    dropConfigs:
      description: Earlier sharing configs and MIG layouts that no node is labelled with any more. All others are kept.
      type: array
      items: {description: "A config's name, such as mig-7x1g.10gb.", type: string, minLength: 1}
    minimumDisk:
      description: The least disk that a GPU node may have, such as 60G.
      type: [string, integer]
    nodeImages:
      description: The machine images that a pool's image can name, in any letter case. A * stands for any text.
      type: object
      additionalProperties:
        description: One image.
        type: object
        additionalProperties: false
        required: [driver]
        properties:
          driver: {description: Whether it has the NVIDIA driver., type: boolean}
    instanceTypes:
      description: The machine types that a pool's instanceType can name, in any letter case.
      type: object
      additionalProperties:
        description: One machine type. A pool's own fields win.
        type: object
        additionalProperties: false
        properties:
          model: {description: The card's product label., type: string, minLength: 1}
          devices: {$ref: "#/definitions/devices"}
          cpu: {description: CPUs per node., type: [string, number]}
          memory: {description: "Memory per node, such as 28Gi.", type: [string, integer]}
          vgpu: {description: "The nodes are vGPU guests, which have no MIG and need a guest driver.", type: boolean}
          smallDisk: {description: The type's own disk is under minimumDisk., type: boolean}
pool:
  properties:
    model:
      description: The card, as the label nvidia.com/gpu.product names it, such as NVIDIA-H100-80GB-HBM3.
      type: string
      minLength: 1
    devices: {$ref: "#/definitions/devices"}
    instanceType:
      description: A machine type from accelerators.nvidia.instanceTypes, which a platform preset can fill.
      type: string
      minLength: 1
    existingConfigs:
      description: Hand-written configs that the nodes use already. They keep their names, and none is generated.
      type: object
      additionalProperties: false
      properties:
        sharing: &config-name
          description: The config's name, as the nodes' label has it.
          type: string
          maxLength: 63
          pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
          patternErrorMessage: a label value
        mig: *config-name
    timeSlicing:
      description: Let several pods take turns on each GPU or MIG instance.
      type: object
      additionalProperties: false
      required: [replicas]
      properties:
        replicas: {description: How many pods share each device., type: integer, minimum: 2, maximum: 2147483647}
        rename: {description: Advertise the resource with the suffix .shared., type: boolean}
        failRequestsGreaterThanOne: {description: Refuse a container that asks for more than one share., type: boolean}
    mps:
      description: Let several pods run on each GPU at once, each with an equal part of its memory. Not with mig.
      type: object
      additionalProperties: false
      required: [replicas]
      properties:
        replicas: {description: "How many pods share each GPU: at most 48, or 16 on older cards.", type: integer, minimum: 2, maximum: 2147483647}
        rename: {description: Advertise the resource with the suffix .shared., type: boolean}
        failRequestsGreaterThanOne: {description: Refuse a container that asks for more than one share. True by default., type: boolean}
    mig:
      description: >-
        MIG instances on each GPU, by profile, such as {1g.10gb: 2, 3g.40gb: 1}. Or a list that gives some GPUs their
        own profiles, and leaves the others whole.
      type: [object, array]
      minProperties: 1
      additionalProperties: {description: Instances of this profile on each GPU., type: integer, minimum: 1, maximum: 2147483647}
      minItems: 1
      items:
        description: GPUs that are split alike.
        type: object
        additionalProperties: false
        required: [devices, profiles]
        properties:
          devices:
            description: The GPUs' indexes, from 0.
            type: array
            minItems: 1
            items: {description: A GPU's index., type: integer, minimum: 0, maximum: 2147483647}
          profiles:
            description: MIG instances on each of these GPUs, by profile.
            type: object
            minProperties: 1
            additionalProperties: {description: Instances of this profile., type: integer, minimum: 1, maximum: 2147483647}
    driver:
      description: Who installs this pool's driver. By default, as accelerators.nvidia.driver says.
      enum: [operator, preinstalled]
    driverVersion:
      description: The driver that the operator installs on this pool, in place of the cluster's.
      type: string
      pattern: '^[0-9]{3,4}(\.[0-9]{1,4}){0,2}$(?!\n)'
      patternErrorMessage: a driver version such as 595.91.07
    image:
      description: The nodes' machine image. It is checked against accelerators.nvidia.nodeImages.
      type: string
      minLength: 1
