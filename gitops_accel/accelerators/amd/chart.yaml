# Sources are in facts.yaml.
repository: https://rocm.github.io/gpu-operator
name: gpu-operator-charts
namespace: kube-amd-gpu
# `first` is the chart's kubeVersion.
releases:
  - {version: v1.5.1, first: "1.29"}
# The first lines with `crds.defaultCR`, and with `kmm.watch` and `remediation`.
defaultConfigSince: "1.4"
generatedSince: "1.5"
newerValues: [kmm.watch, remediation]
crds: [deviceconfigs.amd.com, remediationworkflowstatuses.amd.com]
kmmCrds: [modules.kmm.sigs.x-k8s.io, nodemodulesconfigs.kmm.sigs.x-k8s.io]
clusterKinds:
  - apiextensions.k8s.io/CustomResourceDefinition
  - rbac.authorization.k8s.io/ClusterRole
  - rbac.authorization.k8s.io/ClusterRoleBinding
  - admissionregistration.k8s.io/ValidatingWebhookConfiguration
  - nfd.k8s-sigs.io/NodeFeatureRule
  - resource.k8s.io/DeviceClass
# The controllers' own tolerations. Helm replaces a list, so ours repeat these.
controlPlane:
  - {key: node-role.kubernetes.io/master, operator: Equal, value: "", effect: NoSchedule}
  - {key: node-role.kubernetes.io/control-plane, operator: Equal, value: "", effect: NoSchedule}
# The taint that empties a node while it is partitioned.
partitioningTaint: amd-dcm=up:NoExecute
# Stopped on the host meanwhile, as they hold the GPUs open.
hostServices: [amd-metrics-exporter, gpuagent]
operatorImage: docker.io/rocm/amd-gpu-operator
# These run only where the spec keeps the chart's own.
nfdImage: {repository: registry.k8s.io/nfd/node-feature-discovery, tag: v0.18.3}
remediationImage: quay.io/argoproj/workflow-controller:v4.0.3
# Kernel Module Management (KMM) builds and loads the driver.
kmm:
  tag: latest
  controllers:
    kmm.controller.manager: docker.io/rocm/kernel-module-management-operator
    kmm.webhookServer.webhookServer: docker.io/rocm/kernel-module-management-webhook-server
  helpers:
    kmm.controller.manager.env.relatedImageBuild: gcr.io/kaniko-project/executor:v1.23.2
    kmm.controller.manager.env.relatedImageSign: docker.io/rocm/kernel-module-management-signimage:latest
    kmm.controller.manager.env.relatedImageWorker: docker.io/rocm/kernel-module-management-worker:latest
images:
  init: docker.io/library/busybox:1.36
  plugin: docker.io/rocm/k8s-device-plugin:1.31.0.9
  labeller: docker.io/rocm/k8s-device-plugin:labeller-1.31.0.9
  test: docker.io/rocm/rocm-terminal:latest
  # These two take the operator's version as their tag.
  exporter: docker.io/rocm/device-metrics-exporter
  configManager: docker.io/rocm/device-config-manager
# Where a DeviceConfig names an image that its nodes pull.
imageFields:
  - spec.commonConfig.initContainerImage
  - spec.commonConfig.utilsContainer.image
  - spec.devicePlugin.devicePluginImage
  - spec.devicePlugin.nodeLabellerImage
  - spec.metricsExporter.image
  - spec.metricsExporter.rbacConfig.image
  - spec.configManager.image
  - spec.testRunner.image
  - spec.draDriver.image
driverVersion: 30.20.1
placeholderDriverImage: docker.io/myUserName/driverImage
pluginArguments:
  resource_naming_strategy: [single, mixed]
  driver_type: [container, vf-passthrough, pf-passthrough]

# Partitions per GPU. CPX makes one of each compute die.
computeModes: {spx: 1, dpx: 2, tpx: 3, qpx: 4}
# `id` is the PCI device, from templates/gpu-nfd-default-rule.yaml. `dies: 0` marks a card without partitions.
models:
  MI100: {dies: 0}
  MI210: {id: 740f, dies: 0}
  MI250: {dies: 0}
  MI250X: {dies: 0}
  MI300A: {id: 74a0, dies: 6}
  MI300X: {id: 74a1, dies: 8}
  MI300X-HF: {id: 74a9}
  MI308X: {id: 74a2}
  MI325X: {id: 74a5, dies: 8}
  MI350X: {id: 75a0, dies: 8}
  MI355X: {id: 75a3, dies: 8}
