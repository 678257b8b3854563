title: HAMi
sources:
  - "Chart, values and images: Project-HAMi/HAMi v2.10.0, charts/hami"
  - "Webhook: the same, pkg/scheduler/webhook.go, at v2.9.0 and v2.10.0"
  - "Requests, fit and annotations: the same, pkg/device/nvidia/device.go and pkg/util/types.go"
  - "What a node registers, and a container's limit: the same, pkg/device-plugin/nvidiadevice/nvinternal/plugin"
unconfirmed:
  - That chart 2.10.0 is published as it is in Git.
  - The memory of a card whose pool gives no gpuMemoryMiB. It shifts with the driver and with ECC.
resources:
  - {name: nvidia.com/gpumem, owner: HAMi, left_to: hami-scheduler}
  - {name: nvidia.com/gpumem-percentage, owner: HAMi, left_to: hami-scheduler}
  - {name: nvidia.com/gpucores, owner: HAMi, left_to: hami-scheduler}
  - {name: nvidia.com/priority, owner: HAMi, left_to: hami-scheduler}
  - {name: amd.com/gpumem, owner: HAMi, left_to: hami-scheduler}
  - {name: amd.com/gpucores, owner: HAMi, left_to: hami-scheduler}
  - {name: hygon.com/dcumem, pattern: 'hygon\.com/dcu(mem|cores)', owner: HAMi, left_to: hami-scheduler}
  - {name: metax-tech.com/vmemory, pattern: 'metax-tech\.com/v(memory|core)', owner: HAMi, left_to: hami-scheduler}
  - {name: enflame.com/gcu-memory, pattern: 'enflame\.com/gcu-(memory|core)', owner: HAMi, left_to: hami-scheduler}
mistakenResources:
  nvidia.com/gpumemory: nvidia.com/gpumem
  nvidia.com/gpumem-percent: nvidia.com/gpumem-percentage
  hami.io/gpumem: nvidia.com/gpumem
  hami.io/gpucores: nvidia.com/gpucores
# The node annotation in which the device plugin lists its GPUs.
register: hami.io/node-nvidia-register
# By the chart's value that renames each.
names:
  resourceName: nvidia.com/gpu
  resourceMem: nvidia.com/gpumem
  resourceMemPercentage: nvidia.com/gpumem-percentage
  resourceCores: nvidia.com/gpucores
scheduler: hami-scheduler
nodeLabel: {gpu: "on"}
# On a pod or its namespace, with the value "ignore".
webhookLabel: hami.io/webhook
# Before this release the webhook passes over a privileged container; from it on, it denies the pod.
deniesPrivilegedSince: "2.10"
splitCount: 10
# The pod annotations that its scheduler reads, each with its values where those are fixed.
annotations:
  hami.io/node-scheduler-policy: [binpack, spread]
  hami.io/gpu-scheduler-policy: [binpack, spread, topology-aware, mutex, numa]
  hami.io/device-scoring-weights: []
  nvidia.com/use-gputype: []
  nvidia.com/nouse-gputype: []
  nvidia.com/use-gpuuuid: []
  nvidia.com/nouse-gpuuuid: []
  nvidia.com/numa-bind: []
  nvidia.com/vgpu-mode: [hami-core, mig, mps]
# With the chart's defaults, the webhook takes every pod that asks for one of these.
captured:
  [nvidia.com/gpu, amd.com/gpu, aws.amazon.com/neuron, aws.amazon.com/neuroncore, cambricon.com/vmlu, hygon.com/dcunum,
   metax-tech.com/gpu, metax-tech.com/sgpu, mthreads.com/vgpu, enflame.com/gcu, kunlunxin.com/xpu, vastaitech.com/va,
   birentech.com/gpu]
agents: [{image: projecthami/hami, serves: [hami.io], claims: NVIDIA GPUs, accelerator: hami}]
sidecarCommands: [vGPUmonitor]

# What `diff` says of a new version.
changes:
  source: Project-HAMi/HAMi v2.10.0, charts/hami, docker/vgpu-init.sh and docs/general-technical-review.md
  effects:
    - key: version
      text: >-
        the scheduler is replaced, and the device plugin a node at a time; it overwrites the host's libvgpu.so, which
        running pods have loaded. HAMi expects those to keep running from 2.5 on
