# Where pull secrets, a proxy and a CA bundle go. pipeline/compiling/site.py names the forms.
# Project-HAMi/HAMi v2.10.0, charts/hami: values.yaml and templates/device-plugin/daemonsetnvidia.yaml.
hami:
  imagePullSecrets: {names: [global.imagePullSecrets]}
  proxy: {env: [devicePlugin.extraEnvs, devicePlugin.monitor.extraEnvs]}
  # v2.7.0 has no extraEnvs.
  since: {proxy: [2, 8]}
  misses: {proxy: the scheduler}
  # That template, and templates/scheduler/deployment.yaml.
  containers:
    - {target: {kind: DaemonSet, labelSelector: app.kubernetes.io/component=hami-device-plugin}, container: vgpu-monitor}
    - target: {kind: Deployment, labelSelector: app.kubernetes.io/component=hami-scheduler}
      container: vgpu-scheduler-extender
