# The device plugin's config. NVIDIA/k8s-device-plugin v0.20.0, api/config/v1
version: str
flags:
  {migStrategy: str, failOnInitError: bool, mpsRoot: str, nvidiaDriverRoot: str, nvidiaDevRoot: str,
   gdrcopyEnabled: bool, gdsEnabled: bool, mofedEnabled: bool, useNodeFeatureAPI: bool, deviceDiscoveryStrategy: str,
   plugin: {passDeviceSpecs: bool, deviceListStrategy: any, deviceIDStrategy: str, cdiAnnotationPrefix: str,
            nvidiaCTKPath: str, containerDriverRoot: str, sharedDevicesAllocationPolicy: str},
   gfd: {oneshot: bool, noTimestamp: bool, sleepInterval: any, outputFile: str, machineTypeFile: str}}
resources: ignored
imex: {channelIDs: [int], required: bool}
sharing:
  timeSlicing: &sharing
    renameByDefault: bool
    failRequestsGreaterThanOne: bool
    resources: [{name: str, replicas: int, rename: ignored, devices: ignored}]
  mps: *sharing
