description: HAMi, which shares NVIDIA GPUs by memory and cores.
settings:
  properties:
    install: {$ref: "#/definitions/install"}
    version: {$ref: "#/definitions/version"}
    namespace: {$ref: "#/definitions/namespace"}
    values: {$ref: "#/definitions/values"}
    patches: {$ref: "#/definitions/patches"}
    splitCount:
      description: The most containers on one GPU. The default is 10.
      type: integer
      minimum: 1
      maximum: 1000
    memoryScaling:
      description: The memory that pods may ask for, as a multiple of a GPU's own. The default is 1.
      type: number
      minimum: 0.1
      maximum: 100
    webhook:
      description: >-
        Whether every GPU pod is sent to HAMi's scheduler. The default is true, unless another accelerator's pods would
        be sent there too. Without it, a pod names the scheduler.
      type: boolean
    driver:
      description: Who provides the driver and the container toolkit. The default is host.
      enum: [host, gpu-operator]
    test: {$ref: "#/definitions/test"}
pool:
  required: [model, devices]
  properties:
    model:
      description: The card, as the label nvidia.com/gpu.product writes it, such as Tesla-T4.
      type: string
    devices: {$ref: "#/definitions/devices"}
    gpuMemoryMiB:
      description: One GPU's memory as nvidia-smi shows it. Required for a card whose memory is not in the table.
      type: integer
      minimum: 1024
      maximum: 1048576
