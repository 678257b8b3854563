# What `verify` looks at to explain a node that lacks its devices. The keys are described in live/agents.py.
source: Project-HAMi/HAMi v2.10.0, charts/hami/templates/device-plugin
agents:
  - {name: "*hami-device-plugin", required: true}
