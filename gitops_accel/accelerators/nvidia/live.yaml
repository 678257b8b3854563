# What `verify` looks at to explain a node that lacks its GPUs. The keys are described in live/agents.py.
source: >-
  NVIDIA/gpu-operator v26.7.0, assets; NVIDIA/k8s-device-plugin v0.20.0, deployments/helm and internal/rm/health.go;
  NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator (gpu-operator-mig.rst, gpu-driver-upgrades.rst and
  troubleshooting.rst); kubernetes-sigs/dra-driver-nvidia-gpu v0.4.1, deployments/helm
agents:
  - {name: "*node-feature-discovery-worker"}
  - {name: "nvidia-*driver-*"}
  - {name: nvidia-container-toolkit-daemonset}
  - {name: nvidia-device-plugin-daemonset, required: true}
  - {name: "*nvidia-device-plugin", required: true}
  - {name: "*nvidia*-kubelet-plugin", required: true}
  - {name: "*mps-control-daemon"}
  - {name: nvidia-mig-manager}
  - {name: "*gpu-feature-discovery"}
present:
  nvidia.com/gpu.present: "true"
signs:
  - label: nvidia.com/gpu.deploy.operands
    values: ["false"]
    cause: the operator keeps all of its software off the node
    help: unless another stack owns these GPUs, run
    relabel: nvidia.com/gpu.deploy.operands-
  - label: nvidia.com/gpu-driver-upgrade-state
    values: [upgrade-failed]
    cause: the driver's upgrade failed
    help: find why in the GPUDriverUpgrade events of the namespace default, mend that, then run
    relabel: nvidia.com/gpu-driver-upgrade-state=upgrade-required
  - label: nvidia.com/gpu-driver-upgrade-state
    values: [pod-deletion-required, drain-required, pod-restart-required, validation-required]
    cause: the driver is being upgraded
    help: wait until the label is upgrade-done
states:
  nvidia.com/mig.config.state:
    failed: [failed]
    help: >-
      take GPU pods off the node, and in the operator's namespace run:
      kubectl logs -l app=nvidia-mig-manager -c nvidia-mig-manager
unhealthy: "the plugin withdraws a GPU after a critical Xid error; on the node, run: sudo dmesg | grep -i Xid"
draDriver: gpu.nvidia.com
