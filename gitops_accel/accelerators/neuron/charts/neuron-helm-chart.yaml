# Drawn from values.yaml and some templates, not from a whole chart, so it is exact for no version.
versions: []
publishers: [public.ecr.aws/neuron, aws-neuron]
source: aws-neuron/neuron-helm-charts, commit ff0d607d9c, charts/neuron-helm-chart/values.yaml
keys:
  neuronInstances: list:string
  devicePlugin: &daemon
    <<: &pod
      enabled: switch
      fullnameOverride: scalar
      imagePullSecrets: any
      nameOverride: scalar
      namespaceOverride: scalar
      nodeSelector: map:string
      podAnnotations: any
      podSecurityContext: any
      priorityClassName: scalar
      selectorLabelsOverride: any
      serviceAccount: &account {annotations: any, create: switch, name: any}
      tolerations: &tolerations list:builtin:core.v1.Toleration
    # Its default holds placeholders where Kubernetes wants lists.
    affinity: any
    env: any
    image: &image {pullPolicy: scalar, repository: scalar, tag: scalar}
    resources: &resources builtin:core.v1.ResourceRequirements
    runtimeClassName: scalar
    securityContext: any
    updateStrategy: any
    volumeMounts: any
    volumes: any
  draDriver: {<<: *daemon, deviceHealthMonitoring: {enabled: switch}, livenessProbe: any}
  scheduler:
    <<: *pod
    affinity: builtin:core.v1.Affinity
    customScheduler:
      affinity: builtin:core.v1.Affinity
      enabled: switch
      extraArgs: any
      fullnameOverride: scalar
      image: *image
      livenessProbe: any
      nameOverride: scalar
      namespaceOverride: scalar
      nodeSelector: map:string
      readinessProbe: any
      replicaCount: scalar
      resources: *resources
      securityContext: any
      selectorLabelsOverride: any
      serviceAccount: *account
      tolerations: *tolerations
    defaultScheduler: {enabled: switch, nodeSelector: 'map:string', tolerations: *tolerations}
    env: any
    image: *image
    replicaCount: scalar
    resources: *resources
    securityContext: any
    strategy: any
  npd:
    <<: *pod
    config: {kernelMonitor: scalar, name: scalar}
    nodeProblemDetector:
      clusterRole: {create: switch}
      image: {<<: *image, command: any}
      resources: *resources
      securityContext: any
    nodeRecovery: {counters: any, enabled: scalar, extraEnvs: any, image: *image, resources: *resources, startupDelaySeconds: scalar}
    runtimeClassName: scalar
    updateStrategy: any
  ultraserverOperator: {<<: *pod, affinity: any, healthPort: scalar, image: *image, leaderElect: scalar, metricsPort: scalar,
    resources: *resources, verbosity: scalar}
  observer: {daemon: any, enabled: switch, image: *image, monitoring: any, namespace: {create: switch}, otel: any,
    otelDaemonCollector: any}
noEffect: {}
