# The NVIDIA GPUs of clouds' machines, for nodes that GPU Feature Discovery has not labelled.
sources:
  - aws/karpenter-provider-aws 1d927085dd81, website/content/en/preview/reference/instance-types.md
  - GoogleCloudPlatform/cluster-toolkit 095f1dc436dd, modules/internal/gpu-definition/main.tf
  - Azure/karpenter-provider-azure 352646f59929, pkg/apis/v1beta1/labels.go and pkg/utils/supported-gpus.yaml
unconfirmed:
  - Which product label a cloud's name for a card stands for. It is matched by name and memory.

nameLabels: [cloud.google.com/gke-accelerator, karpenter.k8s.aws/instance-gpu-name, eks.amazonaws.com/instance-gpu-name]
countLabels: [karpenter.k8s.aws/instance-gpu-count, eks.amazonaws.com/instance-gpu-count, karpenter.azure.com/sku-gpu-count]
# By the value of one of `nameLabels`.
names:
  nvidia-tesla-t4: Tesla-T4
  nvidia-tesla-a100: NVIDIA-A100-SXM4-40GB
  nvidia-a100-80gb: NVIDIA-A100-SXM4-80GB
  nvidia-l4: NVIDIA-L4
  nvidia-h100-80gb: NVIDIA-H100-80GB-HBM3
  nvidia-h100-mega-80gb: NVIDIA-H100-80GB-HBM3
  nvidia-h200-141gb: NVIDIA-H200
  nvidia-b200: NVIDIA-B200
  nvidia-gb200: NVIDIA-GB200
  nvidia-gb300: NVIDIA-GB300
  nvidia-rtx-pro-6000: &rtx NVIDIA-RTX-PRO-6000-Blackwell-Server-Edition
  t4: Tesla-T4
  a10g: NVIDIA-A10G
  l40s: NVIDIA-L40S

# By a pattern of the instance type in lower case. `gpus` is by the pattern's group; "*" is any other size.
# With `gpus: group`, the group is the count.
types:
  'g4dn\.(.+)': {model: Tesla-T4, gpus: {12xlarge: 4, metal: 8, "*": 1}}
  'g5\.(.+)': {model: NVIDIA-A10G, gpus: &g5 {12xlarge: 4, 24xlarge: 4, 48xlarge: 8, "*": 1}}
  'g5g\.(.+)': {gpus: {16xlarge: 2, metal: 2, "*": 1}}
  'gr?6\.(.+)': {model: NVIDIA-L4, gpus: *g5}
  'g6e\.(.+)': {model: NVIDIA-L40S, gpus: *g5}
  'gr?6f\.(.+)': {}
  'g7\.(.+)': {gpus: &g7 {12xlarge: 2, 24xlarge: 4, 48xlarge: 8, "*": 1}}
  'g7e\.(.+)': {model: *rtx, gpus: *g7}
  'p3dn\.(.+)': {gpus: &eight {"*": 8}}
  'p4d\.(.+)': {model: NVIDIA-A100-SXM4-40GB, gpus: *eight}
  'p4de\.(.+)': {model: NVIDIA-A100-SXM4-80GB, gpus: *eight}
  'p5\.(.+)': {model: NVIDIA-H100-80GB-HBM3, gpus: {4xlarge: 1, 48xlarge: 8}}
  'p5en?\.(.+)': {model: NVIDIA-H200, gpus: *eight}
  'p6-b200\.(.+)': {model: NVIDIA-B200, gpus: *eight}
  'p6-b300\.(.+)': {model: NVIDIA-B300-SXM6-AC, gpus: *eight}
  'a2-(?:high|mega)gpu-([0-9]{1,2})g': {model: NVIDIA-A100-SXM4-40GB, gpus: group}
  'a2-ultragpu-([0-9])g': {model: NVIDIA-A100-SXM4-80GB, gpus: group}
  'a3-(?:high|mega)gpu-([0-9])g': {model: NVIDIA-H100-80GB-HBM3, gpus: group}
  'a3-ultragpu-([0-9])g': {model: NVIDIA-H200, gpus: group}
  'a4-highgpu-([0-9])g.*': {model: NVIDIA-B200, gpus: group}
  'a4x-highgpu-([0-9])g.*': {model: NVIDIA-GB200, gpus: group}
  'a4x-maxgpu-([0-9])g.*': {model: NVIDIA-GB300, gpus: group}
  'g2-standard-(.+)': {model: NVIDIA-L4, gpus: {"24": 2, "48": 4, "96": 8, "*": 1}}
  'g4-standard-(.+)': {model: *rtx, gpus: {"48": 1, "96": 2, "192": 4, "384": 8}}
  # Azure's sources give the maker and the card, and few counts.
  'standard_nc([0-9]+)as_t4_v3': {model: Tesla-T4, gpus: {"16": 1}}
  'standard_nc([0-9]+)ads_a100_v4': {model: NVIDIA-A100-80GB-PCIe, gpus: {"24": 1}}
  'standard_n[cdv]([0-9]+)[a-z]*_(?:a10|a100|h100|h200)_v[0-9]': {}
  'standard_nc([0-9]+)r?s_v3': {gpus: {"6": 1}}
