# Where pull secrets, a proxy and a CA bundle go. pipeline/compiling/site.py names the forms.
# graphcore/helm-charts, ipu-operator 1.2.0, values.yaml.
ipu-operator:
  imagePullSecrets: {imagePullSecrets: [global.imagePullSecrets]}
  # templates/, the controller's Deployment: kube-rbac-proxy comes first.
  containers:
    - {target: {kind: Deployment, name: .*-controller-manager}, container: manager}
  # A V-IPU Controller sits on the rack's own network.
  direct: [pools.*.controller, pools.*.controller.host]
