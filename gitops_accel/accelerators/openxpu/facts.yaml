title: OpenXPU
signs: [xpu]
sources:
  - OpenXPU's installation guide
  - xpucube/xpu-device-plugin, commit f849f17, device-plugin-ds.yaml, device-plugin-rbac.yaml and pkg/gpu/nvidia/
  - xpucube/xpu-scheduler-extender, commit 4e509ad, config/ and pkg/
  - Ray-xpucube/xpu-device-plugin, commit cc2833f, and Ray-xpucube/xpu-scheduler-extender, commit 6fc0e20 (the yoyoworks.com names)
  - openxpu/hivedscheduler, commit b6210bb, pkg/common/utils.go (several GPUs in one variable)
unconfirmed:
  - Whether the images can still be pulled, and whether they match the source that was read.
  - Whether the plugin and the extender, built on Kubernetes 1.11's types, work on recent Kubernetes or with containerd.
  - Whether the host runtime takes a slice of memory only, or one of 0.
  - Whether 127.0.0.1 reaches a node port under every kube-proxy mode.
  - Whether workloads must be privileged, as the vendor's sample is.
resources:
  - {name: yoyoworks.com/xpu-shares, owner: OpenXPU's device plugin with the yoyoworks.com names, family: xpu-shares}
  - {name: openxpu.com/xpu-shares, owner: OpenXPU's device plugin with the openxpu.com names, family: xpu-shares}
  - {name: yoyoworks.com/xpu-counts, owner: OpenXPU's device plugin with the yoyoworks.com names, family: xpu-counts}
  - {name: openxpu.com/xpu-counts, owner: OpenXPU's device plugin with the openxpu.com names, family: xpu-counts}
mistakenResources:
  yoyoworks.com/xpu: yoyoworks.com/xpu-shares
  yoyoworks.com/gpu: yoyoworks.com/xpu-shares
  yoyoworks.com/xpu-core: yoyoworks.com/xpu-shares
  yoyoworks.com/xpu-mem: yoyoworks.com/xpu-shares
  yoyoworks.com/xpu-memory: yoyoworks.com/xpu-shares
  openxpu.com/xpu: openxpu.com/xpu-shares
  openxpu.com/gpu: openxpu.com/xpu-shares
  openxpu.com/xpu-core: openxpu.com/xpu-shares
  openxpu.com/xpu-mem: openxpu.com/xpu-shares
  openxpu.com/xpu-memory: openxpu.com/xpu-shares
# Not `xpu` itself: gpu, npu and tpu are one letter away from it, and all are real labels.
nodeLabels: [xpu.disable.isolation]
poolLabels: [xpu]

# By the domain of their resources. The first is the default.
nameSets:
  yoyoworks.com:
    registry: registry.cn-beijing.aliyuncs.com/yoyoworks
    tag: v2.0.21
    slice_variable: YOYO_XPU_SHARES
    prefix: YOYOWORKS_XPU_SHARES
  openxpu.com:
    registry: docker.io/openxpu
    tag: v2.0.23
    slice_variable: OPENXPU_XPU_SHARES
    prefix: OPENXPU_XPU_SHARES
# After the prefix, in the annotations and variables that the extender and the plugin write.
writtenSuffixes: [_INDEX, _POD, _TOTAL, _ALLOCATED, _FILTER_STAMP]
shareMiB: 1000
nodeLabel: {xpu: "true"}
# Written by NFD and NVIDIA's operator, even on a node that opts out of the operands.
foreignLabels: [feature.node.kubernetes.io/*, nvidia.com/gpu.present, nvidia.com/gpu.deploy.*]
extender:
  path: /xpu-schd-ext
  verbs: {filterVerb: filter, bindVerb: bind}
  port: 12345
  portIfUnset: 39999
  nodePort: 32766
# Pod fields that Kubernetes 1.11's types lack.
newerPodFields:
  - runtimeClassName
  - topologySpreadConstraints
  - securityContext.seccompProfile
  - containers[].securityContext.seccompProfile
  - containers[].startupProbe
# From EWC's GPU guide. An old CUDA release, so that old drivers run it too.
testImage: nvcr.io/nvidia/k8s/cuda-sample:vectoradd-cuda10.2
# xpucube/xpu-device-plugin
agents: [{image: xpu-device-plugin, serves: [yoyoworks.com, openxpu.com], claims: NVIDIA GPUs, accelerator: openxpu}]

# What `diff` says of a new version.
changes:
  source: this folder's templates; the programs' source was not read
  effects:
    - manifests: true
      evictsPods: null
      text: >-
        its pods are replaced, the device plugin's a node at a time; the driver and the XPU packages are the host's
