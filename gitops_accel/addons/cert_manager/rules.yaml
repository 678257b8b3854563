cert-manager-missing:
  summary: A chart needs cert-manager, and the files show no sign of it.
  why: >-
    The chart renders a Certificate and an Issuer for its webhook, so Helm fails where those kinds do not exist. This is
    a note, as many clusters get cert-manager from elsewhere.
  source: ROCm/gpu-operator v1.5.1, helm-charts-k8s/charts/kmm/templates/serving-cert.yaml
  wrong: |
    apiVersion: helm.cattle.io/v1
    kind: HelmChart
    metadata: {name: amd, namespace: kube-system}
    spec:
      chart: gpu-operator-charts
      valuesContent: |
        kmm: {enabled: true, watch: true}
  fix: {"{enabled: true, watch: true}": "{enabled: false, watch: false}"}
