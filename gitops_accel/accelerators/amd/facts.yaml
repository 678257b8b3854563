title: AMD GPUs
signs: [amd.com, gpu-operator-charts, amd-gpu]
sources:
  - ROCm/gpu-operator v1.5.1, helm-charts-k8s, internal/validator, internal/controllers and docs/dcm
  - ROCm/k8s-device-plugin v1.31.0.9, cmd/k8s-device-plugin, cmd/k8s-node-labeller and helm/amd-gpu
  - https://rocm.docs.amd.com/projects/amdsmi/en/develop/conceptual/partition.html (partition modes, dies of MI300X and MI300A)
  - https://rocm.docs.amd.com/en/7.13.0-preview/reference/gpu-specs.html (dies of MI325X, MI350X and MI355X)
unconfirmed:
  - Charts were rendered from their source tags, not from the published archives, which may pin KMM's images.
  - The operator's own default for the device plugin is `latest`. Its pairing with 1.31.0.9 has not been run.
  - Which partition modes a card offers depends on its firmware.

resources:
  - {name: amd.com/gpu, owner: AMD's device plugin}
  - {name: amd.com/cpx_nps4, pattern: 'amd\.com/[sdtqc]px_nps[0-9]', owner: AMD's device plugin}
mistakenResources:
  amd.com/rocm: amd.com/gpu
  rocm.amd.com/gpu: amd.com/gpu
  gpu.amd.com/gpu: amd.com/gpu
nodeLabels:
  - feature.node.kubernetes.io/amd-gpu
  - feature.node.kubernetes.io/amd-vgpu
  - amd.com/gpu.product-name
  - amd.com/gpu.device-id
  - amd.com/gpu.family
  - amd.com/gpu.vram
  - amd.com/gpu.cu-count
  - amd.com/gpu.simd-count
  - amd.com/gpu.driver-version
  - amd.com/gpu.driver-src-version
  - amd.com/gpu.compute-memory-partition
  - amd.com/gpu.compute-partitioning-supported
  - amd.com/gpu.memory-partitioning-supported
  - dcm.amd.com/gpu-config-profile
mistakenLabels:
  amd.com/gpu.product: amd.com/gpu.product-name
  amd.com/gpu.memory: amd.com/gpu.vram
# The node labeller has the same repository, so the image does not show what claims the GPUs.
agents: [{image: rocm/k8s-device-plugin, serves: [amd.com]}]

# What `diff` says of a new version.
changes:
  source: ROCm/gpu-operator v1.5.1, docs/drivers/upgrading.md and helm-charts-k8s/templates/post-delete-hook.yaml
  effects:
    - key: driverVersion
      restartsDriver: true
      evictsPods: true
      text: >-
        this tree sets no upgradePolicy, so a node keeps its driver until its kmm.node.kubernetes.io/version-module
        label changes; with a policy the operator drains the node, and by default reboots it
    - key: version
      withImage: kernel-module-management-operator
      unknown: true
      text: the operator, the device plugins and KMM, which loads the driver, are replaced; the driver's version stays
    - key: version
      text: the operator and its pods on the nodes are replaced; this tree does not manage the driver
  crds: a hook of the chart also applies them
  deletesCrds: true
