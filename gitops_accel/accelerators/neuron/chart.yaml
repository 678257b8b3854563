# Sources are in facts.yaml.
repository: oci://public.ecr.aws/neuron
version: 1.11.0
namespace: kube-system
schedulerName: my-scheduler
# What the extender is called. A pod cannot name it as its scheduler.
extenderNames: [neuron-scheduler, k8s-neuron-scheduler]
kubeScheduler: "1.31"
switches:
  devicePlugin: true
  draDriver: false
  scheduler: false
  scheduler.customScheduler: true
  scheduler.defaultScheduler: false
  ultraserverOperator: false
# Switches with which the pinned version refuses to render. Version 1.0.0 has no such check.
acceptsAll: [1.0.0]
refused:
  - {scheduler: true, draDriver: true}
  - {scheduler: true, devicePlugin: false}
  - {scheduler: true, scheduler.customScheduler: true, scheduler.defaultScheduler: true}
  - {ultraserverOperator: true, draDriver: false}
tolerations:
  - {key: CriticalAddonsOnly, operator: Exists}
  - {key: aws.amazon.com/neuron, operator: Exists, effect: NoSchedule}
  - {key: sagemaker.amazonaws.com/node-health-status, operator: Equal, value: Unschedulable, effect: NoSchedule}
# `part` holds `image.repository` and `image.tag`; the image runs when `switch` is enabled.
images:
  - {part: devicePlugin, switch: devicePlugin, name: public.ecr.aws/neuron/neuron-device-plugin, tag: 2.32.0.0}
  - {part: scheduler, switch: scheduler, name: public.ecr.aws/neuron/neuron-scheduler, tag: 2.32.0.0}
  - {part: scheduler.customScheduler, switch: scheduler, name: public.ecr.aws/eks-distro/kubernetes/kube-scheduler, tag: v1.31.12-eks-1-31-30}
  - {part: npd.nodeProblemDetector, switch: npd, name: registry.k8s.io/node-problem-detector/node-problem-detector, tag: v1.37.0}
  - {part: npd.nodeRecovery, switch: npd, name: public.ecr.aws/neuron/neuron-node-recovery, tag: 1.13.0}
  - {part: draDriver, switch: draDriver, name: public.ecr.aws/neuron/neuron-dra-driver, tag: 1.3.0}
  - {part: ultraserverOperator, switch: ultraserverOperator, name: public.ecr.aws/neuron/neuron-ultraserver-operator, tag: 0.3.0}
  - {part: observer, switch: observer, name: public.ecr.aws/neuron/neuron-observer, tag: 0.2.0}
clusterKinds: [rbac.authorization.k8s.io/ClusterRole, rbac.authorization.k8s.io/ClusterRoleBinding]
test:
  image: public.ecr.aws/neuron/pytorch-training-neuronx:2.9.0-neuronx-py310-sdk2.27.0-ubuntu24.04
  command: [sh, -c, "ls /dev/neuron[0-9]* && neuron-ls"]
