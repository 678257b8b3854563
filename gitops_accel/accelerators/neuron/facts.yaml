title: AWS Neuron
signs: [neuron]
sources:
  - aws-neuron/aws-neuron-sdk v2.32.0, deploy/eks/helm-chart.rst and deploy/infrastructure/scheduler.rst
  - aws-neuron/neuron-helm-charts, commits ff0d607d9c (values.yaml) and f3bc8abf83 (Chart.yaml, _helpers.tpl)
  - aws/karpenter-provider-aws v1.14.1, website/content/en/preview/reference/instance-types.md
unconfirmed:
  - Chart 1.11.0 was read from git and not rendered, so its key list is inexact.
  - The cores that trn2 advertises, and the figures of trn2.3xlarge and trn3, must be given in the spec.
  - It is unknown when the plugin dropped aws.amazon.com/neurondevice, and whether a pod may request devices and cores.
  - The test image is a Trainium one from the documentation. Its neuron-ls is assumed to work on Inferentia.
resources:
  - {name: &device aws.amazon.com/neuron, owner: the Neuron device plugin, family: neuron-device}
  - {name: &core aws.amazon.com/neuroncore, owner: the Neuron device plugin}
  - {name: &retired aws.amazon.com/neurondevice, owner: older Neuron device plugins, family: neuron-device}
mistakenResources:
  aws.amazon.com/inferentia: *device
  aws.amazon.com/trainium: *device
  amazon.com/neuron: *device
  amazonaws.com/neuron: *device
device: *device
core: *core
retired: *retired
presentLabel: &present neuron.amazonaws.com/present
nodeLabels: [*present]
chartName: neuron-helm-chart
# aws-neuron/aws-neuron-sdk v2.32.0
agents: [{image: neuron-device-plugin, serves: [aws.amazon.com], claims: Neuron devices, accelerator: neuron}]

# What `diff` says of a new version.
changes:
  source: aws-neuron/neuron-helm-charts 8172e5e, charts/neuron-helm-chart (chart 1.0.0; later templates were not read)
  effects:
    - key: version
      text: >-
        the device plugin's pods are replaced by a rolling update, and the driver is the host's; a scheduler extension
        that restarts can leave stale node annotations, as the tree's README says
