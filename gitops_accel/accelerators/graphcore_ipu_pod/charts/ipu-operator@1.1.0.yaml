versions: [1.1.0]
publishers: [graphcore]
source: graphcore/helm-charts, chart ipu-operator 1.1.0
keys:
  admissionWebhooks:
    failurePolicy: scalar
    patch:
      image: {digest: scalar, pullPolicy: scalar, repository: scalar, tag: scalar}
      nodeSelector: map:string
      podAnnotations: any
      priorityClassName: scalar
      runAsUser: scalar
      tolerations: list:builtin:core.v1.Toleration
    port: scalar
    service: {servicePort: scalar}
    timeoutSeconds: scalar
  controller:
    affinity: builtin:core.v1.Affinity
    develLogs: switch
    dnsPolicy: scalar
    hostNetwork: scalar
    image: {pullPolicy: scalar, repository: scalar, tag: scalar}
    nodeSelector: map:string
    rbac: {create: switch}
    resources: builtin:core.v1.ResourceRequirements
    securityContext: any
    service: {port: scalar, type: scalar}
    serviceAccount: {annotations: any, create: switch, name: scalar}
    tolerations: list:builtin:core.v1.Toleration
  fullnameOverride: scalar
  global: {imagePullSecrets: any, kubectlVersion: scalar, launcherImage: scalar, launcherImagePullPolicy: scalar,
    launcherImageTag: scalar, vipuControllers: scalar}
  nameOverride: scalar
  vipuProxy:
    affinity: builtin:core.v1.Affinity
    image: {pullPolicy: scalar, repository: scalar, tag: scalar}
    logLevel: scalar
    nodeSelector: map:string
    podAnnotations: any
    podSecurityContext: any
    proxyIdleTimeoutSeconds: scalar
    proxyPort: scalar
    proxyReadTimeoutSeconds: scalar
    proxyWriteTimeoutSeconds: scalar
    rbac: {create: switch}
    resources: builtin:core.v1.ResourceRequirements
    securityContext: any
    service: {port: scalar, type: scalar}
    serviceAccount: {annotations: any, create: switch, name: scalar}
    tolerations: list:builtin:core.v1.Toleration
  worker: {hostNetwork: scalar}
noEffect:
  global.laucherImagePullPolicy: {default: IfNotPresent}
  controller.podAnnotations:
    default: {}
  controller.podSecurityContext.runAsUser: {default: 65532}
  vipuProxy.proxyPartitionTrackerConfigMap: {default: ipu-partitions-tracker}
  admissionWebhooks.service.annotations:
    default: {}
  admissionWebhooks.service.type: {default: ClusterIP}
