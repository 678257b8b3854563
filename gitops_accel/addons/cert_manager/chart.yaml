# Sources are in facts.yaml.
repository: https://charts.jetstack.io
name: cert-manager
namespace: cert-manager
releases:
  - {version: v1.21.1, first: "1.33", last: "1.36"}
  - {version: v1.20.3, first: "1.32", last: "1.35"}
  - {version: v1.19.6, first: "1.31", last: "1.35"}
  - {version: v1.18.6, first: "1.29", last: "1.33"}
  - {version: v1.16.5, first: "1.25", last: "1.31"}
# Before this line, `installCRDs` stands for `crds.enabled`.
crdsKeySince: "1.15"
imageRegistry: quay.io
imageNamespace: jetstack
# `prefix` leads to the part's values. The solver's pods are made on demand, and take no tolerations from the chart.
parts:
  - {name: controller, prefix: ""}
  - {name: webhook, prefix: webhook.}
  - {name: cainjector, prefix: cainjector., optional: true}
  - {name: startupapicheck, prefix: startupapicheck., optional: true}
  - {name: acmesolver, prefix: acmesolver., onDemand: true}
clusterKinds:
  - apiextensions.k8s.io/CustomResourceDefinition
  - rbac.authorization.k8s.io/ClusterRole
  - rbac.authorization.k8s.io/ClusterRoleBinding
  - admissionregistration.k8s.io/MutatingWebhookConfiguration
  - admissionregistration.k8s.io/ValidatingWebhookConfiguration
