# Kind: {API version: [first, last] release that serves it}. From the CRDs under manifests/bases in fluxcd/flux2.
served:
  GitRepository: &early {v1beta1: [null, "2.6"], v1beta2: [null, "2.7"], v1: ["2.0", null]}
  Kustomization: *early
  HelmRepository: {v1beta1: [null, "2.6"], v1beta2: [null, "2.7"], v1: ["2.3", null]}
  OCIRepository: {v1beta2: [null, "2.7"], v1: ["2.6", null]}
  HelmRelease: {v2beta1: [null, "2.6"], v2beta2: ["2.2", "2.7"], v2: ["2.3", null]}
# The last release whose CRDs were read.
newest: "2.9"
# Fields of `spec`, besides those in delivery/facts.yaml.
since:
  HelmRelease.chartRef: "2.3"
  Kustomization.deletionPolicy: "2.5"
