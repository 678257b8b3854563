title: NVIDIA GPU Operator
sources:
  - "Chart, values, images and operator labels: NVIDIA/gpu-operator v26.7.0, deployments/gpu-operator and controllers"
  - "Resources, sharing and discovered labels: NVIDIA/k8s-device-plugin v0.20.0, api/config/v1, internal/rm and internal/lm"
  - "MIG file: NVIDIA/mig-parted v0.15.0, api/spec/v1/spec.go"
  - "Supported Kubernetes, the test image and the resources for VMs: NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator"
  - "Device classes: kubernetes-sigs/dra-driver-nvidia-gpu v0.4.1, deployments/helm/dra-driver-nvidia-gpu/templates"
unconfirmed:
  - Whether MPS works in a vGPU guest.
  - H200 and Blackwell cards are assumed to place MIG instances as the A100 and H100 do.
  - Which mixes fit with MIG profile variants such as +me or +gfx.
  - The product label of a vGPU guest, such as a node on the European Weather Cloud.

resources:
  - {name: nvidia.com/gpu, owner: NVIDIA's device plugin}
  - {name: nvidia.com/gpu.shared, owner: NVIDIA's device plugin}
  - name: nvidia.com/mig-1g.10gb
    owner: NVIDIA's device plugin
    pattern: 'nvidia\.com/mig-([1-7]c\.)?[1-7]g\.[0-9]+gb(\.me|\.me\.all|\.gfx|-me)?(\.shared)?'
  - {name: nvidia.com/pgpu, owner: NVIDIA's device plugin for Kata}
  - name: nvidia.com/GA102GL_A10
    owner: NVIDIA's device plugin for KubeVirt
    pattern: 'nvidia\.com/[A-Z][A-Z0-9]*_[-A-Za-z0-9_]+'
mistakenResources:
  nvidia/gpu: nvidia.com/gpu
  nvidia.io/gpu: nvidia.com/gpu
  nvidia.com/gpus: nvidia.com/gpu
  alpha.kubernetes.io/nvidia-gpu: nvidia.com/gpu
mistakenLabels:
  nvidia.com/gpu-product: nvidia.com/gpu.product
  nvidia.com/gpu.model: nvidia.com/gpu.product
  nvidia.com/mig-config: nvidia.com/mig.config
  nvidia.com/device-plugin-config: nvidia.com/device-plugin.config
nodeLabels:
  - nvidia.com/gpu.present
  - nvidia.com/gpu.product
  - nvidia.com/gpu.count
  - nvidia.com/gpu.replicas
  - nvidia.com/gpu.sharing-strategy
  - nvidia.com/gpu.memory
  - nvidia.com/gpu.family
  - nvidia.com/gpu.machine
  - nvidia.com/gpu.mode
  - nvidia.com/gpu.clique
  - nvidia.com/gpu.compute.major
  - nvidia.com/gpu.compute.minor
  - nvidia.com/gpu.workload.config
  - nvidia.com/gpu.deploy.operands
  - nvidia.com/gpu.deploy.driver
  - nvidia.com/mig.capable
  - nvidia.com/mig.strategy
  - nvidia.com/mig.config
  - nvidia.com/mig.config.state
  - nvidia.com/mps.capable
  - nvidia.com/vgpu.present
  - nvidia.com/device-plugin.config
deviceClasses:
  [gpu.nvidia.com, mig.nvidia.com, vfio.gpu.nvidia.com, compute-domain-daemon.nvidia.com,
   compute-domain-default-channel.nvidia.com]
# The second is the chart's name before 0.4.
draCharts: [dra-driver-nvidia-gpu, nvidia-dra-driver-gpu]
runtimeClasses: [nvidia]
# NVIDIA/gpu-operator, assets/pre-requisites and controllers/object_controls.go
cdiRuntimeClasses: [nvidia-cdi, nvidia-legacy]
poolLabels:
  [nvidia.com/gpu.product, nvidia.com/gpu.count, nvidia.com/gpu.memory, nvidia.com/gpu.replicas,
   nvidia.com/gpu.sharing-strategy, nvidia.com/mig.strategy, nvidia.com/mig.config, nvidia.com/device-plugin.config,
   nvidia.com/mig-*]
# NVIDIA/k8s-device-plugin v0.20.0
agents:
  - {image: gpu-feature-discovery, role: discovery, serves: [nvidia.com]}
  - {image: nvidia/k8s-device-plugin, serves: [nvidia.com], claims: NVIDIA GPUs, accelerator: nvidia}
optionalCommands: [mps-control-daemon]
sidecarCommands: [config-manager]

# What `diff` says of a new version. The first effect that fits counts.
changes:
  source: NVIDIA/gpu-operator v26.7.0, deployments/gpu-operator/values.yaml (driver.upgradePolicy and operator)
  effects:
    - key: version
      withImage: driver
      restartsDriver: true
      evictsPods: true
      text: >-
        the chart chooses the driver and its manager; if either changes, the operator by default deletes a node's GPU
        pods and reloads its driver, one node at a time
    - key: version
      of: chart dra-driver-nvidia-gpu
      # kubernetes-sigs/dra-driver-nvidia-gpu v0.4.1, deployments/helm/dra-driver-nvidia-gpu/values.yaml
      text: >-
        the kubelet plugin is replaced on all nodes at once, and no claim is prepared until it is back; this tree does
        not manage the driver
    - key: version
      text: NVIDIA's own pods are replaced; this tree does not manage the driver
    - images: [driver, k8s-driver-manager]
      restartsDriver: true
      evictsPods: true
      text: by default the operator deletes a node's GPU pods and reloads its driver, one node at a time
  deletesCrds: operator.cleanupCRD
# A MIG profile in a name of the wrong form.
mistakenResourcePatterns:
  'nvidia\.com/(?:gpu[-.]|mig[._]?|mig-)?([1-7])g[-._]([0-9]+)(?:[gG][bB]?)?': 'nvidia.com/mig-\1g.\2gb'
