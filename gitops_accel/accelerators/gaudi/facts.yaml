title: Intel Gaudi
signs: [habana]
sources:
  - HabanaAI/habanalabs-k8s-device-plugin 6b77f8c (README.md, habana-k8s-device-plugin.yaml, server.go)
  - redhat-openshift-ecosystem/certified-operators 3b7b563a8, operators/habana-ai-operator (the CRD, its samples and images)
  - HabanaAI/gaudi-feature-discovery 7235357, collector/collector.go
  - docs.habana.ai, Intel Gaudi Base Operator for Kubernetes (the chart's address, version and namespace)
unconfirmed:
  - The operator's chart was not read, so its values and images are unknown.
  - Which taints the operator's pods tolerate, and the values of the labels that it writes.
  - What the plugin needs of its host is known from release 1.16; the default image is newer.
resources:
  - {name: &gaudi habana.ai/gaudi, owner: the Gaudi device plugin}
mistakenResources:
  habana.ai/hpu: *gaudi
  habana.ai/gpu: *gaudi
  habana.ai/gaudi2: *gaudi
  habana.ai/gaudi3: *gaudi
  habana.com/gaudi: *gaudi
  intel.com/gaudi: *gaudi
  intel.com/hpu: *gaudi
nodeLabels: [habana.ai/device.count, habana.ai/device.family, habana.ai/device.name, habana.ai/device.type,
  habana.ai/device.id, habana.ai/product.name, habana.ai/driver.version, habana.ai/fw.version]
resource: *gaudi
# HabanaAI/habanalabs-k8s-device-plugin
agents: [{image: docker-k8s-device-plugin, serves: [habana.ai], claims: Gaudi cards, accelerator: gaudi}]

# What `diff` says of a new version.
changes:
  source: redhat-openshift-ecosystem/certified-operators 3b7b563a8, operators/habana-ai-operator/1.23.0-695 (no upgrade policy)
  effects:
    - key: version
      withImage: gaudi-driver-installer
      restartsDriver: true
      evictsPods: null
      text: this is also the driver's version, and a ClusterPolicy has no upgrade policy, so drain the nodes first
    - key: version
      of: Gaudi software
      text: the device plugin's pods are replaced, a node at a time; bring the hosts' driver to this release yourself
    - key: version
      unknown: true
      text: the chart was not read, and its operator manages the driver, so drain the nodes first
  crds: the chart was not read, so whether it upgrades them is not known
