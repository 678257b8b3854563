# Where pull secrets, a proxy and a CA bundle go. pipeline/site.py names the forms.
# NVIDIA/gpu-operator v26.7.0, deployments/gpu-operator: templates/{operator,clusterpolicy}.yaml and the NVIDIADriver CRD.
# The proxy and the bundle go to the driver, which downloads packages.
gpu-operator:
  imagePullSecrets:
    names: [operator.imagePullSecrets, validator.imagePullSecrets, driver.imagePullSecrets, toolkit.imagePullSecrets,
      devicePlugin.imagePullSecrets, dcgm.imagePullSecrets, dcgmExporter.imagePullSecrets, gfd.imagePullSecrets,
      migManager.imagePullSecrets, nodeStatusExporter.imagePullSecrets, gds.imagePullSecrets, gdrcopy.imagePullSecrets,
      vgpuManager.imagePullSecrets, vgpuDeviceManager.imagePullSecrets, vfioManager.imagePullSecrets,
      sandboxDevicePlugin.imagePullSecrets, kataSandboxDevicePlugin.imagePullSecrets, ccManager.imagePullSecrets,
      draDriver.imagePullSecrets]
    imagePullSecrets: [node-feature-discovery.imagePullSecrets]
  proxy: {env: [driver.env]}
  caBundle: {name: [driver.certConfig.name]}
nvidia.com/NVIDIADriver:
  imagePullSecrets: {names: [spec.imagePullSecrets, spec.manager.imagePullSecrets]}
  proxy: {env: [spec.env]}
  caBundle: {name: [spec.certConfig.name]}
# NVIDIA/k8s-device-plugin v0.20.0, deployments/helm/nvidia-device-plugin/values.yaml.
nvidia-device-plugin:
  imagePullSecrets: {imagePullSecrets: [imagePullSecrets]}
# kubernetes-sigs/dra-driver-nvidia-gpu v0.4.1, deployments/helm/dra-driver-nvidia-gpu/values.yaml.
dra-driver-nvidia-gpu:
  imagePullSecrets: {imagePullSecrets: [imagePullSecrets]}
  proxy:
    env: [controller.containers.computeDomain.env, kubeletPlugin.containers.computeDomains.env,
      kubeletPlugin.containers.gpus.env]
