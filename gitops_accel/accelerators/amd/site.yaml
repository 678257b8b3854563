# Where pull secrets, a proxy and a CA bundle go. pipeline/compiling/site.py names the forms.
# ROCm/gpu-operator v1.5.1, helm-charts-k8s: values.yaml, charts/kmm/templates/deployment.yaml and the DeviceConfig CRD.
# `since` is from the chart at v1.4.0, v1.4.1 and v1.5.0.
gpu-operator-charts:
  imagePullSecrets: {imagePullSecrets: [global.imagePullSecrets]}
  proxy: {variables: [global.proxy.env]}
  onlyWith: {proxy: kmm.enabled}
  since: {imagePullSecrets: [1, 5], proxy: [1, 4]}
  misses: {proxy: the operator}
amd.com/DeviceConfig:
  imagePullSecrets: {imagePullSecrets: [spec.commonConfig.imageRegistrySecrets]}
