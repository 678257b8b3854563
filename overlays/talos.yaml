# Talos Linux 1.13 or later, whose system extensions bring NVIDIA's driver and toolkit.
# siderolabs/docs, public/talos/VERSION/configure-your-talos-cluster/hardware-and-drivers/nvidia-gpu.mdx
distribution: talos
accelerators:
  nvidia: {driver: preinstalled}
variants:
  # v1.14 at 0d2f2fe14df3. The operator must be v26.3.1 or later.
  - when: {accelerators.nvidia.mode: [null, operator, dra]}
    then:
      accelerators:
        nvidia:
          values:
            toolkit: {enabled: false}
            hostPaths: {driverInstallDir: /usr/local}
  # v1.13 at 2a554653c832. The administrator makes this class, with the handler nvidia.
  - when: {accelerators.nvidia.mode: [devicePlugin]}
    then:
      accelerators:
        nvidia: {runtimeClassName: nvidia}
