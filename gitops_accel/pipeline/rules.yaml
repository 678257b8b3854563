internal-error:
  summary: One of gitops-accel's own checks crashed.
  why: The other checks go on, but the run fails, because this one gave no answer. It is a bug to report.
  source: gitops_accel/pipeline/engine.py

version-held:
  summary: The tree keeps a version other than the one that this gitops-accel pins.
  why: >-
    A new chart or driver can restart drivers and evict pods, so it never arrives with a new gitops-accel alone.
    The tree's gitops-accel.record holds what it was built with, until the spec names a version or generate gets
    --upgrade.
  source: gitops_accel/pipeline/pins.py

component-removed:
  summary: A component of the last tree has left the spec.
  why: >-
    An operator that goes before its custom resources leaves them stuck on their finalizers. Argo CD prunes in
    reverse order. Flux keeps no order between Kustomizations, and install.sh removes nothing, so for those two the
    finding lists the commands to run.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/sync-waves.md; fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md
chart-source:
  summary: The delivery tool cannot take the chart from the path that the spec gives.
  why: >-
    Argo CD renders a folder in Git, and does not unpack a tarball there. Flux leaves `*.tar.gz` out of a Git source unless
    told otherwise, and keeps `*.tgz`. With plain Helm, the script finds the chart from its own path in the repository.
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
  source: gitops_accel/pipeline/mirror.py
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
    No value or field is known that takes the setting. Without a pull secret the pods cannot start, unless the nodes have the
    credentials. A proxy and a CA bundle matter only to pods that call out of the cluster. A component whose `values` or
    `patches` name the secret, the proxy or the ConfigMap is not reported.
  source: The `site.yaml` in each accelerator's and addon's folder, which names the chart's files.
  wrong: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    caBundle: {configMap: site-ca}
    pools:
      gpu: {accelerator: hami, model: Tesla-T4, nodes: 1, devices: 1}
  fix: {"caBundle: {configMap: site-ca}": ""}
