versions: [0.21.0]
publishers: [rocm]
source: ROCm/k8s-device-plugin amd-gpu-helm-0.21.0 helm/amd-gpu
keys:
  dp:
    image: {repository: scalar, tag: scalar}
    resources: builtin:core.v1.ResourceRequirements
    updateStrategy: any
  fullnameOverride: scalar
  imagePullSecrets: any
  labeller: {enabled: switch}
  lbl:
    image: {repository: scalar, tag: scalar}
    resources: builtin:core.v1.ResourceRequirements
    securityContext: any
    serviceAccount: {annotations: any}
    updateStrategy: any
  nameOverride: scalar
  nfd: {enabled: switch}
  node-feature-discovery: chart:node-feature-discovery
  node_selector: map:string
  node_selector_enabled: switch
  securityContext: any
  serviceAccount: {create: any, name: any}
  tolerations: list:builtin:core.v1.Toleration
subcharts: {node-feature-discovery: 0.19.0}
noEffect: {}
