# What `verify` looks at to explain a node that lacks its devices. The keys are described in live/agents.py.
source: ROCm/gpu-operator v1.5.1, internal/controllers/device_config_reconciler.go; ROCm/k8s-device-plugin v1.31.0.9, helm
agents:
  - {name: "*node-feature-discovery-worker"}
  - {name: "*amd*-device-plugin*", required: true}
  - {name: "*amd*-labeller*"}
present:
  feature.node.kubernetes.io/amd-gpu: "true"
