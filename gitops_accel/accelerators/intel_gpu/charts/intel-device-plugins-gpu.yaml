versions: [0.36.0]
publishers: [intel]
source: intel/helm-charts, intel-device-plugins-gpu-0.36.0, charts/gpu-device-plugin
keys:
  allocationPolicy: 'printed:kind:deviceplugin.intel.com_gpudeviceplugin/v1/spec.preferredAllocationPolicy'
  allowIDs: scalar
  annotations: 'map:string'
  bypathMode: 'printed:kind:deviceplugin.intel.com_gpudeviceplugin/v1/spec.bypathMode'
  denyIDs: scalar
  enableMonitoring: 'printed:kind:deviceplugin.intel.com_gpudeviceplugin/v1/spec.enableMonitoring'
  image: {hub: scalar, tag: scalar}
  initImage: {enable: boolean, hub: scalar, tag: scalar}
  logLevel: 'printed:kind:deviceplugin.intel.com_gpudeviceplugin/v1/spec.logLevel'
  monitoringMode: 'printed:kind:deviceplugin.intel.com_gpudeviceplugin/v1/spec.monitoringMode'
  name: scalar
  nodeFeatureRule: boolean
  nodeSelector: 'map:string'
  sharedDevNum: 'printed:kind:deviceplugin.intel.com_gpudeviceplugin/v1/spec.sharedDevNum'
  tolerations: 'list:builtin:core.v1.Toleration'
noEffect: {}
moved:
  preferredAllocationPolicy: {always: "use allocationPolicy, as the chart calls it"}
  resourceManager: remove it; the plugin has had no resource manager since 0.34
