name: instinct
pool: {model: MI300X, devices: 8}
comments:
  model: Leave it out for a card that is not an Instinct.
  devices: GPUs in each node.
options:
  - "partition: cpx_nps4  # each compute die becomes a GPU"
labels: [amd.com/*, beta.amd.com/*, dcm.amd.com/*]
# The vendor's id: ROCm/gpu-operator v1.5.1, helm-charts-k8s/templates/gpu-nfd-default-rule.yaml. Class 0300 is left
# out, as a processor's own graphics have it. The clouds' labels and machines: hardware/machines.yaml, rules/clouds.yaml.
hardware:
  signs:
    feature.node.kubernetes.io/amd-gpu: "true"
    feature.node.kubernetes.io/amd-vgpu: "true"
    feature.node.kubernetes.io/pci-1200_1002*.present: "true"
    feature.node.kubernetes.io/pci-0380_1002*.present: "true"
    "*/instance-gpu-manufacturer": amd
    karpenter.azure.com/sku-gpu-manufacturer: amd
    kubernetes.azure.com/accelerator: amd
    node.kubernetes.io/instance-type: "*_MI300X_v5"
  countLabels: [karpenter.k8s.aws/instance-gpu-count, eks.amazonaws.com/instance-gpu-count, karpenter.azure.com/sku-gpu-count]
