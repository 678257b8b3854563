title: Node Feature Discovery
sources:
  - kubernetes-sigs/node-feature-discovery v0.19.0, deployment/helm/node-feature-discovery and docs/reference/versions.md
unconfirmed:
  - The chart was rendered from its source tag, not from the published archive.
