# What a team's policy needs to know. An accelerator or an addon adds to these lists in a policy.yaml of its own.

# Resources whose amount is memory, cores or shares. These are from the sources in facts.yaml.
measures: [aliyun.com/gpu-mem, tencent.com/vcuda-core, tencent.com/vcuda-memory]
# Variables by which a runtime hands over devices: `name`, the `harmless` values beside the empty one, and the
# `schedulerAnnotations` that it may be read from.
deviceVariables: []
# Paths in a container, and pod annotations, that do the same.
deviceMounts: []
# cncf-tags/container-device-interface, pkg/cdi/annotations.go, as NVIDIA/k8s-device-plugin v0.20.0 vendors it
deviceAnnotations: [cdi.k8s.io/*]
# Device files on the host.
devicePaths: []
# Where a priority class is named, beside the pod's own field: labels, and paths in custom resources.
priorityLabels: []
priorityPaths: []
