# Where pull secrets, a proxy and a CA bundle go. pipeline/compiling/site.py names the forms.
# volcano-sh/volcano v1.15.0, installer/helm/chart/volcano/values.yaml.
volcano:
  imagePullSecrets: {firstName: [basic.image_pull_secret]}
