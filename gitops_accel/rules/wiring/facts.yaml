# The API groups whose CRDs a chart brings, read from the chart at the version given.
# `crdsFolder`: they are in its crds/ folder, which an upgrade leaves alone.
charts:
  cert-manager: {version: v1.21.1, groups: [cert-manager.io, acme.cert-manager.io]}
  dra-driver-nvidia-gpu: {version: 0.4.1, groups: [resource.nvidia.com], crdsFolder: true}
  # NVIDIA/gpu-operator, deployments/gpu-operator. A hook of its own upgrades its CRDs (operator.upgradeCRD).
  gpu-operator: {groups: [nvidia.com]}
  gpu-operator-charts: {version: v1.5.1, groups: [amd.com]}
  intel-device-plugins-operator: {version: 0.36.0, groups: [deviceplugin.intel.com, fpga.intel.com], crdsFolder: true}
  ipu-operator: {version: 1.2.0, groups: [graphcore.ai], crdsFolder: true}
  kueue: {version: 0.19.2, groups: [kueue.x-k8s.io]}
  node-feature-discovery: {version: 0.19.0, groups: [nfd.k8s-sigs.io], crdsFolder: true}
  volcano: {version: 1.15.0, groups: [batch.volcano.sh, bus.volcano.sh, scheduling.volcano.sh, topology.volcano.sh]}
# Other charts that run on accelerator nodes.
drivers: [nvidia-device-plugin, hami, amd-gpu, intel-device-plugins-gpu, neuron-helm-chart]
