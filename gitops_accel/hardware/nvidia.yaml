sources:
  - "Products: NVIDIA/open-gpu-kernel-modules, README.md, commit df1c9a3de2be"
  - "Family names: NVIDIA/k8s-device-plugin v0.20.0, internal/lm/resource.go"
  - "memory (MiB, as nvidia-smi shows it): https://github.com/modal-labs/modal-client/pull/2797"
  - "MIG profiles: NVIDIA/gpu-operator v26.7.0, assets/state-mig-manager/0400_configmap.yaml"
  - "MIG slices: NVIDIA/mig-parted v0.15.0, vendored go-nvml, mock/gpus/a100.go and a30.go"

# A card's slices, and the [compute, memory] slices of each profile in the order that `mig` lists them.
geometries:
  seven: {slices: [7, 8], profiles: [[1, 1], [1, 2], [2, 2], [3, 4], [4, 4], [7, 8]]}
  four: {slices: [4, 4], profiles: [[1, 1], [2, 2], [4, 4]]}

mig:
  a30: {geometry: four, profiles: [1g.6gb, 2g.12gb, 4g.24gb]}
  a100-40: {geometry: seven, profiles: [1g.5gb, 1g.10gb, 2g.10gb, 3g.20gb, 4g.20gb, 7g.40gb]}
  80gb: {geometry: seven, profiles: [1g.10gb, 1g.20gb, 2g.20gb, 3g.40gb, 4g.40gb, 7g.80gb]}
  h100-nvl: {geometry: seven, profiles: [1g.12gb, 1g.24gb, 2g.24gb, 3g.47gb, 4g.47gb, 7g.94gb]}
  gh200-96: {geometry: seven, profiles: [1g.12gb, 1g.24gb, 2g.24gb, 3g.48gb, 4g.48gb, 7g.96gb]}
  gh200-144: {geometry: seven, profiles: [1g.18gb, 1g.36gb, 2g.36gb, 3g.72gb, 4g.72gb, 7g.144gb]}
  h200: {geometry: seven, profiles: [1g.18gb, 1g.35gb, 2g.35gb, 3g.71gb, 4g.71gb, 7g.141gb]}
  b200: {geometry: seven, profiles: [1g.23gb, 1g.45gb, 2g.45gb, 3g.90gb, 4g.90gb, 7g.180gb]}
  gb200: {geometry: seven, profiles: [1g.23gb, 1g.47gb, 2g.47gb, 3g.93gb, 4g.93gb, 7g.186gb]}
  b300: {geometry: seven, profiles: [1g.34gb, 1g.67gb, 2g.67gb, 3g.135gb, 4g.135gb, 7g.269gb]}
  gb300: {geometry: seven, profiles: [1g.35gb, 1g.70gb, 2g.70gb, 3g.139gb, 4g.139gb, 7g.278gb]}
  rtx-pro-6000: {geometry: four, profiles: [1g.24gb, 2g.48gb, 4g.96gb]}

# By the value of the label nvidia.com/gpu.product. `likelyMemory` has no source.
cards:
  Tesla-T4: {family: turing, memory: 15360}
  NVIDIA-A10: {family: ampere, memory: 23028}
  NVIDIA-A10G: {family: ampere, likelyMemory: 23028}
  NVIDIA-RTX-A6000: {family: ampere, likelyMemory: 49140}
  NVIDIA-A40: {family: ampere}
  NVIDIA-L4: {family: ada-lovelace, memory: 23034}
  NVIDIA-L40S: {family: ada-lovelace, memory: 46068}
  NVIDIA-L40: {family: ada-lovelace}
  NVIDIA-A30: {family: ampere, likelyMemory: 24576, mig: a30}
  NVIDIA-A100-SXM4-40GB: {family: ampere, memory: 40960, mig: a100-40}
  NVIDIA-A100-PCIE-40GB: {family: ampere, memory: 40960, mig: a100-40}
  NVIDIA-A100-SXM4-80GB: {family: ampere, memory: 81920, mig: 80gb}
  NVIDIA-A100-80GB-PCIe: {family: ampere, memory: 81920, mig: 80gb}
  NVIDIA-H100-80GB-HBM3: {family: hopper, memory: 81559, mig: 80gb}
  NVIDIA-H100-PCIe: {family: hopper, mig: 80gb}
  NVIDIA-H100-NVL: {family: hopper, likelyMemory: 95830, mig: h100-nvl}
  NVIDIA-H200: {family: hopper, likelyMemory: 143771, mig: h200}
  NVIDIA-H200-NVL: {family: hopper, mig: h200}
  NVIDIA-GH200-480GB: {family: hopper, mig: gh200-96}
  NVIDIA-GH200-144G-HBM3e: {family: hopper, mig: gh200-144}
  NVIDIA-B200: {family: blackwell, likelyMemory: 183359, mig: b200}
  NVIDIA-GB200: {family: blackwell, mig: gb200}
  NVIDIA-B300-SXM6-AC: {family: blackwell, mig: b300}
  NVIDIA-GB300: {family: blackwell, mig: gb300}
  NVIDIA-RTX-PRO-6000-Blackwell-Server-Edition: {family: blackwell, mig: rtx-pro-6000}
