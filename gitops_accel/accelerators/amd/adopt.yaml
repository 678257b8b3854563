charts:
  # The DeviceConfigs that run today stay: the chart's own, or those written beside it.
  gpu-operator-charts: {settings: {deviceConfigs: {install: false}}}
  amd-gpu: {plugin: {resources: {amd.com/gpu: 1}}}
pool: {devices: 1}
