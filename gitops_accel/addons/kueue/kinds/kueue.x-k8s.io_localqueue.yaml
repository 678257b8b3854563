# The CRD's one CEL rule is about updates, so its list is empty here.
group: kueue.x-k8s.io
kind: LocalQueue
scope: Namespaced
source: kubernetes-sigs/kueue v0.19.2 config/components/crd/bases/kueue.x-k8s.io_localqueues.yaml
versions:
  v1beta1: &queue
    properties:
      spec:
        properties:
          clusterQueue: name
          fairSharing: {properties: {weight: quantity}}
          stopPolicy: {type: string, enum: [None, Hold, HoldAndDrain]}
  v1beta2: *queue
definitions:
  name:
    type: string
    maxLength: 253
    pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
    x-kubernetes-validations: []
  quantity:
    pattern: '^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$'
    x-kubernetes-int-or-string: true
