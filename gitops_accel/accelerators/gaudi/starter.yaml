name: gaudi
pool: {devices: 8}
comments:
  devices: Gaudi cards in each node.
settingOptions:
  - "mode: operator  # also installs the driver"
labels: [habana.ai/*]
# The vendor's id: Intel's guide "Setting up Intel Gaudi Base Operator" for OpenShift. The cloud's: rules/clouds.yaml.
hardware:
  signs:
    feature.node.kubernetes.io/pci-*1da3*.present: "true"
    habana.ai/device.count: "*"
    "*/instance-gpu-manufacturer": habana
  countLabels: [habana.ai/device.count, karpenter.k8s.aws/instance-gpu-count]
