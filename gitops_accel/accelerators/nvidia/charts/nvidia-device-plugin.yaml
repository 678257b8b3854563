versions: [0.20.0]
publishers: [nvidia, nvcr.io]
source: NVIDIA/k8s-device-plugin v0.20.0 deployments/helm/nvidia-device-plugin
keys:
  affinity: builtin:core.v1.Affinity
  allowDefaultNamespace: any
  cdi: {featureFlags: scalar, nvidiaHookPath: scalar}
  compatWithCPUManager: scalar
  config: {default: scalar, fallbackStrategies: any, map: any, name: any}
  deviceDiscoveryStrategy: scalar
  deviceIDStrategy: scalar
  deviceListStrategy: scalar
  devicePlugin: {enableHostNetwork: any, enabled: switch}
  failOnInitError: scalar
  fullnameOverride: scalar
  gdrcopyEnabled: scalar
  gdsEnabled: scalar
  gfd: {enableHostNetwork: any, enabled: switch, securityContext: any}
  image: {pullPolicy: scalar, repository: scalar, tag: scalar}
  imagePullSecrets: any
  migStrategy: scalar
  mofedEnabled: scalar
  mps: {enableHostNetwork: any, enableHostPID: switch, root: scalar}
  nameOverride: any
  namespace: scalar
  namespaceOverride: any
  nfd: {'*': 'chart:node-feature-discovery', enabled: any}
  noTimestamp: scalar
  nodeSelector: map:string
  nvidiaDevRoot: scalar
  nvidiaDriverRoot: any
  podAnnotations: any
  podSecurityContext: any
  priorityClassName: scalar
  resources: builtin:core.v1.ResourceRequirements
  runtimeClassName: scalar
  securityContext: any
  selectorLabelsOverride: any
  sleepInterval: scalar
  tolerations: list:builtin:core.v1.Toleration
  updateStrategy: any
noEffect:
  gfd.nameOverride: {default: gpu-feature-discovery}
  gfd.namespaceOverride: {default: ''}
  gfd.noTimestamp: {default: null}
  gfd.sleepInterval: {default: null}
subcharts: {node-feature-discovery: 0.19.0}
moved:
  sharing: &slicing put sharing.timeSlicing in a config under config.map
  timeSlicing: *slicing
  config.sharing: *slicing
  config.data: use config.map; data is the gpu-operator chart's key
  devicePlugin.config: move config to the top level, with its files under config.map
  driver: this chart installs no driver; nvidiaDriverRoot says where the node has one
  toolkit: this chart installs no container toolkit; install it on the node, or use the gpu-operator chart
