description: Intel Gaudi accelerators.
settings:
  properties:
    mode:
      description: >-
        `plugin` (the default) installs the device plugin alone, on hosts that have the driver. `policy` writes the
        ClusterPolicy for an operator that the cluster has. `operator` installs the operator's chart, which brings its own.
      enum: [plugin, policy, operator]
    install: {$ref: "#/definitions/install"}
    version:
      $ref: "#/definitions/version"
      description: The Gaudi software release, such as 1.24.0-1007. It tags the images, or picks the chart.
    image:
      $ref: "#/definitions/image"
      description: The device plugin's image, in modes `plugin` and `policy`.
    containerEngine:
      description: The nodes' container engine, which the operator configures. Required in mode `policy`.
      enum: [containerd, crio, docker]
    namespace: {$ref: "#/definitions/namespace"}
    values: {$ref: "#/definitions/values"}
    patches: {$ref: "#/definitions/patches"}
    test: {$ref: "#/definitions/test"}
pool:
  required: [devices]
  properties:
    devices:
      $ref: "#/definitions/devices"
      description: Gaudi cards in each node.
