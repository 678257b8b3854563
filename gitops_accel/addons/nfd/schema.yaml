description: Node Feature Discovery, installed once for all that need it.
settings:
  properties:
    install: {$ref: "#/definitions/install"}
    version: {$ref: "#/definitions/version"}
    namespace: {$ref: "#/definitions/namespace"}
    values: {$ref: "#/definitions/values"}
    patches: {$ref: "#/definitions/patches"}
