group: scheduling.volcano.sh
kind: Queue
scope: Cluster
source: volcano-sh/volcano v1.15.1 config/crd/volcano/bases/scheduling.volcano.sh_queues.yaml
versions:
  v1beta1:
    properties:
      spec:
        properties:
          affinity: {properties: {nodeGroupAffinity: nodeGroupAffinity, nodeGroupAntiAffinity: nodeGroupAffinity}}
          capability: quantities
          dequeueStrategy: {type: string, enum: [fifo, traverse]}
          deserved: quantities
          extendClusters: {items: {properties: {capacity: quantities, name: string, weight: integer}}}
          guarantee: {properties: {resource: quantities}}
          parent:
            type: string
            maxLength: 253
            pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
          priority: {type: integer, minimum: 0}
          reclaimable: boolean
          type: {type: string, maxLength: 253}
          weight: {type: integer, maximum: 65535, minimum: 1}
definitions:
  strings: {items: string}
  nodeGroupAffinity:
    properties: {preferredDuringSchedulingIgnoredDuringExecution: strings,
      requiredDuringSchedulingIgnoredDuringExecution: strings}
  quantities:
    additionalProperties:
      pattern: '^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$'
      x-kubernetes-int-or-string: true
