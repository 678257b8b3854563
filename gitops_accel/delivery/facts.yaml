flux:
  title: Flux
  namespace: flux-system
  # Release: [oldest, newest] Kubernetes. The oldest is the pre-flight check's (fluxcd/flux2, cmd/flux/check.go, at the
  # last tag of each line); it sets no upper bound.
  kubernetes:
    "0.41": ["1.20", null]
    "2.0": ["1.24", null]
    "2.1": ["1.25", null]
    "2.2": ["1.26", null]
    "2.3": ["1.28", null]
    "2.4": ["1.28", null]
    "2.5": ["1.30", null]
    "2.6": ["1.31", null]
    "2.7": ["1.32", null]
    "2.8": ["1.33", null]
    "2.9": ["1.33", null]
  # Kind: the newest API version, from each release on (the CRDs under manifests/bases in fluxcd/flux2).
  apiVersions:
    GitRepository: {"0.41": source.toolkit.fluxcd.io/v1beta2, "2.0": source.toolkit.fluxcd.io/v1}
    HelmRepository: {"0.41": source.toolkit.fluxcd.io/v1beta2, "2.3": source.toolkit.fluxcd.io/v1}
    Kustomization: {"0.41": kustomize.toolkit.fluxcd.io/v1beta2, "2.0": kustomize.toolkit.fluxcd.io/v1}
    HelmRelease:
      "0.41": helm.toolkit.fluxcd.io/v2beta1
      "2.2": helm.toolkit.fluxcd.io/v2beta2
      "2.3": helm.toolkit.fluxcd.io/v2
  # The CRDs of fluxcd/kustomize-controller v1.5.0 and fluxcd/helm-controller v1.5.0.
  since:
    Kustomization.healthCheckExprs: "2.5"
    HelmRelease.healthCheckExprs: "2.8"
    # fluxcd/source-controller, CHANGELOG.md under 1.1.0.
    HelmRepository.certSecretRef: "2.1"

argocd:
  title: Argo CD
  namespace: argocd
  # Release: [oldest, newest] Kubernetes that it was tested with. argoproj/argo-cd at the last tag of each line:
  # docs/operator-manual/tested-kubernetes-versions.md, and before 2.8 .github/workflows/ci-build.yaml.
  # 2.1 is the first to read one health customisation per key of argocd-cm.
  kubernetes:
    "2.1": ["1.17", "1.21"]
    "2.2": ["1.19", "1.21"]
    "2.3": ["1.21", "1.23"]
    "2.4": ["1.21", "1.23"]
    "2.5": ["1.22", "1.24"]
    "2.6": ["1.22", "1.24"]
    "2.7": ["1.23", "1.26"]
    "2.8": ["1.24", "1.27"]
    "2.9": ["1.25", "1.28"]
    "2.10": ["1.25", "1.28"]
    "2.11": ["1.25", "1.29"]
    "2.12": ["1.26", "1.29"]
    "2.13": ["1.27", "1.30"]
    "2.14": ["1.28", "1.31"]
    "3.0": ["1.29", "1.32"]
    "3.1": ["1.31", "1.34"]
    "3.2": ["1.31", "1.34"]
    "3.3": ["1.32", "1.35"]
    "3.4": ["1.32", "1.35"]
    "3.5": ["1.33", "1.36"]
  # The first tag whose docs/user-guide/sync-options.md or Application CRD has it.
  since:
    RespectIgnoreDifferences: "2.3"
    ServerSideApply: "2.5"
    Delete: "2.7"
    valuesObject: "2.8"
    # From common/common.go.
    ignore-healthcheck: "2.14"
    # From docs/user-guide/sync-waves.md.
    reversePrune: "2.11"
  # Its entry point is kubectl (kubernetes/kubernetes, build/server-image/kubectl/Dockerfile).
  waitImage: registry.k8s.io/kubectl:v1.34.0

# Of the labels under kubernetes.io and k8s.io, a kubelet takes only these in --node-labels
# (kubernetes/kubelet, pkg/apis/well_known_labels.go; `kubelet --help` lists them).
kubelet:
  domains: [kubelet.kubernetes.io, node.kubernetes.io]
  labels:
    - beta.kubernetes.io/arch
    - beta.kubernetes.io/instance-type
    - beta.kubernetes.io/os
    - failure-domain.beta.kubernetes.io/region
    - failure-domain.beta.kubernetes.io/zone
    - kubernetes.io/arch
    - kubernetes.io/hostname
    - kubernetes.io/os
    - topology.kubernetes.io/region
    - topology.kubernetes.io/zone
