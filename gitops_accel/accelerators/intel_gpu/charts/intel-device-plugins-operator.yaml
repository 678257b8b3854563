versions: [0.36.0]
publishers: [intel]
source: intel/helm-charts, intel-device-plugins-operator-0.36.0, charts/device-plugin-operator
keys:
  controllerExtraArgs: string
  manager:
    devices: any
    image: {hub: scalar, pullPolicy: scalar, tag: scalar}
  nodeSelector: 'map:string'
  privateRegistry: {registrySecret: scalar, registryUrl: scalar, registryUser: scalar}
  resources: 'builtin:core.v1.ResourceRequirements'
  tolerations: 'list:builtin:core.v1.Toleration'
noEffect: {}
