description: NVIDIA GPUs shared through OpenXPU's device plugin and scheduler extender.
settings:
  properties:
    names:
      description: The set of resource names and images. The default is yoyoworks.com.
      enum: [yoyoworks.com, openxpu.com]
    scheduler:
      description: >-
        Which scheduler calls the extender. The default, second, deploys another kube-scheduler, which pods choose by name.
        control-plane writes files to install by hand for the cluster's own.
      enum: [second, control-plane]
    install: {$ref: "#/definitions/install"}
    version: {$ref: "#/definitions/version"}
    namespace: {$ref: "#/definitions/namespace"}
    image: {$ref: "#/definitions/image"}
    patches: {$ref: "#/definitions/patches"}
    extender:
      description: The scheduler extender. It inherits install, version and namespace from the device plugin.
      type: object
      additionalProperties: false
      properties:
        install: {$ref: "#/definitions/install"}
        version: {$ref: "#/definitions/version"}
        namespace: {$ref: "#/definitions/namespace"}
        image: {$ref: "#/definitions/image"}
        patches: {$ref: "#/definitions/patches"}
        host:
          description: Where the control plane's scheduler reaches the node port. The default is 127.0.0.1.
          type: string
          pattern: ^([A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9])?|\[[0-9A-Fa-f.]*:[0-9A-Fa-f:.]+\])$
          patternErrorMessage: a host name or an IP address, without scheme or port
        nodePort:
          description: The node port for the control plane's scheduler. The default is 32766.
          type: integer
          minimum: 1
          maximum: 65535
    kubeScheduler:
      description: The second kube-scheduler. It inherits install and namespace from the device plugin.
      type: object
      additionalProperties: false
      properties:
        name:
          description: What pods write as schedulerName. The default is xpu-scheduler.
          allOf: [{$ref: "#/definitions/dnsLabel"}]
        install: {$ref: "#/definitions/install"}
        version: {$ref: "#/definitions/version"}
        namespace: {$ref: "#/definitions/namespace"}
        image: {$ref: "#/definitions/image"}
        patches: {$ref: "#/definitions/patches"}
    test: {$ref: "#/definitions/test"}
pool:
  required: [model, devices]
  properties:
    model:
      description: The card, spelled as in the label nvidia.com/gpu.product, such as Tesla-T4.
      type: string
    devices: {$ref: "#/definitions/devices"}
    gpuMemoryMiB:
      description: One GPU's memory as nvidia-smi reports it. Needed for a card whose memory is not known.
      type: integer
      minimum: 1000
      maximum: 1000000
