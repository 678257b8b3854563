description: Kueue, installed when `queues` has it as its backend.
settings:
  properties:
    install: {$ref: "#/definitions/install"}
    version: {$ref: "#/definitions/version"}
    namespace: {$ref: "#/definitions/namespace"}
    values: {$ref: "#/definitions/values"}
    patches: {$ref: "#/definitions/patches"}
