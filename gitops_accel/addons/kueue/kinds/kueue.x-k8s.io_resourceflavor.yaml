# Where the CRD has CEL rules, the list here is empty: admission.py checks them, and names the value at fault.
group: kueue.x-k8s.io
kind: ResourceFlavor
scope: Cluster
source: kubernetes-sigs/kueue v0.19.2 config/components/crd/bases/kueue.x-k8s.io_resourceflavors.yaml
versions:
  v1beta1: &flavor
    properties:
      spec:
        x-kubernetes-validations: []
        properties:
          nodeLabels: {additionalProperties: string, maxProperties: 8}
          nodeTaints:
            x-kubernetes-validations: []
            maxItems: 8
            items: {properties: {effect: string, key: string, timeAdded: string, value: string}, required: [effect, key]}
          tolerations: {items: 'builtin:core.v1.Toleration', maxItems: 8, x-kubernetes-validations: []}
          topologyName: name
  v1beta2: *flavor
definitions:
  name:
    type: string
    maxLength: 253
    pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
