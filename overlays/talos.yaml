# Talos Linux 1.13 or later.
distribution: talos
accelerators:
  # siderolabs/docs 0d2f2fe14df3, public/talos/v1.14/configure-your-talos-cluster/hardware-and-drivers/nvidia-gpu.mdx:
  # system extensions bring the driver and the toolkit, and the operator must be v26.3.1 or later.
  nvidia:
    driver: preinstalled
    values:
      toolkit: {enabled: false}
      hostPaths: {driverInstallDir: /usr/local}
