# What `verify` looks at to explain a node that lacks its devices. The keys are described in live/agents.py.
source: aws-neuron/neuron-helm-charts 8172e5e, charts/neuron-helm-chart/templates
agents:
  - {name: "neuron-device-plugin*", required: true}
