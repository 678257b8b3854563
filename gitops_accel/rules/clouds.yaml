# Key patterns of the node labels that only one cloud writes, by the distribution that runs there.
clouds:
  gke:
    title: GKE
    labels: [cloud.google.com/*]
    gpuLabels: [cloud.google.com/gke-accelerator]
  eks:
    title: EKS
    labels: [eks.amazonaws.com/*, k8s.amazonaws.com/*, karpenter.k8s.aws/*]
    gpuLabels: [karpenter.k8s.aws/instance-gpu-name, eks.amazonaws.com/instance-gpu-name, k8s.amazonaws.com/accelerator]
  aks:
    title: AKS
    labels: [kubernetes.azure.com/*, karpenter.azure.com/*]
    gpuLabels: [karpenter.azure.com/sku-gpu-name, kubernetes.azure.com/accelerator]

# The values that are known. Clouds add to them, so only a near miss of one is reported.
values:
  # docs.cloud.google.com/kubernetes-engine/docs/how-to/gpus; GoogleCloudPlatform/cluster-toolkit v1.95.0
  cloud.google.com/gke-accelerator:
    [nvidia-tesla-t4, nvidia-tesla-v100, nvidia-tesla-a100, nvidia-a100-80gb, nvidia-l4, nvidia-h100-80gb,
     nvidia-h100-mega-80gb, nvidia-h200-141gb, nvidia-b200, nvidia-gb200, nvidia-gb300, nvidia-rtx-pro-6000]
  cloud.google.com/gke-gpu-driver-version: [default, latest, disabled]
  # aws/karpenter-provider-aws v1.14.1, website/content/en/preview/reference/instance-types.md
  karpenter.k8s.aws/instance-gpu-name: &aws-gpus
    [t4, t4g, a10g, l4, l40s, rtx-pro-server-6000, v100, a100, h100, h200, b200, b300, radeon-pro-v520, gaudi-hl-205]
  karpenter.k8s.aws/instance-gpu-manufacturer: &aws-makers [nvidia, amd, habana]
  karpenter.k8s.aws/instance-accelerator-name: [inferentia, inferentia2, trainium, trainium2, qualcomm-ai100]
  karpenter.k8s.aws/instance-accelerator-manufacturer: [aws, qualcomm]
  # awsdocs/amazon-eks-user-guide 4d52b4d0, latest/ug/automode/create-node-pool.adoc, which shows t4 and nvidia
  eks.amazonaws.com/instance-gpu-name: *aws-gpus
  eks.amazonaws.com/instance-gpu-manufacturer: *aws-makers
  # MicrosoftDocs/azure-aks-docs fb060abe6, articles/aks: use-labels.md, node-auto-provisioning-node-pools.md
  kubernetes.azure.com/accelerator: [nvidia, amd]
  karpenter.azure.com/sku-gpu-name: [A100]
  karpenter.azure.com/sku-gpu-manufacturer: [nvidia, amd]
# Labels whose values are in capitals, known or not.
upperCase: [karpenter.azure.com/sku-gpu-name]
# Words that one cloud's name for a card has and another's lacks.
optionalWords: nvidia|tesla|amd|aws|[0-9]+gb|hbm[0-9]e?|sxm[0-9]?|pcie
