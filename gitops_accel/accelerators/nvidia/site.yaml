# Where pull secrets, a proxy and a CA bundle go. pipeline/compiling/site.py names the forms.
# NVIDIA/gpu-operator v26.7.0, deployments/gpu-operator: templates/{operator,clusterpolicy,nvidiadriver}.yaml.
# Of the pods that the operator makes, the proxy and the bundle go to the driver's, which download packages. The others'
# `env` lists have defaults in older charts, which ours would replace.
gpu-operator:
  imagePullSecrets:
    names: [operator.imagePullSecrets, validator.imagePullSecrets, driver.imagePullSecrets, toolkit.imagePullSecrets,
      devicePlugin.imagePullSecrets, dcgm.imagePullSecrets, dcgmExporter.imagePullSecrets, gfd.imagePullSecrets,
      migManager.imagePullSecrets, nodeStatusExporter.imagePullSecrets, gds.imagePullSecrets, gdrcopy.imagePullSecrets,
      vgpuManager.imagePullSecrets, vgpuDeviceManager.imagePullSecrets, vfioManager.imagePullSecrets,
      sandboxDevicePlugin.imagePullSecrets, kataSandboxDevicePlugin.imagePullSecrets, ccManager.imagePullSecrets,
      draDriver.imagePullSecrets]
    imagePullSecrets: [node-feature-discovery.imagePullSecrets]
  proxy:
    env: [operator.env, driver.env, gds.env, gdrcopy.env, node-feature-discovery.master.extraEnvs,
      node-feature-discovery.worker.extraEnvs, node-feature-discovery.gc.extraEnvs]
  caBundle: {name: [driver.certConfig.name]}
  misses: {caBundle: all but the driver}
# NVIDIA/k8s-device-plugin v0.20.0, deployments/helm/nvidia-device-plugin/values.yaml.
nvidia-device-plugin:
  imagePullSecrets: {imagePullSecrets: [imagePullSecrets, nfd.imagePullSecrets]}
  # templates/daemonset-*.yml: with a config, a sidecar comes first.
  containers:
    - {target: {kind: DaemonSet, name: (.*-)?nvidia-device-plugin}, container: nvidia-device-plugin-ctr}
    - {target: {kind: DaemonSet, name: .*-gpu-feature-discovery}, container: gpu-feature-discovery-ctr}
    - {target: {kind: DaemonSet, name: .*-mps-control-daemon}, container: mps-control-daemon-ctr}
# kubernetes-sigs/dra-driver-nvidia-gpu v0.4.1, deployments/helm/dra-driver-nvidia-gpu/values.yaml.
dra-driver-nvidia-gpu:
  imagePullSecrets: {imagePullSecrets: [imagePullSecrets]}
  proxy:
    env: [controller.containers.computeDomain.env, kubeletPlugin.containers.computeDomains.env,
      kubeletPlugin.containers.gpus.env]
  # templates/kubeletplugin.yaml.
  containers:
    - {target: {kind: DaemonSet, name: .*-kubelet-plugin}, container: gpus, onlyWith: resources.gpus.enabled}
