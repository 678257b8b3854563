description: AWS Inferentia and Trainium, served by the Neuron device plugin.
settings:
  properties:
    install: {$ref: "#/definitions/install"}
    version: {$ref: "#/definitions/version"}
    namespace: {$ref: "#/definitions/namespace"}
    values: {$ref: "#/definitions/values"}
    patches: {$ref: "#/definitions/patches"}
    scheduler:
      description: Whether the scheduler extension runs. Pods need it for several of a node's devices or cores, short of all.
      type: boolean
    schedulerName:
      $ref: "#/definitions/dnsLabel"
      description: What pods call the scheduler that consults the extension. The default is my-scheduler.
    test: {$ref: "#/definitions/test"}
pool:
  required: [instanceType]
  properties:
    instanceType:
      description: The EC2 instance type, such as inf2.24xlarge.
      type: string
      maxLength: 63
      pattern: ^(ml\.)?[a-z][a-z0-9-]*\.[a-z0-9-]*[a-z0-9]$
      patternErrorMessage: an instance type in lower case, such as inf2.24xlarge
    devices:
      $ref: "#/definitions/devices"
      description: Neuron devices in each node, for an instance type whose figure is not known.
    cores:
      description: The NeuronCores that each node advertises, for an instance type whose figure is not known.
      type: integer
      minimum: 1
      maximum: 8192
