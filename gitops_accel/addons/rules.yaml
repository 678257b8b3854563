chart-kubernetes-version:
  summary: A chart that the spec installs is not made for the cluster's Kubernetes version.
  why: >-
    Its makers neither test nor support the pair. The chart may use fields that this API server lacks, or refuse to
    install.
  source: >-
    cert-manager/cert-manager v1.16.5 to v1.21.1, make/cluster.sh; kubernetes-sigs/node-feature-discovery v0.19.0,
    docs/reference/versions.md; ROCm/gpu-operator v1.5.1, helm-charts-k8s/Chart.yaml
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      amd: {driver: operator, driverImage: registry.example.com/amdgpu}
    addons:
      cert-manager: {version: v1.18.6}
    pools:
      mi300: {accelerator: amd, nodes: 2, devices: 8}
  fix: {"v1.18.6": "v1.21.1"}
