description: The Volcano batch scheduler, installed once for all that need it.
settings:
  properties:
    install: {$ref: "#/definitions/install"}
    version: {$ref: "#/definitions/version"}
    namespace: {$ref: "#/definitions/namespace"}
    values: {$ref: "#/definitions/values"}
    patches: {$ref: "#/definitions/patches"}
    queues:
      description: The generated Queue objects, which are made also when the cluster has Volcano already.
      type: object
      additionalProperties: false
      properties:
        install: {$ref: "#/definitions/install"}
        patches: {$ref: "#/definitions/patches"}
