title: Intel GPU
signs: [intel]
sources:
  - intel/intel-device-plugins-for-kubernetes v0.26.0 to v0.36.0 (README.md, cmd/gpu_plugin, cmd/operator, pkg/apis/deviceplugin/v1, pkg/controllers/gpu)
  - intel/helm-charts, tags intel-device-plugins-operator-0.30.0 to -0.36.0 and intel-device-plugins-gpu-0.36.0
unconfirmed:
  - Chart versions and image tags are read from git tags, not from the registries.
  - Intel names no taint for its GPU nodes.
resources:
  - {name: &i915 gpu.intel.com/i915, owner: Intel's GPU plugin, family: intel-gpu}
  - {name: &xe gpu.intel.com/xe, owner: Intel's GPU plugin, family: intel-gpu}
  - {name: gpu.intel.com/monitoring, owner: Intel's GPU plugin, family: intel-gpu-monitoring}
  - {name: gpu.intel.com/i915_monitoring, owner: Intel's GPU plugin, family: intel-gpu-monitoring}
  - {name: gpu.intel.com/xe_monitoring, owner: Intel's GPU plugin, family: intel-gpu-monitoring}
mistakenResources:
  intel.com/gpu: *i915
  gpu.intel.com/gpu: *i915
  intel.com/xe: *xe
nodeLabels: [&present intel.feature.node.kubernetes.io/gpu, gpu.intel.com/family, gpu.intel.com/product, gpu.intel.com/device.count]
presenceLabel: *present
drivers: {i915: *i915, xe: *xe}
agents: [{image: intel-gpu-plugin, serves: [intel.com], claims: Intel GPUs, accelerator: intel-gpu}]

# What `diff` says of a new version.
changes:
  source: intel/intel-device-plugins-for-kubernetes v0.36.0, pkg/controllers/reconciler.go and deployments/gpu_plugin/base
  effects:
    - key: version
      text: >-
        the operator raises every Intel plugin's image to its own version, those outside this tree too, and replaces
        their pods a node at a time; the driver is the host's
