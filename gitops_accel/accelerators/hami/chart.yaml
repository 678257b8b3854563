# Sources are in facts.yaml.
repository: https://project-hami.github.io/HAMi/
version: 2.10.0
namespace: hami-system
oldestKubernetes: "1.23"
# The first chart that splits each image into registry, repository and tag.
oldestChart: "2.7"
# The blocks of values that name HAMi's own image.
ownImage:
  repository: projecthami/hami
  blocks: [scheduler.extender.image, devicePlugin.image, devicePlugin.monitor.image]
# The second is for Kubernetes from `newSince` on.
certificateImages:
  old: {block: scheduler.patch.image, repository: jettech/kube-webhook-certgen, tag: v1.5.2}
  new: {block: scheduler.patch.imageNew, repository: liangjw/kube-webhook-certgen, tag: v1.1.1}
  newSince: "1.22"
mockImage: {block: mockDevicePlugin.image, repository: projecthami/mock-device-plugin, tag: 1.0.1}
clusterKinds:
  - rbac.authorization.k8s.io/ClusterRole
  - rbac.authorization.k8s.io/ClusterRoleBinding
  - admissionregistration.k8s.io/MutatingWebhookConfiguration
  - node.k8s.io/RuntimeClass
test: {image: "ubuntu:22.04", memoryMiB: 1024, cores: 10}
