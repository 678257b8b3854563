name: xpu
pool: {model: Tesla-T4, devices: 1}
comments:
  model: The card. Its memory decides the shares of each GPU.
  devices: GPUs in each node.
settingOptions:
  - "names: openxpu.com  # in place of the yoyoworks.com resources and images"
labels: [xpu, gke-no-default-nvidia-gpu-device-plugin]
