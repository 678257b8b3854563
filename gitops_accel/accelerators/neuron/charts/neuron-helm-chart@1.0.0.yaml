versions: [1.0.0]
publishers: [public.ecr.aws/neuron, aws-neuron]
source: aws-neuron/neuron-helm-charts, commit 8172e5e, charts/neuron-helm-chart
keys:
  devicePlugin:
    fullnameOverride: scalar
    image: {pullPolicy: scalar, repository: scalar, tag: scalar}
    imagePullSecrets: any
    nameOverride: scalar
    namespaceOverride: scalar
    nodeSelector: map:string
    podAnnotations: any
    podSecurityContext: any
    priorityClassName: scalar
    runtimeClassName: scalar
    securityContext: any
    selectorLabelsOverride: any
    serviceAccount: {annotations: any, create: switch, name: any}
    tolerations: list:builtin:core.v1.Toleration
    updateStrategy: any
  neuronInstances: list:string
  npd:
    config: {name: scalar}
    enabled: switch
    fullnameOverride: scalar
    imagePullSecrets: any
    nameOverride: scalar
    namespaceOverride: scalar
    nodeProblemDetector:
      clusterRole: {create: switch}
      image: {pullPolicy: scalar, repository: scalar, tag: scalar}
      resources:
        limits: {cpu: scalar, memory: scalar}
        requests: {cpu: scalar, memory: scalar}
      securityContext: any
    nodeRecovery:
      enabled: scalar
      image: {pullPolicy: scalar, repository: scalar, tag: scalar}
      resources:
        limits: {cpu: scalar, memory: scalar}
        requests: {cpu: scalar, memory: scalar}
    nodeSelector: map:string
    podAnnotations: any
    podSecurityContext: any
    priorityClassName: scalar
    runtimeClassName: scalar
    securityContext: any
    selectorLabelsOverride: any
    serviceAccount: {annotations: any, create: switch, name: any}
    tolerations: list:builtin:core.v1.Toleration
    updateStrategy: any
  scheduler:
    customScheduler:
      affinity: builtin:core.v1.Affinity
      enabled: switch
      fullnameOverride: scalar
      image: {repository: scalar, tag: scalar}
      livenessProbe: any
      nameOverride: scalar
      namespaceOverride: scalar
      nodeSelector: map:string
      readinessProbe: any
      replicaCount: scalar
      resources: builtin:core.v1.ResourceRequirements
      securityContext: any
      selectorLabelsOverride: any
      serviceAccount: {annotations: any, create: switch, name: any}
      tolerations: list:builtin:core.v1.Toleration
    defaultScheduler: {enabled: switch}
    enabled: switch
    fullnameOverride: scalar
    image: {repository: scalar, tag: scalar}
    imagePullSecrets: any
    nameOverride: scalar
    namespaceOverride: scalar
    nodeSelector: map:string
    podAnnotations: any
    podSecurityContext: any
    priorityClassName: scalar
    replicaCount: scalar
    selectorLabelsOverride: any
    serviceAccount: {annotations: any, create: switch, name: any}
    strategy: any
    tolerations: list:builtin:core.v1.Toleration
noEffect:
  scheduler.image.pullPolicy: {default: IfNotPresent}
  scheduler.securityContext:
    default: {}
  scheduler.affinity:
    default: {}
  scheduler.customScheduler.image.pullPolicy: {default: IfNotPresent}
  npd.volumes:
    default:
    - name: log-volume
      hostPath: {path: /var/log, type: DirectoryOrCreate}
    - name: dshm
      emptyDir: {medium: Memory, sizeLimit: 50Gi}
  npd.volumeMounts:
    default:
    - {name: log-volume, mountPath: /var/log}
    - {name: dshm, mountPath: /dev/shm}
