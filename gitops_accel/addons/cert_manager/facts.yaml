title: cert-manager
signs: [gpu-operator-charts, intel-device-plugins-operator]
sources:
  - cert-manager/cert-manager v1.16.5 to v1.21.1, deploy/charts/cert-manager
  - cert-manager/cert-manager v1.16.5 to v1.21.1, make/cluster.sh (the Kubernetes versions that each is tested on)
  - cert-manager/website pull request 2007 (the Kubernetes versions of 1.18 to 1.20)
unconfirmed:
  - Only v1.21.1 was rendered, from its source tag and not from the published archive.

# The charts that render its Certificates, each with the switch that does away with them.
# ROCm/gpu-operator v1.5.1, helm-charts-k8s/charts/kmm; intel/helm-charts 110e39e, charts/device-plugin-operator
neededBy:
  gpu-operator-charts: kmm.enabled
  intel-device-plugins-operator: null

# What `diff` says of a new version.
changes:
  source: cert-manager/cert-manager v1.21.1, deploy/charts/cert-manager/templates
  effects:
    - key: version
      text: >-
        its Deployments are replaced, and Certificates and Issuers cannot be changed while its webhook is down;
        move one minor version at a time
