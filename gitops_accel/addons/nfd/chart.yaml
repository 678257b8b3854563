# Sources are in facts.yaml.
repository: https://kubernetes-sigs.github.io/node-feature-discovery/charts
name: node-feature-discovery
namespace: node-feature-discovery
releases:
  - {version: 0.19.0, first: "1.24"}
image: registry.k8s.io/nfd/node-feature-discovery
crds: [nodefeatures.nfd.k8s-sigs.io, nodefeaturegroups.nfd.k8s-sigs.io, nodefeaturerules.nfd.k8s-sigs.io]
clusterKinds:
  - apiextensions.k8s.io/CustomResourceDefinition
  - rbac.authorization.k8s.io/ClusterRole
  - rbac.authorization.k8s.io/ClusterRoleBinding
# The master's own toleration. Helm replaces a list, so ours repeats it.
controlPlane: {key: node-role.kubernetes.io/control-plane, operator: Equal, value: "", effect: NoSchedule}
# NFD's default classes (source/pci/pci.go) and network cards, labelled by vendor alone. NVIDIA's operator looks for
# `pci-10de.present` and `pci-15b3.present` (NVIDIA/gpu-operator v26.7.0, deployments/gpu-operator/values.yaml).
pci:
  deviceClassWhitelist: ["02", "03", "0b40", "12"]
  deviceLabelFields: [vendor]
# The first tag whose values.yaml has postDeleteCleanup. From 0.16, a post-delete hook strips every node's labels.
cleanupSwitchSince: "0.18"
