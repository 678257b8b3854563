versions: [v1.5.1]
publishers: [rocm]
source: ROCm/gpu-operator v1.5.1 helm-charts-k8s
keys:
  configManager:
    serviceAccount: {annotations: any}
  controllerManager:
    affinity: builtin:core.v1.Affinity
    env: {simEnable: scalar}
    manager:
      args: any
      containerSecurityContext: any
      image: {repository: scalar, tag: scalar}
      imagePullPolicy: scalar
      imagePullSecrets: scalar
      resources: builtin:core.v1.ResourceRequirements
      tolerations: list:builtin:core.v1.Toleration
    nodeSelector: map:string
    replicas: scalar
    serviceAccount: {annotations: any}
  crds:
    defaultCR: {install: switch, upgrade: switch}
  deviceConfig:
    spec:
      commonConfig:
        imageRegistrySecrets: any
        initContainerImage: scalar
        utilsContainer: {image: scalar, imagePullPolicy: scalar, imageRegistrySecret: any}
      configManager: {config: any, configManagerTolerations: 'list:builtin:core.v1.Toleration', enable: scalar, image: scalar,
        imagePullPolicy: scalar, imageRegistrySecret: any, selector: any, upgradePolicy: any}
      devicePlugin: {devicePluginArguments: any, devicePluginImage: scalar, devicePluginImagePullPolicy: scalar, devicePluginTolerations: 'list:builtin:core.v1.Toleration',
        enableDevicePlugin: scalar, enableNodeLabeller: scalar, hostNetwork: scalar, imageRegistrySecret: any, kubeletSocketPath: scalar,
        nodeLabellerArguments: any, nodeLabellerImage: scalar, nodeLabellerImagePullPolicy: scalar, nodeLabellerTolerations: 'list:builtin:core.v1.Toleration',
        upgradePolicy: any}
      draDriver: {cmdLineArguments: any, enable: scalar, image: scalar, imagePullPolicy: scalar, imageRegistrySecret: any,
        selector: any, tolerations: 'list:builtin:core.v1.Toleration', upgradePolicy: any}
      driver:
        amdgpuInstallerRepoURL: scalar
        blacklist: scalar
        driverType: scalar
        enable: scalar
        image: scalar
        imageBuild: any
        imageRegistrySecret: any
        imageRegistryTLS: any
        imageSign: any
        kernelModuleConfig: {loadArgs: any, parameters: any, unloadArgs: any}
        tolerations: list:builtin:core.v1.Toleration
        upgradePolicy: any
        useSourceImage: scalar
        version: scalar
        vfioConfig: {deviceIDs: any}
      metricsExporter:
        config: any
        enable: scalar
        hostNetwork: scalar
        image: scalar
        imagePullPolicy: scalar
        imageRegistrySecret: any
        nodePort: scalar
        podAnnotations: any
        podResourceAPISocketPath: scalar
        port: scalar
        prometheus:
          serviceMonitor: {attachMetadata: any, authorization: any, bearerTokenFile: scalar, enable: scalar, honorLabels: scalar,
            honorTimestamps: scalar, interval: scalar, labels: any, metricRelabelings: any, relabelings: any, tlsConfig: any}
        rbacConfig: {clientCAConfigMap: any, disableHttps: scalar, enable: scalar, image: scalar, secret: any, staticAuthorization: any}
        resource: any
        selector: any
        serviceAnnotations: any
        serviceType: scalar
        tolerations: list:builtin:core.v1.Toleration
        upgradePolicy: any
      remediationWorkflow: {autoStartWorkflow: scalar, config: any, configMapImage: scalar, enable: scalar, maxParallelWorkflows: scalar,
        nodeDrainPolicy: any, nodeRemediationLabels: any, nodeRemediationTaints: any, rebootTimeout: scalar, testerImage: scalar,
        ttlForFailedWorkflows: scalar}
      selector: any
      testRunner: {config: any, enable: scalar, image: scalar, imagePullPolicy: scalar, imageRegistrySecret: any, logsLocation: any,
        selector: any, tolerations: 'list:builtin:core.v1.Toleration', upgradePolicy: any}
  draDriver:
    deviceClass: {create: switch}
    serviceAccount: {annotations: any}
  fullnameOverride: scalar
  global:
    imagePullSecrets: any
    proxy: {env: any}
  installdefaultNFDRule: switch
  kmm: {'*': 'chart:kmm', enabled: switch, watch: scalar}
  kmmDevicePlugin:
    serviceAccount: {annotations: any}
  kmmModuleLoader:
    serviceAccount: {annotations: any}
  kubernetesClusterDomain: scalar
  managerConfig: {controllerManagerConfigYaml: any}
  metricsExporter:
    serviceAccount: {annotations: any}
  nameOverride: scalar
  node-feature-discovery: {'*': 'chart:node-feature-discovery', enabled: switch}
  nodeLabeller:
    serviceAccount: {annotations: any}
  remediation:
    controller: {affinity: 'builtin:core.v1.Affinity', image: scalar, nodeSelector: 'map:string'}
    enabled: switch
    installCRDs: switch
  remediation-crds: any
  serviceAccount: {create: any, name: any}
  testRunner:
    serviceAccount: {annotations: any}
  upgradeCRD: switch
  utilsContainer:
    serviceAccount: {annotations: any}
  defaultDCMConfigMap: any
noEffect:
  metricsService.ports:
    default:
    - {name: https, port: 8443, protocol: TCP, targetPort: https}
  metricsService.type: {default: ClusterIP}
subcharts: {kmm: v1.0.0, node-feature-discovery: 0.18.3}
