title: cert-manager
sources:
  - cert-manager/cert-manager v1.16.5 to v1.21.1, deploy/charts/cert-manager
  - cert-manager/cert-manager v1.16.5 to v1.21.1, make/cluster.sh (the Kubernetes versions that each is tested on)
  - cert-manager/website pull request 2007 (the Kubernetes versions of 1.18 to 1.20)
unconfirmed:
  - Charts were rendered from their source tags, not from the published archives.
