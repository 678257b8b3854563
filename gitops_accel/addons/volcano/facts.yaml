title: Volcano
# `tasks` is all that shows a Volcano Job written under batch/v1.
signs: [volcano, tasks]
sources:
  - volcano-sh/volcano v1.15.0, installer/helm/chart/volcano, pkg/scheduler/api and pkg/scheduler/plugins/binpack
  - volcano-sh/volcano v1.6.0 to v1.14.2, installer/helm/chart/volcano (which values each chart reads)
  - volcano-sh/volcano ed72c7c815a9 and v1.12.0, README.md (Kubernetes compatibility)
  - volcano-sh/helm-charts be34e9577603, index.yaml (published versions)
unconfirmed:
  - Charts were rendered from their source tags, not from the published archives.
  - No released Volcano lists Kubernetes 1.36 or 1.37 as compatible.

resources:
  - {name: volcano.sh/gpu-memory, owner: Volcano's GPU sharing device plugin}
  - {name: volcano.sh/gpu-number, owner: Volcano's GPU sharing device plugin}
  - {name: volcano.sh/vgpu-number, owner: Volcano's vGPU device plugin}
  - {name: volcano.sh/vgpu-memory, owner: Volcano's vGPU device plugin, left_to: volcano}
  - {name: volcano.sh/vgpu-memory-percentage, owner: Volcano's vGPU device plugin, left_to: volcano}
  - {name: volcano.sh/vgpu-cores, owner: Volcano's vGPU device plugin, left_to: volcano}
mistakenResources:
  volcano.sh/gpu: volcano.sh/gpu-number
  volcano.sh/gpu-mem: volcano.sh/gpu-memory
  volcano.sh/gpu-cores: volcano.sh/vgpu-cores
  volcano.sh/vgpu-mem: volcano.sh/vgpu-memory
nodeLabels: [volcano.sh/nodegroup-name, volcano.sh/colocation, volcano.sh/oversubscription]

schedulerName: volcano
namespace: volcano-system
queueAnnotation: scheduling.volcano.sh/queue-name
groupAnnotations: [scheduling.volcano.sh/group-name, scheduling.volcano.sh/group-min-member]
# Other schedulers read this one too.
sharedGroupAnnotation: scheduling.k8s.io/group-name
minMemberAnnotation: scheduling.volcano.sh/group-min-member
# Where a job's own spec holds its queue, and the fewest pods that start together.
queuePaths: [spec.queue, spec.jobTemplate.spec.queue, spec.runPolicy.schedulingPolicy.queue]
minimumPaths:
  - spec.minAvailable
  - spec.jobTemplate.spec.minAvailable
  - spec.elasticPolicy.minReplicas
  - spec.runPolicy.schedulingPolicy.minAvailable

# From pkg/scheduler/{actions,plugins}/factory.go and pkg/scheduler/conf/scheduler_conf.go at v1.15.1.
schedulerConfig:
  keys: [actions, tiers, configurations, metrics]
  actions: [enqueue, allocate, backfill, preempt, reclaim, shuffle, gangpreempt, gangreclaim]
  plugins: [binpack, capacity, cdp, conformance, deviceshare, drf, extender, gang, network-topology-aware, nodegroup,
    nodeorder, numa-aware, overcommit, pdb, predicates, priority, proportion, rescheduling, resource-strategy-fit,
    resourcequota, sla, task-topology, tdm, usage]
  switches: [enableJobOrder, enableHierarchy, enableJobReady, enableJobPipelined, enableTaskOrder,
    enablePreemptable, enableReclaimable, enablePreemptive, enableQueueOrder, enablePredicate, enableBestNode,
    enableNodeOrder, enableTargetJob, enableReservedNodes, enableJobEnqueued, enableJobStarving, enabledVictim,
    enabledOverused, enabledAllocatable, enabledHyperNodeOrder, enabledHyperNodeGradient, enabledSubJobReady,
    enabledSubJobPipelined, enabledSubJobOrder, EnabledClusterOrder]
  # From pkg/scheduler/plugins at v1.15.1. Not every plugin or argument is here.
  arguments:
    binpack: {binpack.weight: int, binpack.cpu: int, binpack.memory: int, binpack.resources: text}
    nodeorder: {nodeaffinity.weight: int, podaffinity.weight: int, leastrequested.weight: int, mostrequested.weight: int,
      balancedresource.weight: int, tainttoleration.weight: int, imagelocality.weight: int, podtopologyspread.weight: int}
    overcommit: {overcommit-factor: number}
    task-topology: {task-topology.weight: int}
    usage: {usage.weight: int, cpu.weight: int, memory.weight: int}
    predicates: {predicate.NodeAffinityEnable: bool, predicate.NodePortsEnable: bool, predicate.TaintTolerationEnable: bool,
      predicate.PodAffinityEnable: bool, predicate.NodeVolumeLimitsEnable: bool, predicate.VolumeZoneEnable: bool,
      predicate.PodTopologySpreadEnable: bool, predicate.VolumeBindingEnable: bool, predicate.CacheEnable: bool}
    deviceshare: {deviceshare.GPUSharingEnable: bool, deviceshare.GPUNumberEnable: bool, deviceshare.VGPUEnable: bool,
      deviceshare.NodeLockEnable: bool, deviceshare.AscendMindClusterVNPUEnable: bool, deviceshare.AscendHAMiVNPUEnable: bool,
      deviceshare.SchedulePolicy: text, deviceshare.ScheduleWeight: int, deviceshare.KnownGeometriesCMName: text,
      deviceshare.KnownGeometriesCMNamespace: text}
configKey: volcano-scheduler.conf
schedulerImage: volcanosh/vc-scheduler
preemptableAnnotation: volcano.sh/preemptable
# From pkg/controllers/job/plugins/factory.go and pkg/webhooks/admission/jobs/validate/util.go at v1.15.1.
jobPlugins: [env, svc, ssh, pytorch, tensorflow, mpi, ray, hcclrank]
internalEvents: [PodRunning, OutOfSync, CommandIssued]
policyActions: [AbortJob, RestartJob, RestartTask, RestartPod, RestartPartition, TerminateJob, CompleteJob, ResumeJob]
# From pkg/webhooks/admission/{jobs,queues}/validate, v1.9.0 to v1.15.1: the first line that may refuse, and the first that is known to.
refusedSince:
  leaf: ["1.11", "1.11"]
  order: ["1.12", "1.13"]
  quantity: ["1.13", "1.15"]
  deserved: ["1.13", "1.15"]
  tree: ["1.14", "1.15"]
queueDepth: 5
ownQueues: [default, root]
# From config/crd/volcano/bases at v1.15.1. No kind is in the bare group, which is an easy slip.
apiVersions: {Job: batch.volcano.sh/v1alpha1, Queue: scheduling.volcano.sh/v1beta1, PodGroup: scheduling.volcano.sh/v1beta1}
apiGroups: [batch.volcano.sh, scheduling.volcano.sh, bus.volcano.sh, flow.volcano.sh, volcano.sh]

# What `diff` says of a new version.
changes:
  source: volcano-sh/volcano v1.15.0, installer/helm/chart/volcano/templates (webhooks.yaml and admission-init.yaml)
  effects:
    - key: version
      text: >-
        the scheduler, the controller and the webhook are replaced, after a hook Job for the webhook's certificate;
        what the webhook checks is refused while it is down
