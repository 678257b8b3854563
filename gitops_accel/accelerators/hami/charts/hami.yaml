versions: [2.10.0]
publishers: [project-hami]
source: Project-HAMi/HAMi v2.10.0, charts/hami
keys:
  birenResourceName: scalar
  dcuResourceCores: any
  dcuResourceMem: any
  dcuResourceName: any
  device-config: {content: scalar}
  devicePlugin:
    createRuntimeClass: switch
    deviceCoreScaling: scalar
    deviceListStrategy: scalar
    deviceMemoryScaling: scalar
    deviceSplitCount: scalar
    disablecorelimit: scalar
    enableNumaTopology: scalar
    enabled: switch
    extraArgs: any
    extraEnvs: any
    gdrcopyEnabled: scalar
    gdsEnabled: scalar
    gpuOperatorToolkitReady: {enabled: switch, hostPath: scalar, securityContext: any}
    hostNetwork: scalar
    hostPID: scalar
    image: &image {pullPolicy: scalar, pullSecrets: any, registry: scalar, repository: scalar, tag: scalar}
    libPath: scalar
    migStrategy: scalar
    mofedEnabled: scalar
    monitor:
      ctrPath: scalar
      extraArgs: any
      extraEnvs: any
      image: *image
      resources: builtin:core.v1.ResourceRequirements
      resyncInterval: scalar
      securityContext: any
    nodeConfiguration: {config: scalar, externalConfigName: any}
    nvidiaDriverRoot: scalar
    nvidiaHookPath: scalar
    nvidiaNodeSelector: map:string
    passDeviceSpecsEnabled: scalar
    pluginPath: scalar
    podAnnotations: any
    preConfiguredDeviceMemory: scalar
    resources: builtin:core.v1.ResourceRequirements
    runtimeClassName: scalar
    securityContext: any
    service: {annotations: any, httpPort: scalar, labels: any, type: scalar}
    tolerations: list:builtin:core.v1.Toleration
    updateStrategy: any
  devices:
    amd: {customresources: any}
    ascend: {customresources: any, enabled: switch, hamiVnpuCore: scalar, runtimeClassName: scalar}
    awsneuron: {customresources: any}
    biren: {customresources: any, enabled: switch}
    enflame: {customresources: any, enabled: switch}
    iluvatar: {customresources: any, enabled: switch}
    kunlun: {customresources: any, enabled: switch}
    mthreads: {customresources: any, enabled: switch}
    nvidia: {gpuCorePolicy: scalar, libCudaLogLevel: scalar}
    vastai: {customresources: any, enabled: switch}
  enflameResourceNameDRSGCU: scalar
  enflameResourceNameGCUCore: scalar
  enflameResourceNameGCUMemory: scalar
  fullnameOverride: scalar
  global: {annotations: any, gpuHookPath: scalar, imagePullSecrets: any, imageRegistry: scalar, imageTag: scalar,
    labels: any, managedNodeSelector: any, managedNodeSelectorEnable: switch}
  kunlunResourceName: scalar
  kunlunResourceVCountName: scalar
  kunlunResourceVMemoryName: scalar
  legacyMetrics: switch
  metaxResourceCore: any
  metaxResourceMem: any
  metaxResourceName: any
  metaxsGPUTopologyAware: scalar
  mluResourceCores: scalar
  mluResourceMem: scalar
  mluResourceName: any
  mockDevicePlugin:
    enabled: switch
    image: *image
    tag: any
  nameOverride: scalar
  namespaceOverride: scalar
  podSecurityPolicy: {enabled: switch}
  prometheus: {enabled: switch}
  resourceCores: any
  resourceMem: any
  resourceMemPercentage: any
  resourceName: any
  resourcePriority: any
  scheduler:
    admissionWebhook:
      customURL: {enabled: switch, host: any, path: scalar, port: scalar}
      enabled: switch
      failurePolicy: scalar
      manageNamespaceSelector: any
      namespaceSelector: {matchExpressions: any, matchLabels: any}
      objectSelector: {matchExpressions: any, matchLabels: any}
      reinvocationPolicy: scalar
      whitelistNamespaces: any
    certManager: {enabled: switch}
    defaultSchedulerPolicy: {gpuSchedulerPolicy: scalar, nodeSchedulerPolicy: scalar}
    extender:
      extraArgs: any
      image: *image
      resources: builtin:core.v1.ResourceRequirements
    forceOverwriteDefaultScheduler: scalar
    kubeScheduler:
      enabled: switch
      extraArgs: any
      extraNewArgs: any
      image: *image
      resources: builtin:core.v1.ResourceRequirements
    leaderElect: scalar
    livenessProbe: switch
    metricsBindAddress: scalar
    nodeLabelSelector: any
    nodeLockExpire: scalar
    nodeName: scalar
    nodeSelector: map:string
    overwriteEnv: scalar
    patch:
      enabled: switch
      image: *image
      imageNew: *image
      nodeSelector: map:string
      podAnnotations: any
      priorityClassName: scalar
      runAsUser: scalar
      tolerations: list:builtin:core.v1.Toleration
    podAnnotations: any
    replicas: scalar
    service: {annotations: any, httpPort: scalar, httpTargetPort: scalar, labels: any, monitorPort: scalar, monitorTargetPort: scalar,
      schedulerPort: scalar, type: scalar}
    tolerations: list:builtin:core.v1.Toleration
  schedulerName: scalar
  vastaiResourceName: scalar
noEffect:
  devices.ascend.image: {default: ''}
  devices.ascend.imagePullPolicy: {default: IfNotPresent}
  devices.ascend.extraArgs:
    default: []
  devices.ascend.nodeSelector.ascend: {default: 'on'}
  devices.ascend.tolerations:
    default: []
moved:
  devicePlugin.nodeSelector: {always: use devicePlugin.nvidiaNodeSelector}
  nodeSelector: use devicePlugin.nvidiaNodeSelector, or scheduler.nodeSelector
  tolerations: use devicePlugin.tolerations, or scheduler.tolerations
  scheduler.kubeScheduler.imageTag: from chart 2.7, use scheduler.kubeScheduler.image.tag
