version-held:
  summary: The tree keeps a version other than the one that this gitops-accel pins.
  why: >-
    A new chart or driver can restart drivers and evict pods, so it never arrives with a new gitops-accel alone.
    The tree's gitops-accel.record holds what it was built with, until the spec names a version or generate gets
    --upgrade.
  source: gitops_accel/pipeline/compiling/pins.py
  files:
    out/gitops-accel.record: |
      {"format": 1, "versions": {"accelerators.nvidia.version": {"of": "chart gpu-operator", "version": "v25.10.0"}}}
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: flux, repoURL: "https://git.example.com/fleet.git", path: out}
    pools:
      train: {nodes: 2, accelerator: nvidia, model: NVIDIA-L4, devices: 8}
  fix: {"pools:": "accelerators: {nvidia: {version: v25.10.0}}\npools:"}

component-removed:
  summary: A component of the last tree has left the spec.
  why: >-
    An operator that goes before its custom resources leaves them stuck on their finalizers. Argo CD prunes in
    reverse order from 2.11, but runs a chart's delete hooks, and AMD's delete its CRDs. Flux keeps no order between
    Kustomizations, and install.sh removes nothing. It is a note where one push is safe, and else a warning with the steps.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/sync-waves.md; fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md

removal-in-stages:
  summary: The tree is being changed by `generate --staged`.
  why: >-
    Each stage is a commit: tests, then custom resources, then their operator. Between stages the tree still has parts
    that the spec has dropped. `generate` and `--check` leave them, and only `--staged` takes the next ones out.
  source: gitops_accel/delivery/stages.py

component-renamed:
  summary: A name by which the cluster knows part of the tree differs from the last tree's.
  why: >-
    Deleting a Kustomization, a HelmRelease or an Application deletes what it deployed, and Flux uninstalls a release
    whose name, namespace or storage namespace changes. The finding has the steps that avoid the outage, where there
    are any. Set its severity to `error` in the config file to have `generate` refuse instead.
  source: >-
    fluxcd/kustomize-controller v1.9.4, internal/controller/kustomization_controller.go; fluxcd/helm-controller,
    internal/controller/helmrelease_controller.go; argoproj/argo-cd v3.5.1, controller/appcontroller.go

chart-source:
  summary: The delivery tool cannot take the chart from where, or in the way that, the spec says.
  why: >-
    Argo CD renders a folder in Git, and does not unpack a tarball there. Flux leaves `*.tar.gz` out of a Git source unless
    told otherwise, and keeps `*.tgz`. With plain Helm, the script finds the chart from its own path in the repository.
    A HelmRepository has `certSecretRef` from Flux 2.1.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/tool_detection.md; fluxcd/source-controller v1.9.1, docs/spec/v1/gitrepositories.md
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: argocd, repoURL: "https://git.example.com/fleet.git", path: lab}
    accelerators:
      nvidia: {chart: {path: charts/gpu-operator.tgz}}
    pools:
      gpu: {accelerator: nvidia, model: Tesla-T4, nodes: 1, devices: 1}
  fix: {"gpu-operator.tgz": gpu-operator}

chart-in-git:
  summary: The chart at `chart.path` is not the one that the tree is generated for.
  why: >-
    Every delivery tool installs whatever is at the path, while the values, the mirrored images and the list of images
    follow the spec's `version`. The path counts from the root of the Git repository that holds the spec; outside one,
    nothing is checked. A suffix such as `+site.1` is ignored.
  source: fluxcd/source-controller v1.9.1, docs/spec/v1/helmcharts.md
  wrong: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm, path: lab}
    accelerators:
      nvidia: {version: v26.7.0, chart: {path: charts/old}}
    pools:
      gpu: {accelerator: nvidia, model: Tesla-T4, nodes: 1, devices: 1}
  files:
    .git/HEAD: "ref: refs/heads/main"
    charts/old/Chart.yaml: "{apiVersion: v2, name: gpu-operator, version: v25.3.0}"
    charts/new/Chart.yaml: "{apiVersion: v2, name: gpu-operator, version: v26.7.0}"
  fix: {charts/old: charts/new}

values-from-unsupported:
  summary: The spec has `valuesFrom`, and the delivery tool is Argo CD.
  why: An Application takes Helm values from its own text and from files in a repository, never from an object in the cluster.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/helm.md
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: argocd, repoURL: "https://git.example.com/fleet.git", path: lab}
    accelerators:
      nvidia: {valuesFrom: [{name: gpu-values}]}
    pools:
      gpu: {accelerator: nvidia, model: Tesla-T4, nodes: 1, devices: 1}
  fix: {"tool: argocd": "tool: flux"}

registry-not-mirrored:
  summary: An image comes from a registry that the `registryMirror` map leaves out.
  why: The image keeps its registry, so a cluster without internet access cannot pull it.
  source: gitops_accel/pipeline/compiling/mirror.py
  wrong: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    registryMirror: {nvcr.io: registry.example.com/nvcr}
    pools:
      gpu: {accelerator: nvidia, model: Tesla-T4, nodes: 1, devices: 1}
  fix: {"{nvcr.io:": "{registry.k8s.io: registry.example.com/k8s, nvcr.io:"}

site-setting-unreached:
  summary: Pull secrets, the proxy or the CA bundle cannot be passed to a chart or to an operator's pods.
  why: >-
    No value or field is known that takes the setting. Flux and plain Helm then patch a chart's pods, but Argo CD cannot, and
    nothing can patch the pods that an operator makes. Without a pull secret the pods cannot start, unless the nodes have the
    credentials. A proxy and a CA bundle matter only to pods that call out of the cluster. A component whose `values` or
    `patches` name the secret, the proxy or the ConfigMap is not reported.
  source: The `site.yaml` in each accelerator's and addon's folder, which names the chart's files.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: argocd, repoURL: "https://git.example.com/fleet.git", path: lab}
    caBundle: {configMap: site-ca}
    pools:
      gpu: {accelerator: hami, model: Tesla-T4, nodes: 1, devices: 1}
  fix: {"caBundle: {configMap: site-ca}": ""}
