top:
  queues:
    description: Teams' shares of the pools.
    type: object
    additionalProperties: false
    required: [backend, teams]
    properties:
      backend:
        description: What holds teams to their shares.
        enum: [kueue, volcano, resourceQuota]
      borrowing:
        description: Whether a team may use what other teams leave idle. The default is false.
        type: boolean
      unmetered:
        description: With Kueue, more resources that pods may request without limit, such as hugepages-2Mi.
        type: array
        items: {type: string}
      patches: {$ref: "#/definitions/patches"}
      teams:
        description: Each team, by the name of its queue. A name is a DNS label.
        type: object
        minProperties: 1
        additionalProperties:
          type: object
          additionalProperties: false
          required: [namespaces, shares]
          properties:
            namespaces:
              description: The team's namespaces. They must exist, and are never created, labelled or deleted.
              type: array
              minItems: 1
              items: {$ref: "#/definitions/dnsLabel"}
            shares:
              description: By pool, a count of its physical devices or a percentage such as 25%.
              type: object
              minProperties: 1
              additionalProperties:
                type: [integer, string]
                minimum: 1
                maximum: 2147483647
                pattern: ^[0-9]{1,3}(\.[0-9]{1,3})?%$
                patternErrorMessage: a whole number of devices, or a percentage such as 25%
