# What `verify` looks at to explain a node that lacks its devices. The keys are described in live/agents.py.
source: intel/intel-device-plugins-for-kubernetes 94a91bc9, deployments/gpu_plugin/base and pkg/controllers/gpu/controller.go
agents:
  - {name: "intel-gpu-plugin*", required: true}
