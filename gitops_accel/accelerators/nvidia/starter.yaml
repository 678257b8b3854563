name: gpu
pool: {model: NVIDIA-L4, devices: 1}
comments:
  model: The card, as the node label nvidia.com/gpu.product names it.
  devices: GPUs in each node.
  mig: MIG instances on each GPU.
options:
  - "timeSlicing: {replicas: 4}  # four pods take turns on each GPU"
settingOptions:
  - "driver: preinstalled  # the nodes' image has the driver"
labels: [nvidia.com/*, gke-no-default-nvidia-gpu-device-plugin]
# The operator's gpu.deploy labels: NVIDIA/cloud-native-docs 52dcb7b8d956, getting-started.rst and release-notes.rst.
# The PCI labels: NVIDIA/gpu-operator v26.7.0, controllers/state_manager.go. The clouds': rules/clouds.yaml.
hardware:
  signs:
    nvidia.com/gpu.present: "true"
    nvidia.com/gpu.product: "*"
    feature.node.kubernetes.io/pci-10de.present: "true"
    feature.node.kubernetes.io/pci-030[02]_10de*.present: "true"
    cloud.google.com/gke-accelerator: nvidia-*
    "*/instance-gpu-manufacturer": nvidia
    karpenter.azure.com/sku-gpu-manufacturer: nvidia
    kubernetes.azure.com/accelerator: nvidia
# Unconfirmed: the last three are known from third parties' code only. The second is in overlays/gke.yaml.
gke:
  pool: cloud.google.com/gke-nodepool
  pluginOff: gke-no-default-nvidia-gpu-device-plugin
  strategy: cloud.google.com/gke-gpu-sharing-strategy
  replicas: cloud.google.com/gke-max-shared-clients-per-gpu
  partition: cloud.google.com/gke-gpu-partition-size
