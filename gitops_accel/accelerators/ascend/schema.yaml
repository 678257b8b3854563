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
    test: {$ref: "#/definitions/test"}
pool:
  required: [model, devices]
  properties:
    model:
      description: The chip. Ascend910B stands for the A2 and A3 servers too.
      enum: [Ascend910, Ascend910B, Ascend310, Ascend310P, Ascend950]
    devices: {$ref: "#/definitions/devices"}
    resourceName:
      description: On stack huawei-cloud, the resource that the nodes advertise. Required for Ascend310P and Ascend950.
      type: string
