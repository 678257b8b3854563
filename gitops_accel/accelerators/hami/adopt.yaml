charts:
  # The defaults: Project-HAMi/HAMi v2.10.0, charts/hami/values.yaml
  hami: {defaults: {devicePlugin.deviceSplitCount: 10, scheduler.admissionWebhook.enabled: true}}
pool: {model: Tesla-T4, devices: 1}
