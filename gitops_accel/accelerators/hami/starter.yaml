name: hami
pool: {model: Tesla-T4, devices: 1}
comments:
  model: The card, as the node label nvidia.com/gpu.product names it.
  devices: GPUs in each node.
settingOptions:
  - "splitCount: 10  # the most containers on one GPU"
labels: [gpu, hami.io/*, gke-no-default-nvidia-gpu-device-plugin]
wraps: [nvidia.com/gpu]
