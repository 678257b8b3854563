# Where pull secrets, a proxy and a CA bundle go. pipeline/compiling/site.py names the forms.
# kubernetes-sigs/kueue v0.19.2, charts/kueue/values.yaml.
kueue:
  imagePullSecrets: {imagePullSecrets: [controllerManager.imagePullSecrets]}
