# Where pull secrets, a proxy and a CA bundle go. pipeline/site.py names the forms.
# cert-manager/cert-manager v1.21.1, deploy/charts/cert-manager/values.yaml.
# The proxy and the bundle go to the controller, which calls issuers.
cert-manager:
  imagePullSecrets: {imagePullSecrets: [global.imagePullSecrets]}
  proxy: {env: [extraEnv]}
  caBundle: {env: [extraEnv], volumes: [volumes], volumeMounts: [volumeMounts]}
