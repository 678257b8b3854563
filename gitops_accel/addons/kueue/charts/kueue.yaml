versions: [0.19.2]
publishers: [registry.k8s.io, kubernetes-sigs]
source: kubernetes-sigs/kueue v0.19.2, charts/kueue
keys:
  certManager: {issuerRef: any}
  controllerManager:
    dnsPolicy: scalar
    featureGates: any
    hostNetwork: scalar
    imagePullSecrets: any
    livenessProbe: {failureThreshold: scalar, initialDelaySeconds: scalar, periodSeconds: scalar, successThreshold: scalar,
      timeoutSeconds: scalar}
    manager:
      containerSecurityContext: any
      image: {pullPolicy: scalar, repository: scalar, tag: scalar}
      logLevel: scalar
      podAnnotations: any
      podSecurityContext: any
      priorityClassName: scalar
      resources: builtin:core.v1.ResourceRequirements
    nodeSelector: map:string
    podDisruptionBudget: {enabled: switch, minAvailable: scalar}
    readinessProbe: {failureThreshold: scalar, initialDelaySeconds: scalar, periodSeconds: scalar, successThreshold: scalar,
      timeoutSeconds: scalar}
    replicas: scalar
    strategy: any
    tolerations: list:builtin:core.v1.Toleration
    topologySpreadConstraints: any
  enableCertManager: switch
  enableKueueViz: switch
  enableMutatingAdmissionPolicy: switch
  enablePrometheus: switch
  enableVisibilityAPF: switch
  enableVisibilityAuthReaderRoleBinding: switch
  fullnameOverride: scalar
  kubernetesClusterDomain: scalar
  kueueViz:
    backend:
      auth:
        mode: any
        tokenReviewConfig: {audiences: scalar, cacheTTL: scalar, negativeCacheTTL: scalar}
      containerSecurityContext: any
      env: list:builtin:core.v1.EnvVar
      image: {pullPolicy: scalar, repository: scalar, tag: scalar}
      imagePullSecrets: any
      ingress: {annotations: any, enabled: switch, host: scalar, ingressClassName: scalar, tlsEnabled: scalar, tlsSecretName: scalar}
      nodeSelector: map:string
      podSecurityContext: any
      priorityClassName: scalar
      resources: builtin:core.v1.ResourceRequirements
      tolerations: list:builtin:core.v1.Toleration
    frontend:
      containerSecurityContext: any
      env: list:builtin:core.v1.EnvVar
      image: {pullPolicy: scalar, repository: scalar, tag: scalar}
      imagePullSecrets: any
      ingress: {annotations: any, enabled: switch, host: scalar, ingressClassName: scalar, tlsEnabled: any, tlsSecretName: scalar}
      nodeSelector: map:string
      podSecurityContext: any
      priorityClassName: scalar
      resources: builtin:core.v1.ResourceRequirements
      tolerations: list:builtin:core.v1.Toleration
  managerConfig:
    controllerManagerConfigYaml: scalar
  metrics:
    prometheusNamespace: scalar
    serviceMonitor: {tlsConfig: any}
  metricsService: {annotations: any, ports: any, type: scalar}
  mutatingWebhook: {reinvocationPolicy: scalar}
  nameOverride: scalar
  serviceAccount: {create: any, name: any}
  webhookService:
    ipDualStack: {enabled: switch, ipFamilies: any, ipFamilyPolicy: scalar}
    ports: any
    type: scalar
noEffect:
  metricsService.labels:
    default: {}
