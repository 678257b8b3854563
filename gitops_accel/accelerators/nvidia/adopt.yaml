charts:
  # The defaults: NVIDIA/gpu-operator v26.7.0, deployments/gpu-operator/values.yaml
  gpu-operator: {defaults: {driver.enabled: true, mig.strategy: single}}
  nvidia-device-plugin: {settings: {mode: devicePlugin}}
  dra-driver-nvidia-gpu: {settings: {mode: draDriver}}
pool: {devices: 1}
