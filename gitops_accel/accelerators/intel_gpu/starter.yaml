name: intel
pool: {driver: xe, devices: 1}
comments:
  driver: The kernel driver, i915 or xe. It names the resource.
  devices: GPUs in each node, integrated ones included.
options:
  - "sharedDevNum: 4  # four containers use each GPU at once"
labels: [gpu.intel.com/*]
# Sources are in facts.yaml. A PCI label is no sign, as most Intel processors have graphics.
hardware:
  signs: {intel.feature.node.kubernetes.io/gpu: "true"}
  countLabels: [gpu.intel.com/device.count]
