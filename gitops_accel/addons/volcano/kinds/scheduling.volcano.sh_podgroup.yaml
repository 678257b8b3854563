group: scheduling.volcano.sh
kind: PodGroup
scope: Namespaced
source: volcano-sh/volcano v1.15.1 config/crd/volcano/bases/scheduling.volcano.sh_podgroups.yaml
versions:
  v1beta1:
    properties:
      spec:
        properties:
          minMember: {type: integer, minimum: 0}
          minResources:
            additionalProperties:
              pattern: '^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$'
              x-kubernetes-int-or-string: true
          minTaskMember: {additionalProperties: integer}
          networkTopology: networkTopology
          priorityClassName: {type: string, maxLength: 253}
          queue:
            type: string
            maxLength: 253
            pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
          subGroupPolicy:
            items:
              properties: {labelSelector: 'builtin:meta.v1.LabelSelector', matchLabelKeys: {items: string},
                minSubGroups: {type: integer, minimum: 0}, name: {type: string, maxLength: 253},
                networkTopology: networkTopology, subGroupSize: {type: integer, minimum: 1}}
definitions:
  networkTopology:
    properties: {highestTierAllowed: {type: integer, minimum: 0}, highestTierName: {type: string, maxLength: 253},
      mode: {type: string, enum: [hard, soft]}}
