versions: [v26.7.0]
publishers: [nvidia, nvcr.io]
source: NVIDIA/gpu-operator v26.7.0 deployments/gpu-operator
keys:
  ccManager: {args: 'kind:nvidia.com_clusterpolicy/v1/spec.ccManager.args', defaultMode: scalar, enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.ccManager.enabled',
    env: 'kind:nvidia.com_clusterpolicy/v1/spec.ccManager.env', hostNetwork: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.ccManager.hostNetwork',
    image: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.ccManager.image', imagePullPolicy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.ccManager.imagePullPolicy',
    imagePullSecrets: 'kind:nvidia.com_clusterpolicy/v1/spec.ccManager.imagePullSecrets', repository: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.ccManager.repository',
    resources: 'kind:nvidia.com_clusterpolicy/v1/spec.ccManager.resources', version: scalar}
  cdi: {enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.cdi.enabled', nriPluginEnabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.cdi.nriPluginEnabled'}
  clusterPolicy: {deployCR: switch}
  daemonsets:
    '*': any
    annotations: kind:nvidia.com_clusterpolicy/v1/spec.daemonsets.annotations
    labels: any
    priorityClassName: printed:kind:nvidia.com_clusterpolicy/v1/spec.daemonsets.priorityClassName
    rollingUpdate: {maxUnavailable: scalar}
    tolerations: kind:nvidia.com_clusterpolicy/v1/spec.daemonsets.tolerations
    updateStrategy: printed:kind:nvidia.com_clusterpolicy/v1/spec.daemonsets.updateStrategy
  dcgm: {args: 'kind:nvidia.com_clusterpolicy/v1/spec.dcgm.args', enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.dcgm.enabled',
    env: 'kind:nvidia.com_clusterpolicy/v1/spec.dcgm.env', hostNetwork: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.dcgm.hostNetwork',
    image: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.dcgm.image', imagePullPolicy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.dcgm.imagePullPolicy',
    imagePullSecrets: 'kind:nvidia.com_clusterpolicy/v1/spec.dcgm.imagePullSecrets', repository: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.dcgm.repository',
    resources: 'kind:nvidia.com_clusterpolicy/v1/spec.dcgm.resources', version: scalar}
  dcgmExporter:
    annotations: kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.annotations
    args: kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.args
    config: {create: any, data: scalar, name: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.config.name'}
    enablePodLabels: printed:kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.enablePodLabels
    enablePodUID: printed:kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.enablePodUID
    enabled: printed:kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.enabled
    env: kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.env
    hostNetwork: printed:kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.hostNetwork
    hostPID: printed:kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.hostPID
    hpcJobMapping: kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.hpcJobMapping
    image: printed:kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.image
    imagePullPolicy: printed:kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.imagePullPolicy
    imagePullSecrets: kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.imagePullSecrets
    podLabelAllowlistRegex: kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.podLabelAllowlistRegex
    repository: printed:kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.repository
    resources: kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.resources
    service: kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.service
    serviceMonitor: kind:nvidia.com_clusterpolicy/v1/spec.dcgmExporter.serviceMonitor
    version: scalar
  devicePlugin:
    args: kind:nvidia.com_clusterpolicy/v1/spec.devicePlugin.args
    config: {create: switch, data: any, default: scalar, name: scalar}
    enabled: printed:kind:nvidia.com_clusterpolicy/v1/spec.devicePlugin.enabled
    env: kind:nvidia.com_clusterpolicy/v1/spec.devicePlugin.env
    hostNetwork: printed:kind:nvidia.com_clusterpolicy/v1/spec.devicePlugin.hostNetwork
    image: printed:kind:nvidia.com_clusterpolicy/v1/spec.devicePlugin.image
    imagePullPolicy: printed:kind:nvidia.com_clusterpolicy/v1/spec.devicePlugin.imagePullPolicy
    imagePullSecrets: kind:nvidia.com_clusterpolicy/v1/spec.devicePlugin.imagePullSecrets
    repository: printed:kind:nvidia.com_clusterpolicy/v1/spec.devicePlugin.repository
    resources: kind:nvidia.com_clusterpolicy/v1/spec.devicePlugin.resources
    version: scalar
  draDriver:
    computeDomains: {controller: any, enabled: scalar, kubeletPlugin: any}
    featureGates: any
    gpus: {kubeletPlugin: any}
    image: scalar
    imagePullPolicy: scalar
    imagePullSecrets: any
    repository: scalar
    version: scalar
  driver:
    args: kind:nvidia.com_clusterpolicy/v1/spec.driver.args
    certConfig: {'*': 'kind:nvidia.com_clusterpolicy/v1/spec.driver.certConfig', name: scalar}
    enabled: printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.enabled
    env: kind:nvidia.com_clusterpolicy/v1/spec.driver.env
    hostNetwork: printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.hostNetwork
    image: printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.image
    imagePullPolicy: printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.imagePullPolicy
    imagePullSecrets: kind:nvidia.com_clusterpolicy/v1/spec.driver.imagePullSecrets
    kernelModuleConfig: {'*': 'kind:nvidia.com_clusterpolicy/v1/spec.driver.kernelModuleConfig', name: scalar}
    kernelModuleType: printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.kernelModuleType
    licensingConfig: {'*': 'kind:nvidia.com_clusterpolicy/v1/spec.driver.licensingConfig', configMapName: scalar,
      nlsEnabled: scalar, secretName: scalar}
    livenessProbe: kind:nvidia.com_clusterpolicy/v1/spec.driver.livenessProbe
    manager: {'*': any, env: 'kind:nvidia.com_clusterpolicy/v1/spec.driver.manager.env', image: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.manager.image',
      imagePullPolicy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.manager.imagePullPolicy', repository: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.manager.repository',
      version: scalar}
    nvidiaDriverCRD: {deployDefaultCR: switch, driverType: scalar, enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.useNvidiaDriverCRD'}
    rdma: {enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.rdma.enabled', useHostMofed: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.rdma.useHostMofed'}
    readinessProbe: kind:nvidia.com_clusterpolicy/v1/spec.driver.readinessProbe
    repoConfig: {'*': 'kind:nvidia.com_clusterpolicy/v1/spec.driver.repoConfig', configMapName: scalar}
    repository: printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.repository
    resources: kind:nvidia.com_clusterpolicy/v1/spec.driver.resources
    secretEnv: printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.secretEnv
    startupProbe: kind:nvidia.com_clusterpolicy/v1/spec.driver.startupProbe
    upgradePolicy:
      autoUpgrade: scalar
      drain: {deleteEmptyDir: scalar, enable: scalar, force: scalar, podSelector: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.upgradePolicy.drain.podSelector',
        timeoutSeconds: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.upgradePolicy.drain.timeoutSeconds'}
      gpuPodDeletion: {deleteEmptyDir: scalar, force: scalar, timeoutSeconds: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.upgradePolicy.podDeletion.timeoutSeconds'}
      maxParallelUpgrades: scalar
      maxUnavailable: scalar
      waitForCompletion: {podSelector: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.upgradePolicy.waitForCompletion.podSelector',
        timeoutSeconds: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.upgradePolicy.waitForCompletion.timeoutSeconds'}
    usePrecompiled: printed:kind:nvidia.com_clusterpolicy/v1/spec.driver.usePrecompiled
    version: scalar
    virtualTopology: {'*': 'kind:nvidia.com_clusterpolicy/v1/spec.driver.virtualTopology', config: scalar}
  extraObjects: any
  gdrcopy: {args: 'kind:nvidia.com_clusterpolicy/v1/spec.gdrcopy.args', enabled: scalar, env: 'kind:nvidia.com_clusterpolicy/v1/spec.gdrcopy.env',
    image: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.gdrcopy.image', imagePullPolicy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.gdrcopy.imagePullPolicy',
    imagePullSecrets: 'kind:nvidia.com_clusterpolicy/v1/spec.gdrcopy.imagePullSecrets', repository: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.gdrcopy.repository',
    version: scalar}
  gds: {args: 'kind:nvidia.com_clusterpolicy/v1/spec.gds.args', enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.gds.enabled',
    env: 'kind:nvidia.com_clusterpolicy/v1/spec.gds.env', image: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.gds.image',
    imagePullPolicy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.gds.imagePullPolicy', imagePullSecrets: 'kind:nvidia.com_clusterpolicy/v1/spec.gds.imagePullSecrets',
    repository: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.gds.repository', version: scalar}
  gfd: {args: 'kind:nvidia.com_clusterpolicy/v1/spec.gfd.args', enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.gfd.enabled',
    env: 'kind:nvidia.com_clusterpolicy/v1/spec.gfd.env', hostNetwork: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.gfd.hostNetwork',
    image: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.gfd.image', imagePullPolicy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.gfd.imagePullPolicy',
    imagePullSecrets: 'kind:nvidia.com_clusterpolicy/v1/spec.gfd.imagePullSecrets', repository: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.gfd.repository',
    resources: 'kind:nvidia.com_clusterpolicy/v1/spec.gfd.resources', version: scalar}
  gpuCluster: {deployCR: switch}
  hostPaths: {driverInstallDir: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.hostPaths.driverInstallDir', kubeletRootDir: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.hostPaths.kubeletRootDir',
    rootFS: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.hostPaths.rootFS'}
  kataManager: {args: 'kind:nvidia.com_clusterpolicy/v1/spec.kataManager.args', config: 'kind:nvidia.com_clusterpolicy/v1/spec.kataManager.config',
    enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.kataManager.enabled', env: 'kind:nvidia.com_clusterpolicy/v1/spec.kataManager.env',
    hostNetwork: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.kataManager.hostNetwork', image: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.kataManager.image',
    imagePullPolicy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.kataManager.imagePullPolicy', imagePullSecrets: 'kind:nvidia.com_clusterpolicy/v1/spec.kataManager.imagePullSecrets',
    repository: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.kataManager.repository', resources: 'kind:nvidia.com_clusterpolicy/v1/spec.kataManager.resources',
    version: scalar}
  kataSandboxDevicePlugin: {args: 'kind:nvidia.com_clusterpolicy/v1/spec.kataSandboxDevicePlugin.args', enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.kataSandboxDevicePlugin.enabled',
    env: 'kind:nvidia.com_clusterpolicy/v1/spec.kataSandboxDevicePlugin.env', hostNetwork: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.kataSandboxDevicePlugin.hostNetwork',
    image: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.kataSandboxDevicePlugin.image', imagePullPolicy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.kataSandboxDevicePlugin.imagePullPolicy',
    imagePullSecrets: 'kind:nvidia.com_clusterpolicy/v1/spec.kataSandboxDevicePlugin.imagePullSecrets', repository: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.kataSandboxDevicePlugin.repository',
    resources: 'kind:nvidia.com_clusterpolicy/v1/spec.kataSandboxDevicePlugin.resources', version: scalar}
  mig: {strategy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.mig.strategy'}
  migManager:
    args: kind:nvidia.com_clusterpolicy/v1/spec.migManager.args
    config: {create: switch, data: any, default: scalar, name: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.migManager.config.name'}
    enabled: printed:kind:nvidia.com_clusterpolicy/v1/spec.migManager.enabled
    env: kind:nvidia.com_clusterpolicy/v1/spec.migManager.env
    gpuClientsConfig: kind:nvidia.com_clusterpolicy/v1/spec.migManager.gpuClientsConfig
    hostNetwork: printed:kind:nvidia.com_clusterpolicy/v1/spec.migManager.hostNetwork
    image: printed:kind:nvidia.com_clusterpolicy/v1/spec.migManager.image
    imagePullPolicy: printed:kind:nvidia.com_clusterpolicy/v1/spec.migManager.imagePullPolicy
    imagePullSecrets: kind:nvidia.com_clusterpolicy/v1/spec.migManager.imagePullSecrets
    repository: printed:kind:nvidia.com_clusterpolicy/v1/spec.migManager.repository
    resources: kind:nvidia.com_clusterpolicy/v1/spec.migManager.resources
    version: scalar
  nameOverride: scalar
  nfd: {enabled: switch, nodefeaturerules: switch}
  node-feature-discovery: chart:node-feature-discovery
  nodeStatusExporter: {args: 'kind:nvidia.com_clusterpolicy/v1/spec.nodeStatusExporter.args', enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.nodeStatusExporter.enabled',
    env: 'kind:nvidia.com_clusterpolicy/v1/spec.nodeStatusExporter.env', hostNetwork: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.nodeStatusExporter.hostNetwork',
    image: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.nodeStatusExporter.image', imagePullPolicy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.nodeStatusExporter.imagePullPolicy',
    imagePullSecrets: 'kind:nvidia.com_clusterpolicy/v1/spec.nodeStatusExporter.imagePullSecrets', repository: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.nodeStatusExporter.repository',
    resources: 'kind:nvidia.com_clusterpolicy/v1/spec.nodeStatusExporter.resources', version: scalar}
  operator:
    affinity: builtin:core.v1.Affinity
    annotations: any
    cleanupCRD: switch
    defaultGPUMode: scalar
    env: any
    image: scalar
    imagePullPolicy: scalar
    imagePullSecrets: any
    labels: any
    logging: {develMode: switch, level: scalar, timeEncoding: scalar}
    metrics: {serviceMonitor: 'kind:nvidia.com_clusterpolicy/v1/spec.operator.metrics.serviceMonitor'}
    nodeSelector: map:string
    priorityClassName: scalar
    repository: scalar
    resources: builtin:core.v1.ResourceRequirements
    runtimeClass: printed:kind:nvidia.com_clusterpolicy/v1/spec.operator.runtimeClass
    tolerations: list:builtin:core.v1.Toleration
    upgradeCRD: switch
    use_ocp_driver_toolkit: printed:kind:nvidia.com_clusterpolicy/v1/spec.operator.use_ocp_driver_toolkit
    version: scalar
  platform: {openshift: switch}
  psa: {enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.psa.enabled'}
  sandboxDevicePlugin: {args: 'kind:nvidia.com_clusterpolicy/v1/spec.sandboxDevicePlugin.args', enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.sandboxDevicePlugin.enabled',
    env: 'kind:nvidia.com_clusterpolicy/v1/spec.sandboxDevicePlugin.env', hostNetwork: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.sandboxDevicePlugin.hostNetwork',
    image: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.sandboxDevicePlugin.image', imagePullPolicy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.sandboxDevicePlugin.imagePullPolicy',
    imagePullSecrets: 'kind:nvidia.com_clusterpolicy/v1/spec.sandboxDevicePlugin.imagePullSecrets', repository: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.sandboxDevicePlugin.repository',
    resources: 'kind:nvidia.com_clusterpolicy/v1/spec.sandboxDevicePlugin.resources', version: scalar}
  sandboxWorkloads: {defaultWorkload: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.sandboxWorkloads.defaultWorkload',
    enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.sandboxWorkloads.enabled', mode: scalar}
  toolkit: {enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.toolkit.enabled', env: 'kind:nvidia.com_clusterpolicy/v1/spec.toolkit.env',
    hostNetwork: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.toolkit.hostNetwork', image: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.toolkit.image',
    imagePullPolicy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.toolkit.imagePullPolicy', imagePullSecrets: 'kind:nvidia.com_clusterpolicy/v1/spec.toolkit.imagePullSecrets',
    installDir: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.toolkit.installDir', repository: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.toolkit.repository',
    resources: 'kind:nvidia.com_clusterpolicy/v1/spec.toolkit.resources', version: scalar}
  validator:
    args: kind:nvidia.com_clusterpolicy/v1/spec.validator.args
    cuda: {env: 'kind:nvidia.com_clusterpolicy/v1/spec.validator.cuda.env'}
    driver: {env: 'kind:nvidia.com_clusterpolicy/v1/spec.validator.driver.env'}
    env: kind:nvidia.com_clusterpolicy/v1/spec.validator.env
    hostNetwork: printed:kind:nvidia.com_clusterpolicy/v1/spec.validator.hostNetwork
    image: printed:kind:nvidia.com_clusterpolicy/v1/spec.validator.image
    imagePullPolicy: printed:kind:nvidia.com_clusterpolicy/v1/spec.validator.imagePullPolicy
    imagePullSecrets: kind:nvidia.com_clusterpolicy/v1/spec.validator.imagePullSecrets
    plugin: {env: 'kind:nvidia.com_clusterpolicy/v1/spec.validator.plugin.env'}
    repository: printed:kind:nvidia.com_clusterpolicy/v1/spec.validator.repository
    resources: kind:nvidia.com_clusterpolicy/v1/spec.validator.resources
    toolkit: {env: 'kind:nvidia.com_clusterpolicy/v1/spec.validator.toolkit.env'}
    version: scalar
    vfioPCI: {env: 'kind:nvidia.com_clusterpolicy/v1/spec.validator.vfioPCI.env'}
    vgpuDevices: {env: 'kind:nvidia.com_clusterpolicy/v1/spec.validator.vgpuDevices.env'}
    vgpuManager: {env: 'kind:nvidia.com_clusterpolicy/v1/spec.validator.vgpuManager.env'}
  vfioManager:
    args: kind:nvidia.com_clusterpolicy/v1/spec.vfioManager.args
    driverManager: {env: 'kind:nvidia.com_clusterpolicy/v1/spec.vfioManager.driverManager.env', image: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.vfioManager.driverManager.image',
      imagePullPolicy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.vfioManager.driverManager.imagePullPolicy',
      repository: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.vfioManager.driverManager.repository', version: scalar}
    enabled: printed:kind:nvidia.com_clusterpolicy/v1/spec.vfioManager.enabled
    env: kind:nvidia.com_clusterpolicy/v1/spec.vfioManager.env
    hostNetwork: printed:kind:nvidia.com_clusterpolicy/v1/spec.vfioManager.hostNetwork
    image: printed:kind:nvidia.com_clusterpolicy/v1/spec.vfioManager.image
    imagePullPolicy: printed:kind:nvidia.com_clusterpolicy/v1/spec.vfioManager.imagePullPolicy
    imagePullSecrets: kind:nvidia.com_clusterpolicy/v1/spec.vfioManager.imagePullSecrets
    repository: printed:kind:nvidia.com_clusterpolicy/v1/spec.vfioManager.repository
    resources: kind:nvidia.com_clusterpolicy/v1/spec.vfioManager.resources
    version: scalar
  vgpuDeviceManager: {args: 'kind:nvidia.com_clusterpolicy/v1/spec.vgpuDeviceManager.args', config: 'kind:nvidia.com_clusterpolicy/v1/spec.vgpuDeviceManager.config',
    enabled: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.vgpuDeviceManager.enabled', env: 'kind:nvidia.com_clusterpolicy/v1/spec.vgpuDeviceManager.env',
    hostNetwork: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.vgpuDeviceManager.hostNetwork', image: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.vgpuDeviceManager.image',
    imagePullPolicy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.vgpuDeviceManager.imagePullPolicy', imagePullSecrets: 'kind:nvidia.com_clusterpolicy/v1/spec.vgpuDeviceManager.imagePullSecrets',
    repository: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.vgpuDeviceManager.repository', resources: 'kind:nvidia.com_clusterpolicy/v1/spec.vgpuDeviceManager.resources',
    version: scalar}
  vgpuManager:
    args: kind:nvidia.com_clusterpolicy/v1/spec.vgpuManager.args
    driverManager: {env: 'kind:nvidia.com_clusterpolicy/v1/spec.vgpuManager.driverManager.env', image: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.vgpuManager.driverManager.image',
      imagePullPolicy: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.vgpuManager.driverManager.imagePullPolicy',
      repository: 'printed:kind:nvidia.com_clusterpolicy/v1/spec.vgpuManager.driverManager.repository', version: scalar}
    enabled: printed:kind:nvidia.com_clusterpolicy/v1/spec.vgpuManager.enabled
    env: kind:nvidia.com_clusterpolicy/v1/spec.vgpuManager.env
    hostNetwork: printed:kind:nvidia.com_clusterpolicy/v1/spec.vgpuManager.hostNetwork
    image: printed:kind:nvidia.com_clusterpolicy/v1/spec.vgpuManager.image
    imagePullPolicy: printed:kind:nvidia.com_clusterpolicy/v1/spec.vgpuManager.imagePullPolicy
    imagePullSecrets: kind:nvidia.com_clusterpolicy/v1/spec.vgpuManager.imagePullSecrets
    kernelModuleConfig: kind:nvidia.com_clusterpolicy/v1/spec.vgpuManager.kernelModuleConfig
    repository: printed:kind:nvidia.com_clusterpolicy/v1/spec.vgpuManager.repository
    resources: kind:nvidia.com_clusterpolicy/v1/spec.vgpuManager.resources
    version: scalar
noEffect:
  # Only the helper gpu-operator.fullname reads it, and no template includes that.
  fullnameOverride: {default: ''}
  driver.nvidiaDriverCRD.nodeSelector:
    default: {}
  devicePlugin.mps.root: {default: /run/nvidia/mps}
subcharts: {node-feature-discovery: 0.19.0}
# No template of any tag from v1.10.0 to v26.7.0 names the keys with `always`.
moved:
  tolerations: {always: "use daemonsets.tolerations for the pods on GPU nodes, or operator.tolerations for the operator"}
  driver.tolerations: &tolerations {always: "use daemonsets.tolerations, which the pods on GPU nodes share"}
  toolkit.tolerations: *tolerations
  devicePlugin.tolerations: *tolerations
  gfd.tolerations: *tolerations
  dcgmExporter.tolerations: *tolerations
  nodeSelector:
    always: use operator.nodeSelector for the operator; to keep its other pods off a node, label that nvidia.com/gpu.deploy.operands=false
  daemonsets.nodeSelector: &selector
    always: to keep the operator's pods off a node, label the node nvidia.com/gpu.deploy.operands=false
  toolkit.nodeSelector: *selector
  devicePlugin.nodeSelector: *selector
  gfd.nodeSelector: *selector
  dcgmExporter.nodeSelector: *selector
  driver.nodeSelector: {always: "to keep the driver off a node, label the node nvidia.com/gpu.deploy.driver=false"}
  sharing: &slicing
    always: put sharing.timeSlicing in a config under devicePlugin.config.data, and set create, name and default beside data
  timeSlicing: *slicing
  devicePlugin.sharing: *slicing
  devicePlugin.timeSlicing: *slicing
  devicePlugin.config.sharing: *slicing
  devicePlugin.config.map: {always: "use devicePlugin.config.data, with create and name; map is the nvidia-device-plugin chart's key"}
  migStrategy: {always: use mig.strategy}
  runtimeClassName: {always: use operator.runtimeClass}
  toolkit.runtimeClass: {always: use operator.runtimeClass}
  driver.useOpenKernelModules: "use driver.kernelModuleType: open, proprietary or auto"
