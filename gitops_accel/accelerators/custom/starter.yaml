name: devices
pool: {plugins: [device]}
settings:
  plugins:
    device:
      resources: {example.com/device: 1}
      test: {install: false}
comments:
  plugins: From accelerators.custom.plugins.
settingComments:
  plugins: What each advertises on a node. Give one an `image` or a `chart`, or it is taken to be installed already.
labels: []
