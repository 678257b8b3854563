# DaemonSets without which a node's devices stay unused. An image is known by the end of its repository, which a mirror
# keeps. `serves` holds the domains of the resources and labels that mark its hardware; without it, it serves any.
# `claims` names the devices that a plugin takes for itself, and `accelerator` the one whose own plugin it is.
agents:
  # kubernetes-sigs/node-feature-discovery v0.19.0
  - {image: node-feature-discovery, role: discovery}
  # NVIDIA/k8s-device-plugin v0.20.0; ROCm/k8s-device-plugin
  - {image: gpu-feature-discovery, role: discovery, serves: [nvidia.com]}
  - {image: nvidia/k8s-device-plugin, role: device plugin, serves: [nvidia.com], claims: NVIDIA GPUs, accelerator: nvidia}
  # xpucube/xpu-device-plugin; Project-HAMi/HAMi v2.10.0
  - {image: xpu-device-plugin, role: device plugin, serves: [yoyoworks.com, openxpu.com], claims: NVIDIA GPUs, accelerator: openxpu}
  - {image: projecthami/hami, role: device plugin, serves: [hami.io], claims: NVIDIA GPUs, accelerator: hami}
  - {image: rocm/k8s-device-plugin, role: device plugin, serves: [amd.com]}
  # intel/intel-device-plugins-for-kubernetes v0.36.0
  - {image: intel-gpu-plugin, role: device plugin, serves: [intel.com], claims: Intel GPUs, accelerator: intel-gpu}
  # aws-neuron/aws-neuron-sdk v2.32.0
  - {image: neuron-device-plugin, role: device plugin, serves: [aws.amazon.com], claims: Neuron devices, accelerator: neuron}
  # HabanaAI/habanalabs-k8s-device-plugin
  - {image: docker-k8s-device-plugin, role: device plugin, serves: [habana.ai], claims: Gaudi cards, accelerator: gaudi}
  # Ascend/mind-cluster, component/ascend-device-plugin
  - {image: ascend-k8sdeviceplugin, role: device plugin, serves: [huawei.com], claims: Ascend NPUs, accelerator: ascend}
# Programs in those images that run only on some clusters.
optionalCommands: [mps-control-daemon, nfd-topology-updater]
# Sidecars in those images.
helpers: [config-manager, vGPUmonitor]
# Host folders that show what any other DaemonSet does.
folders:
  /device-plugins: device plugin
  /node-feature-discovery/features.d: discovery
# Words in a taint that mark accelerator nodes which advertise nothing yet.
acceleratorWords: '(?i)gpu|accelerat|neuron|gaudi|ascend|(?<![a-z])[nitx]pu(?![a-z])'
# Kinds and variables through which a pod gets devices without requesting them.
kindsWithDevices: [graphcore.ai/IPUJob]
deviceVariables: _VISIBLE_DEVICES
