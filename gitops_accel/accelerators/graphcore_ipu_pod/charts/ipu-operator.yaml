versions: [1.2.0]
publishers: [graphcore]
source: graphcore/helm-charts, chart ipu-operator 1.2.0
keys:
  admissionWebhooks:
    port: scalar
    service: {servicePort: scalar}
    timeoutSeconds: scalar
  controller:
    affinity: builtin:core.v1.Affinity
    develLogs: switch
    image: {pullPolicy: scalar, repository: scalar, tag: scalar}
    nodeSelector: map:string
    rbac: {create: switch}
    resources: builtin:core.v1.ResourceRequirements
    securityContext: any
    service: {port: scalar, type: scalar}
    serviceAccount: {annotations: any, create: switch, name: scalar}
    tolerations: list:builtin:core.v1.Toleration
  fullnameOverride: scalar
  global: {develLogs: any, imagePullSecrets: any, kubectlVersion: scalar, launcherImage: scalar, launcherImagePullPolicy: scalar,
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
  controller.podAnnotations:
    default: {}
    hint: use vipuProxy.podAnnotations, which both pods get
  controller.podSecurityContext.runAsUser: {default: 65532, hint: 'use controller.securityContext, which the pod
      gets'}
  vipuProxy.proxyPartitionTrackerConfigMap: {default: ipu-partitions-tracker}
  admissionWebhooks.failurePolicy: {default: Fail}
  admissionWebhooks.service.annotations:
    default: {}
  admissionWebhooks.service.type: {default: ClusterIP}
