# Where pull secrets, a proxy and a CA bundle go. pipeline/site.py names the forms.
# Project-HAMi/HAMi v2.10.0, charts/hami: values.yaml and templates/device-plugin/daemonsetnvidia.yaml.
hami:
  imagePullSecrets: {names: [global.imagePullSecrets]}
  proxy: {env: [devicePlugin.extraEnvs, devicePlugin.monitor.extraEnvs]}
