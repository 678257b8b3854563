# Where the CRD has CEL rules, the list here is empty: admission.py checks them, and names the value at fault.
group: kueue.x-k8s.io
kind: ClusterQueue
scope: Cluster
source: kubernetes-sigs/kueue v0.19.2 config/components/crd/bases/kueue.x-k8s.io_clusterqueues.yaml
versions:
  v1beta1:
    properties:
      spec:
        x-kubernetes-validations: []
        properties:
          <<: &both
            fairSharing: {properties: {weight: quantity}}
            namespaceSelector: 'builtin:meta.v1.LabelSelector'
            preemption: preemption
            queueingStrategy: {type: string, enum: [StrictFIFO, BestEffortFIFO]}
            resourceGroups: {items: group, maxItems: 16}
            stopPolicy: {type: string, enum: [None, Hold, HoldAndDrain]}
          admissionChecks: {items: {type: string, maxLength: 316}}
          admissionChecksStrategy:
            properties:
              admissionChecks:
                items: {properties: {name: {type: string, maxLength: 316}, onFlavors: {items: name}}, required: [name]}
          admissionScope: {properties: {admissionMode: string}, required: [admissionMode]}
          cohort: name
          flavorFungibility:
            x-kubernetes-validations: []
            properties:
              preference: preference
              whenCanBorrow: {type: string, enum: [MayStopSearch, TryNextFlavor, Borrow]}
              whenCanPreempt: {type: string, enum: [MayStopSearch, TryNextFlavor, Preempt]}
  v1beta2:
    properties:
      spec:
        x-kubernetes-validations: []
        properties:
          <<: *both
          admissionChecksStrategy:
            required: [admissionChecks]
            properties:
              admissionChecks:
                minItems: 1
                maxItems: 64
                items:
                  required: [name]
                  properties: {name: {type: string, minLength: 1, maxLength: 316}, onFlavors: {items: name, maxItems: 64}}
          admissionScope:
            required: [admissionMode]
            properties: {admissionMode: {type: string, enum: [UsageBasedAdmissionFairSharing, NoAdmissionFairSharing]}}
          cohortName: name
          concurrentAdmissionPolicy:
            required: [migration]
            properties:
              migration:
                required: [mode]
                properties:
                  constraints: {properties: {lastAcceptableFlavorName: name}}
                  mode: {type: string, maxLength: 253, enum: [TryPreferredFlavors, RetainFirstAdmission]}
          flavorFungibility:
            x-kubernetes-validations: []
            properties: {preference: preference, whenCanBorrow: search, whenCanPreempt: search}
definitions:
  preference: {type: string, enum: [BorrowingOverPreemption, PreemptionOverBorrowing]}
  search: {type: string, enum: [MayStopSearch, TryNextFlavor]}
  preemption:
    x-kubernetes-validations: []
    properties:
      borrowWithinCohort: {properties: {maxPriorityThreshold: integer, policy: {type: string, enum: [Never, LowerPriority]}}}
      reclaimWithinCohort: {type: string, enum: [Never, LowerPriority, Any]}
      withinClusterQueue: {type: string, enum: [Never, LowerPriority, LowerOrNewerEqualPriority]}
  group:
    x-kubernetes-validations: []
    required: [coveredResources, flavors]
    properties:
      coveredResources: {items: string, minItems: 1, maxItems: 64}
      flavors:
        minItems: 1
        maxItems: 64
        items:
          required: [name, resources]
          properties: {name: name, resources: {items: quota, minItems: 1, maxItems: 64}}
  quota:
    required: [name, nominalQuota]
    properties: {name: string, nominalQuota: quantity, borrowingLimit: quantity, lendingLimit: quantity}
  name:
    type: string
    maxLength: 253
    pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
  quantity:
    pattern: '^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$'
    x-kubernetes-int-or-string: true
