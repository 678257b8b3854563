# Where pull secrets, a proxy and a CA bundle go. pipeline/compiling/site.py names the forms.
# aws-neuron/neuron-helm-charts, commit ff0d607d9c, charts/neuron-helm-chart/values.yaml.
# Its `env` lists have defaults that ours would replace.
neuron-helm-chart:
  imagePullSecrets:
    imagePullSecrets: [devicePlugin.imagePullSecrets, scheduler.imagePullSecrets, npd.imagePullSecrets,
      draDriver.imagePullSecrets, ultraserverOperator.imagePullSecrets]
  namespaces:
    - {key: devicePlugin.namespaceOverride, default: kube-system}
    - {key: scheduler.namespaceOverride, default: kube-system, switch: scheduler.enabled}
    - {key: npd.namespaceOverride, default: neuron-healthcheck-system, switch: npd.enabled}
    - {key: draDriver.namespaceOverride, default: neuron-dra-driver, switch: draDriver.enabled}
    - {key: ultraserverOperator.namespaceOverride, default: neuron-dra-driver, switch: ultraserverOperator.enabled}
