# Host folders that show what a DaemonSet does, where its image is not among any vendor's `agents`.
folders:
  /device-plugins: device plugin
  /node-feature-discovery/features.d: discovery
# Words in a taint that mark accelerator nodes which advertise nothing yet.
acceleratorWords: '(?i)gpu|accelerat|neuron|gaudi|ascend|(?<![a-z])[nitx]pu(?![a-z])'
# Kinds and variables through which a pod gets devices without requesting them.
kindsWithDevices: [graphcore.ai/IPUJob]
deviceVariables: _VISIBLE_DEVICES
