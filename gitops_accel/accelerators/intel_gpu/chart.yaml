# Sources are in facts.yaml.
repository: https://intel.github.io/helm-charts/
name: intel-device-plugins-operator
namespace: intel-device-plugins
# `oldestImage` is the oldest plugin that the release's webhook accepts.
releases:
  - {version: 0.36.0, first: "1.36", last: "1.36", oldestImage: 0.36.0}
  - {version: 0.35.0, first: "1.35", last: "1.35", oldestImage: 0.35.0}
  - {version: 0.34.1, first: "1.33", last: "1.34", oldestImage: 0.34.0}
  - {version: 0.32.1, first: "1.32", last: "1.32", oldestImage: 0.32.1}
  - {version: 0.31.1, first: "1.31", last: "1.31", oldestImage: 0.31.1}
  - {version: 0.30.0, first: "1.30", last: "1.30", oldestImage: 0.30.0}
# The first line that has each.
since:
  severalPlugins: "0.29"
  xe: "0.30"
  # With it, the chart takes tolerations and drops its kube-rbac-proxy.
  operatorTolerations: "0.32"
  npu: "0.34"
  # Before it, the webhook compares the policy with "none" when sharedDevNum is 1, and only then.
  lenientPolicy: "0.35"
fieldsSince: {tolerations: "0.30", allowIDs: "0.34", denyIDs: "0.34", bypathMode: "0.35", monitoringMode: "0.36"}
hub: intel
operatorImage: intel-deviceplugin-operator
pluginImage: intel-gpu-plugin
# That of chart 0.31.1. Older charts name a copy under gcr.io/kubebuilder.
proxyImage: {hub: quay.io, hubRepo: brancz, tag: v0.18.1}
deployment: inteldeviceplugins-controller-manager
devices: [dlb, dsa, fpga, gpu, iaa, npu, qat, sgx]
otherCrds: [acceleratorfunctions.fpga.intel.com, fpgaregions.fpga.intel.com]
clusterKinds:
  - apiextensions.k8s.io/CustomResourceDefinition
  - rbac.authorization.k8s.io/ClusterRole
  - rbac.authorization.k8s.io/ClusterRoleBinding
  - admissionregistration.k8s.io/MutatingWebhookConfiguration
  - admissionregistration.k8s.io/ValidatingWebhookConfiguration
# Intel's PCI vendor, and the classes of its GPUs.
pci: {vendor: ["8086"], class: ["0300", "0380"]}
test:
  image: busybox:1.36.1
  command:
    - sh
    - -ec
    - for node in /dev/dri/renderD*; do ls -l "$node"; test -c "$node"; head -c 0 "$node"; done
