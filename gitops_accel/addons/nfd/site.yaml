# Where pull secrets, a proxy and a CA bundle go. pipeline/compiling/site.py names the forms.
# kubernetes-sigs/node-feature-discovery v0.19.0, deployment/helm/node-feature-discovery/values.yaml.
node-feature-discovery:
  imagePullSecrets: {imagePullSecrets: [imagePullSecrets]}
  proxy: {env: [master.extraEnvs, worker.extraEnvs, gc.extraEnvs, topologyUpdater.extraEnvs]}
  # v0.16.4 has no extraEnvs.
  since: {proxy: [0, 17]}
