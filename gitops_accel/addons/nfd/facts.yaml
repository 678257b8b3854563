title: Node Feature Discovery
signs: [node-feature-discovery, gpu-operator, nvidia-device-plugin, amd-gpu]
sources:
  - kubernetes-sigs/node-feature-discovery v0.19.0, deployment/helm/node-feature-discovery and docs/reference/versions.md
unconfirmed:
  - The chart was rendered from its source tag, not from the published archive.

# The charts that run it. The first switch that is set decides; `under` leads to its own values.
# From the Chart.yaml and values.yaml of NVIDIA/gpu-operator v26.7.0, NVIDIA/k8s-device-plugin v0.20.0,
# ROCm/gpu-operator v1.5.1 and ROCm/k8s-device-plugin amd-gpu-helm-0.21.0.
charts:
  node-feature-discovery: {switches: [], default: true, under: []}
  gpu-operator: {switches: [nfd.enabled], default: true, under: [node-feature-discovery], publisher: nvidia}
  nvidia-device-plugin: {switches: [nfd.enabled, gfd.enabled], default: false, under: [nfd]}
  gpu-operator-charts: {switches: [node-feature-discovery.enabled], default: true, under: [node-feature-discovery]}
  amd-gpu: {switches: [nfd.enabled], default: false, under: [node-feature-discovery]}
agents: [{image: node-feature-discovery, role: discovery}]
optionalCommands: [nfd-topology-updater]

# What `diff` says of a new version.
changes:
  source: kubernetes-sigs/node-feature-discovery v0.19.0, deployment/helm/node-feature-discovery/values.yaml (worker)
  effects:
    - key: version
      unknown: true
      text: >-
        its workers are replaced, a tenth at a time; if a node's labels lapse meanwhile, the DaemonSets that select on
        them, such as a GPU driver's, leave that node
