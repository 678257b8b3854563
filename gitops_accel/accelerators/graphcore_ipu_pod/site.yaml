# Where pull secrets, a proxy and a CA bundle go. pipeline/site.py names the forms.
# graphcore/helm-charts, ipu-operator 1.2.0, values.yaml.
ipu-operator:
  imagePullSecrets: {imagePullSecrets: [global.imagePullSecrets]}
