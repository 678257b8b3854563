charts:
  intel-device-plugins-operator: {settings: {plugins: {install: false}}}
  intel-device-plugins-gpu:
    # intel/helm-charts, tag intel-device-plugins-gpu-0.36.0, charts/gpu-device-plugin/templates/gpu.yaml
    plugin:
      resources: {gpu.intel.com/i915: 1}
      chart:
        repository: https://intel.github.io/helm-charts/
        clusterKinds: [deviceplugin.intel.com/GpuDevicePlugin, nfd.k8s-sigs.io/NodeFeatureRule]
pool: {devices: 1, driver: i915}
