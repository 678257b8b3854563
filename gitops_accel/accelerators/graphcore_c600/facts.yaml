title: Graphcore C600
signs: [ipujob]
sources:
  - Graphcore, Kubernetes IPU Device Plugin User Guide, chapter 4 (the resource name)
  - github.com/graphcore/poptorch (ipuHardwareIsAvailable)
  - github.com/EPCCed/eidf-docs, commit 1f52912, docs/services/graphcore (the test image's tag)
unconfirmed:
  - The device plugin's image is not published, so the spec must give it.
  - The plugin's mounts, privileges and namespace are our own choice.
  - The Kubernetes and driver versions that the plugin supports are unknown.
resources:
  - {name: &ipu c600.graphcore.ai/ipu, owner: Graphcore's IPU device plugin}
mistakenResources:
  graphcore.ai/ipu: *ipu
  graphcore.ai/ipus: *ipu
  graphcore.ai/c600: *ipu
  graphcore.com/ipu: *ipu
  c600.graphcore.com/ipu: *ipu
  ipu.graphcore.ai/c600: *ipu
resource: *ipu
namespace: ipu-device-plugin
mounts:
  - {hostPath: /var/lib/kubelet/device-plugins}
  - {hostPath: /dev}
  - {hostPath: /sys, readOnly: true}
test:
  image: graphcore/pytorch:3.3.0
  command:
    - python3
    - -c
    - import sys, poptorch; print('IPU found') if poptorch.ipuHardwareIsAvailable() else sys.exit('no IPU found')

# What `diff` says of a new version.
changes:
  source: this folder's DaemonSet
  effects:
    - manifests: true
      text: the device plugin's pods are replaced, a node at a time; the driver is the host's
