admission-policy:
  summary: A ValidatingAdmissionPolicy among the inputs objects to this object, or to the pods that it makes.
  why: >-
    The API server evaluates each bound policy on every object that it matches. A policy on pods lets a Deployment or a
    Job apply, and then refuses each of its pods. The binding's action sets the severity: Deny is an error, Warn a
    warning and Audit a note. Under failurePolicy Fail, an expression that ends in an error counts as a breach.
  source: The answers of kube-apiserver 1.34, as compared by benchmarks/admission_differential.py.
  wrong: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: no-host-network}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
      validations: [{expression: "!has(object.spec.hostNetwork)", message: use the pod network}]
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: no-host-network}
    spec: {policyName: no-host-network, validationActions: [Deny]}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train, namespace: ml}
    spec:
      template:
        spec:
          hostNetwork: true
          restartPolicy: Never
          containers: [{name: main, image: registry.example.com/train:1}]
  fix: {"hostNetwork: true": "hostNetwork: false"}

admission-policy-unbound:
  summary: No binding among the inputs names this ValidatingAdmissionPolicy.
  why: >-
    A policy does nothing until a binding names it, and the server accepts a binding that names no policy. This is a
    note, since the binding may be elsewhere; it is a warning where a binding's policyName is a near miss.
  source: The answers of kube-apiserver 1.34.
  wrong: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: needs-team}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [batch], apiVersions: [v1], operations: [CREATE], resources: [jobs]}]
      validations: [{expression: "'team' in object.metadata.labels"}]
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: everywhere}
    spec: {policyName: need-team, validationActions: [Deny]}
  fix: {"policyName: need-team": "policyName: needs-team"}

pod-security:
  summary: A pod breaks the Pod Security level that its namespace's labels ask for.
  why: >-
    The level is enforced on pods only, so a Deployment or a Job applies and then never gets a pod. The enforce label
    makes an error, warn a warning and audit a note. An exemption in the API server's own config cannot be seen offline.
  source: kubernetes/pod-security-admission 8f84a87, policy/check_*.go; and the answers of kube-apiserver 1.34.
  wrong: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: ml
      labels: {pod-security.kubernetes.io/enforce: baseline}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train, namespace: ml}
    spec:
      template:
        spec:
          hostIPC: true
          restartPolicy: Never
          containers: [{name: main, image: registry.example.com/train:1}]
  fix: {"hostIPC: true": "hostIPC: false"}
