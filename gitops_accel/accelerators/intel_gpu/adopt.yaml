charts:
  intel-device-plugins-operator: {settings: {plugins: {install: false}}}
  intel-device-plugins-gpu:
    plugin: {resources: {gpu.intel.com/i915: 1}, chart: {repository: "https://intel.github.io/helm-charts/"}}
pool: {devices: 1, driver: i915}
