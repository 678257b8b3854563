apiVersion: v1
kind: ResourceQuota
metadata: {name: everything}
spec:
  hard:
    pods: 10
    limits.memory: 1Gi
    requests.storage: 10Gi
    requests.hugepages-2Mi: 1Gi
    requests.nvidia.com/gpu: 4
    count/jobs.batch: 5
    fast.storageclass.storage.k8s.io/requests.storage: 5Gi
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: scoped}
spec:
  hard: {pods: 10, requests.cpu: 500m}
  scopes: [NotBestEffort, Terminating]
  scopeSelector:
    matchExpressions:
      - {scopeName: PriorityClass, operator: In, values: [high]}
      - {scopeName: CrossNamespacePodAffinity, operator: Exists}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: claims}
spec:
  hard: {persistentvolumeclaims: 3, requests.storage: 1Gi}
  scopeSelector: {matchExpressions: [{scopeName: VolumeAttributesClass, operator: In, values: [gold]}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: bounds}
spec:
  limits:
    - type: Container
      min: {cpu: 100m, memory: 64Mi}
      defaultRequest: {cpu: 200m, nvidia.com/gpu: 1}
      default: {cpu: 1, nvidia.com/gpu: 1}
      max: {cpu: 2, nvidia.com/gpu: 4, hugepages-2Mi: 1Gi}
      maxLimitRequestRatio: {cpu: 10}
    - {type: Pod, min: {cpu: 100m}, max: {cpu: 4}}
    - {type: PersistentVolumeClaim, max: {storage: 1Ti}}
    - {type: example.com/Image, max: {storage: 1Gi}}
