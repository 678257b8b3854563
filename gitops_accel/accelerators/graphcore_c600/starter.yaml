name: c600
pool: {devices: 8}
comments:
  devices: C600 cards in each node.
settingOptions:
  - "image: registry.example.com/ipu/device-plugin:1.0.0  # required: Graphcore publishes no image of its plugin"
labels: []
