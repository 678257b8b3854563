description: Google TPUs on GKE, which supplies the device plugin.
settings:
  properties:
    test: {$ref: "#/definitions/test"}
pool:
  required: [model, topology]
  properties:
    model:
      description: The nodes' cloud.google.com/gke-tpu-accelerator label, such as tpu-v6e-slice.
      type: string
      maxLength: 63
      pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
      patternErrorMessage: a label value, such as tpu-v6e-slice
    topology:
      description: The shape of one slice in chips, such as 2x4 or 2x2x4.
      type: string
    devices:
      $ref: "#/definitions/devices"
      description: Chips in each node. Needed where the model and the topology do not settle it, as for 2x4.
