name: neuron
pool: {instanceType: inf2.xlarge}
comments:
  instanceType: It settles the devices and cores of each node.
settingOptions:
  - "scheduler: true  # for pods that take several of a node's devices, but not all"
labels: [neuron.amazonaws.com/*]
dropped: [aws.amazon.com/neurondevice]
