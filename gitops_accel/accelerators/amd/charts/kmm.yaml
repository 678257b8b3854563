versions: [v1.0.0]
publishers: [rocm]
source: ROCm/gpu-operator v1.5.1 helm-charts-k8s/charts/kmm
keys:
  controller:
    affinity: builtin:core.v1.Affinity
    manager:
      args: any
      containerSecurityContext: any
      env: {relatedImageBuild: scalar, relatedImageBuildPullSecret: any, relatedImageSign: scalar, relatedImageSignPullSecret: any,
        relatedImageWorker: scalar, relatedImageWorkerPullSecret: any}
      image: {repository: scalar, tag: scalar}
      imagePullPolicy: scalar
      imagePullSecrets: scalar
      resources: builtin:core.v1.ResourceRequirements
      tolerations: any
    nodeSelector: map:string
    replicas: scalar
    serviceAccount: {annotations: any}
  controllerMetricsService: {ports: any, type: scalar}
  fullnameOverride: scalar
  global:
    imagePullSecrets: any
    proxy: {env: any}
  kubernetesClusterDomain: scalar
  managerConfig: {controllerConfigYaml: any}
  nameOverride: scalar
  serviceAccount: {create: any, name: any}
  webhookServer:
    affinity: builtin:core.v1.Affinity
    nodeSelector: map:string
    replicas: scalar
    webhookServer:
      args: any
      containerSecurityContext: any
      image: {repository: scalar, tag: scalar}
      imagePullPolicy: scalar
      imagePullSecrets: scalar
      resources: builtin:core.v1.ResourceRequirements
      tolerations: any
  webhookService: {ports: any, type: scalar}
noEffect: {}
