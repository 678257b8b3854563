apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
rules: [{apiGroups: [""], resources: [pods], resourceNames: [one], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: monitor}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {example.com/monitor: "true"}}]}
rules: [{nonResourceURLs: [/metrics], verbs: [get]}, {apiGroups: [apps], resources: ["*"], verbs: [list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: readers}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
subjects: [{kind: ServiceAccount, name: runner}, {kind: User, name: a@example.com, apiGroup: rbac.authorization.k8s.io}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: monitors}
roleRef: {kind: ClusterRole, name: monitor}
subjects: [{kind: ServiceAccount, name: runner, namespace: ml, apiGroup: ""}, {kind: Group, name: "system:nodes"}]
---
apiVersion: v1
kind: Node
metadata: {name: node-1}
spec:
  podCIDR: 10.244.0.0/24
  podCIDRs: [10.244.0.0/24, "2001:db8::/64"]
  taints: [{key: example.com/card, value: big, effect: NoSchedule}, {key: example.com/card, effect: NoExecute}]
status:
  capacity: {cpu: "8", memory: 32Gi, pods: "110", example.com/card: "4"}
  allocatable: {cpu: 7500m, pods: "110", example.com/card: "4"}
  addresses: [{type: InternalIP, address: 192.0.2.1}]
  nodeInfo: {kubeletVersion: v1.34.3, swap: {capacity: 1024}}
---
apiVersion: v1
kind: Namespace
metadata:
  name: guarded
  labels:
    pod-security.kubernetes.io/enforce: baseline
    pod-security.kubernetes.io/enforce-version: v1.30
    pod-security.kubernetes.io/warn: restricted
    pod-security.kubernetes.io/audit-version: latest
spec: {finalizers: [kubernetes, example.com/cleanup]}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: urgent}
value: 1000000000
globalDefault: false
preemptionPolicy: Never
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: runsc
overhead: {podFixed: {cpu: 250m, memory: 64Mi, hugepages-2Mi: 2Mi, example.com/card: "1"}}
scheduling:
  nodeSelector: {example.com/sandbox: "true"}
  tolerations:
    - {key: sandbox, operator: Equal, value: "true", effect: NoExecute, tolerationSeconds: 60}
    - {key: other, operator: Exists}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: mutator}
webhooks:
  - name: pods.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    matchPolicy: Exact
    reinvocationPolicy: IfNeeded
    timeoutSeconds: 5
    clientConfig: {service: {name: hook, namespace: ml, path: /mutate/pods, port: 8443}}
    namespaceSelector: {matchLabels: {team: ml}}
    objectSelector: {matchExpressions: [{key: skip, operator: DoesNotExist}]}
    rules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: [v1], resources: [pods], scope: Namespaced}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: checker}
webhooks:
  - name: all.example.com
    admissionReviewVersions: [v2, v1beta1]
    sideEffects: NoneOnDryRun
    clientConfig: {url: "https://hook.example.com:8443/check"}
    rules: [{operations: ["*"], apiGroups: ["*"], apiVersions: ["*"], resources: ["*", pods/exec]}]
