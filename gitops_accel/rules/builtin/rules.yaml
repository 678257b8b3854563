unknown-field:
  summary: A kind has no such field, at this place or in this Kubernetes version.
  why: >-
    Strict clients refuse the object, and the others drop the field, so the setting silently has no effect.
    The hint names the field that was meant, the place where it belongs, or the version that adds it.
  source: The schemas in kubernetes-validate; kube-apiserver 1.34.3 with strict field validation.
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      nodeselector: {disk: ssd}
      containers: [{name: web, image: "nginx:1.27"}]
  fix: {nodeselector: nodeSelector}

wrong-type:
  summary: A field holds the wrong type of value.
  why: >-
    The API server converts nothing. Unquoted, `8080` is a number and `yes` is a boolean, so neither can be the value
    of an environment variable or an annotation.
  source: The schemas in kubernetes-validate; kube-apiserver 1.34.3.
  wrong: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    data: {port: 8080}
  fix: {"8080": '"8080"'}

missing-field:
  summary: An object lacks a field that it must have.
  why: >-
    The API server refuses the object. Fields that a schema calls required but the server can do without are not
    reported. In API groups whose required fields have not been tried against a real server, this is a warning.
  source: The schemas in kubernetes-validate; kube-apiserver 1.34.3.
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{image: "nginx:1.27"}]
  fix: {"{image:": "{name: web, image:"}

invalid-value:
  summary: A value has the right type, but not the syntax, range or one of the choices that its field takes.
  why: The API server refuses the object. For a bad quantity, time or base64 text, its reply often names no field.
  source: kube-apiserver 1.34.3.
  wrong: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: team}
    spec:
      hard: {requests.memory: 64GiB}
  fix: {64GiB: 64Gi}

api-version-not-served:
  summary: This Kubernetes version does not serve the kind under this API version.
  why: >-
    The API version was removed, arrives later or never existed, so the object cannot be applied. One that exists but is
    off by default is a warning, because the cluster may have turned it on.
  source: The discovery documents of kube-apiserver 1.18 to 1.34; the schemas in kubernetes-validate.
  kubeVersion: "1.34"
  wrong: |
    apiVersion: policy/v1beta1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
  fix: {policy/v1beta1: policy/v1}

deprecated-api-version:
  summary: The API version still works, but its replacement is already served.
  why: The object stops applying when the cluster is upgraded. Where no release removes it yet, this is a note.
  source: The discovery documents of kube-apiserver 1.18 to 1.34; the schemas in kubernetes-validate.
  kubeVersion: "1.24"
  wrong: |
    apiVersion: policy/v1beta1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
  fix: {policy/v1beta1: policy/v1}

unknown-kind:
  summary: The kind or the API group is misspelt, or the kind belongs to another built-in group.
  why: >-
    The object cannot be applied. Kinds in other groups are taken for custom resources, whether or not the group ends
    in k8s.io. A group that a custom resource could have, but that is one letter from a built-in one, is a warning.
  source: The discovery documents of kube-apiserver 1.18 to 1.34; the schemas in kubernetes-validate.
  wrong: |
    apiVersion: v1
    kind: Configmap
    metadata: {name: web}
  fix: {Configmap: ConfigMap}
