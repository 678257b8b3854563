nfd-installed-twice:
  summary: Two charts each run Node Feature Discovery.
  why: >-
    NVIDIA's and AMD's operators bundle a copy that is on by default. Two masters then manage the same node labels,
    and two releases bring the same CRDs. Removing AMD's release deletes those CRDs for both.
  source: >-
    kubernetes-sigs/node-feature-discovery v0.19.0, docs/reference/master-commandline-reference.md (-instance);
    ROCm/gpu-operator v1.5.1, helm-charts-k8s/values.yaml and templates/post-delete-hook.yaml
  wrong: |
    apiVersion: helm.cattle.io/v1
    kind: HelmChart
    metadata: {name: nfd, namespace: kube-system}
    spec: {chart: node-feature-discovery}
    ---
    apiVersion: helm.cattle.io/v1
    kind: HelmChart
    metadata: {name: amd, namespace: kube-system}
    spec:
      chart: gpu-operator-charts
      valuesContent: |
        node-feature-discovery: {enabled: true}
  fix: {"enabled: true": "enabled: false"}
