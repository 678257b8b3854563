versions: [0.19.0]
publishers: [kubernetes-sigs, registry.k8s.io]
source: NVIDIA/gpu-operator v26.7.0 deployments/gpu-operator/charts/node-feature-discovery
keys:
  checksumValuesOnly: switch
  featureGates: any
  fullnameOverride: scalar
  gc:
    affinity: builtin:core.v1.Affinity
    annotations: any
    deploymentAnnotations: any
    dnsPolicy: scalar
    enable: switch
    extraArgs: any
    extraEnvs: any
    hostNetwork: scalar
    hostUsers: scalar
    initContainers: any
    interval: scalar
    labels: any
    livenessProbe: {failureThreshold: scalar, initialDelaySeconds: scalar, periodSeconds: scalar, timeoutSeconds: scalar}
    networkPolicy: {egress: any, enabled: switch, ingress: any}
    nodeSelector: map:string
    podDisruptionBudget: {'*': any, enable: switch}
    podSecurityContext: any
    port: scalar
    rbac: {create: switch}
    readinessProbe: {failureThreshold: scalar, initialDelaySeconds: scalar, periodSeconds: scalar, successThreshold: scalar,
      timeoutSeconds: scalar}
    replicaCount: scalar
    resources: builtin:core.v1.ResourceRequirements
    revisionHistoryLimit: scalar
    serviceAccount: {annotations: any, create: switch, name: any}
    tolerations: list:builtin:core.v1.Toleration
  global: {imagePullSecrets: any}
  image: {pullPolicy: scalar, repository: scalar, tag: scalar}
  imagePullSecrets: any
  master:
    affinity: builtin:core.v1.Affinity
    annotations: any
    config: any
    denyLabelNs: any
    deploymentAnnotations: any
    dnsPolicy: scalar
    enable: switch
    enableTaints: switch
    extraArgs: any
    extraEnvs: any
    extraLabelNs: any
    hostNetwork: scalar
    hostUsers: scalar
    initContainers: any
    instance: scalar
    labels: any
    livenessProbe: {failureThreshold: scalar, initialDelaySeconds: scalar, periodSeconds: scalar, timeoutSeconds: scalar}
    networkPolicy: {egress: any, enabled: switch, ingress: any}
    nfdApiParallelism: scalar
    nodeSelector: map:string
    podDisruptionBudget: {'*': any, enable: switch}
    podSecurityContext: any
    port: scalar
    rbac: {create: switch}
    readinessProbe: {failureThreshold: scalar, initialDelaySeconds: scalar, periodSeconds: scalar, successThreshold: scalar,
      timeoutSeconds: scalar}
    replicaCount: scalar
    resources: builtin:core.v1.ResourceRequirements
    resyncPeriod: scalar
    revisionHistoryLimit: scalar
    securityContext: any
    serviceAccount: {annotations: any, create: switch, name: any}
    startupProbe: {failureThreshold: scalar, initialDelaySeconds: scalar, periodSeconds: scalar, timeoutSeconds: scalar}
    tolerations: list:builtin:core.v1.Toleration
  nameOverride: scalar
  namespaceOverride: scalar
  postDeleteCleanup: switch
  priorityClassName: scalar
  prometheus: {enable: switch, labels: any, scrapeInterval: scalar}
  topologyUpdater:
    affinity: builtin:core.v1.Affinity
    annotations: any
    config: any
    createCRDs: switch
    daemonsetAnnotations: any
    dnsPolicy: scalar
    enable: switch
    extraArgs: any
    extraEnvs: any
    hostNetwork: scalar
    hostUsers: scalar
    initContainers: any
    kubeletConfigPath: scalar
    kubeletPodResourcesSockPath: scalar
    kubeletStateDir: scalar
    labels: any
    livenessProbe: {failureThreshold: scalar, initialDelaySeconds: scalar, periodSeconds: scalar, timeoutSeconds: scalar}
    networkPolicy: {egress: any, enabled: switch, ingress: any}
    nodeSelector: map:string
    podSecurityContext: any
    podSetFingerprint: switch
    port: scalar
    rbac: {create: switch}
    readinessProbe: {failureThreshold: scalar, initialDelaySeconds: scalar, periodSeconds: scalar, successThreshold: scalar,
      timeoutSeconds: scalar}
    resources: builtin:core.v1.ResourceRequirements
    revisionHistoryLimit: scalar
    securityContext: any
    serviceAccount: {annotations: any, create: switch, name: any}
    tolerations: list:builtin:core.v1.Toleration
    updateInterval: scalar
    watchNamespace: scalar
  worker:
    affinity: builtin:core.v1.Affinity
    annotations: any
    config: any
    daemonsetAnnotations: any
    dnsPolicy: scalar
    enable: switch
    extraArgs: any
    extraEnvs: any
    hostNetwork: scalar
    hostUsers: scalar
    initContainers: any
    labels: any
    livenessProbe: {failureThreshold: scalar, initialDelaySeconds: scalar, periodSeconds: scalar, timeoutSeconds: scalar}
    mountUsrSrc: switch
    networkPolicy: {egress: any, enabled: switch, ingress: any}
    nodeSelector: map:string
    ownerRefs: any
    podSecurityContext: any
    port: scalar
    priorityClassName: scalar
    rbac: {create: switch}
    readinessProbe: {failureThreshold: scalar, initialDelaySeconds: scalar, periodSeconds: scalar, successThreshold: scalar,
      timeoutSeconds: scalar}
    resources: builtin:core.v1.ResourceRequirements
    revisionHistoryLimit: scalar
    securityContext: any
    serviceAccount: {annotations: any, create: switch, name: any}
    tolerations: list:builtin:core.v1.Toleration
    updateStrategy: any
noEffect: {}
