# Where pull secrets, a proxy and a CA bundle go. pipeline/compiling/site.py names the forms.
# cert-manager/cert-manager v1.21.1, deploy/charts/cert-manager/values.yaml.
cert-manager:
  imagePullSecrets: {imagePullSecrets: [global.imagePullSecrets]}
  proxy:
    env: &env [extraEnv, webhook.extraEnv, cainjector.extraEnv, startupapicheck.extraEnv]
  caBundle:
    env: *env
    volumes: [volumes, webhook.volumes, cainjector.volumes, startupapicheck.volumes]
    volumeMounts: [volumeMounts, webhook.volumeMounts, cainjector.volumeMounts, startupapicheck.volumeMounts]
