versions: [0.4.1]
publishers: [registry.k8s.io]
source: kubernetes-sigs/dra-driver-nvidia-gpu v0.4.1 deployments/helm/dra-driver-nvidia-gpu
keys:
  allowDefaultNamespace: any
  altProcDevices: scalar
  controller:
    affinity: builtin:core.v1.Affinity
    containers:
      computeDomain: {env: any, resources: 'builtin:core.v1.ResourceRequirements', securityContext: any}
    leaderElection: {enabled: scalar, leaseDuration: scalar, renewDeadline: scalar, retryPeriod: scalar}
    metrics: {enabled: switch, httpEndpoint: scalar, metricsPath: scalar, profilePath: scalar}
    networkPolicy: {enabled: switch}
    nodeSelector: map:string
    podAnnotations: any
    podSecurityContext: any
    priorityClassName: scalar
    replicas: scalar
    tolerations: list:builtin:core.v1.Toleration
  featureGates: {'*': any, MPSSupport: any, PassthroughSupport: any}
  fullnameOverride: scalar
  gpuResourcesEnabledOverride: switch
  image: {pullPolicy: scalar, repository: scalar, tag: scalar}
  imagePullSecrets: any
  kubeletPlugin:
    affinity: builtin:core.v1.Affinity
    containers:
      computeDomains: {env: any, healthcheckPort: scalar, resources: 'builtin:core.v1.ResourceRequirements', securityContext: any}
      gpus: {env: any, healthcheckPort: scalar, resources: 'builtin:core.v1.ResourceRequirements', securityContext: any}
    kubeletPluginsDirectoryPath: scalar
    kubeletRegistrarDirectoryPath: scalar
    metrics: {computeDomainHttpEndpoint: scalar, enabled: switch, gpuHttpEndpoint: scalar, metricsPath: scalar}
    networkPolicy: {enabled: switch}
    nodeSelector: map:string
    podAnnotations: any
    podSecurityContext: any
    priorityClassName: scalar
    tolerations: list:builtin:core.v1.Toleration
    updateStrategy: any
  logVerbosity: scalar
  maskNvidiaDriverParams: scalar
  nameOverride: scalar
  namespace: scalar
  namespaceOverride: any
  nvidiaCDIHookPath: scalar
  nvidiaCtkPath: any
  nvidiaDriverRoot: scalar
  resourceApiVersion: scalar
  resources:
    computeDomains: {enabled: switch}
    gpus: {enabled: any}
  selectorLabelsOverride: any
  serviceAccount: {annotations: any, create: switch, name: scalar}
  webhook:
    affinity: builtin:core.v1.Affinity
    containerPort: scalar
    containers:
      webhook: {resources: 'builtin:core.v1.ResourceRequirements', securityContext: any}
    enabled: switch
    failurePolicy: scalar
    nodeSelector: map:string
    podAnnotations: any
    podSecurityContext: any
    priorityClassName: scalar
    replicas: scalar
    serviceAccount: {annotations: any, create: switch, name: scalar}
    servicePort: scalar
    tls:
      certManager: {dnsNames: any, issuerName: scalar, issuerType: scalar}
      mode: scalar
      secret: {caBundle: scalar, name: scalar}
    tolerations: list:builtin:core.v1.Toleration
noEffect:
  webhook.strategy.type: {default: RollingUpdate}
  webhook.strategy.rollingUpdate.maxUnavailable: {default: 100%}
  kubeletPlugin.containers.init.securityContext:
    default: {}
  kubeletPlugin.containers.init.resources:
    default: {}
