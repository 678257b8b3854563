volcano-scheduler-name:
  summary: A pod that asks for Volcano's resources, or names its queue or group, must be scheduled by Volcano.
  why: >-
    Only Volcano's scheduler gives a pod its share of a card, charges it to a queue or holds it for its gang. Under another
    scheduler the pod gets no device, or bypasses the queue. It is a warning because an admission webhook can set the name.
  source: volcano-sh/volcano v1.15.0, pkg/controllers/podgroup/pg_controller.go and pkg/scheduler/api/devices
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: embedder}
    spec:
      schedulerName: default-scheduler
      containers:
        - name: main
          image: registry.example.com/embedder:1.0
          resources:
            limits: {volcano.sh/vgpu-number: 1}
  fix: {"default-scheduler": "volcano"}

volcano-kubernetes-version:
  summary: The Volcano release should support the cluster's Kubernetes version.
  why: Each Volcano line watches the APIs of a range of Kubernetes versions. Outside it, the scheduler may never start to schedule.
  source: volcano-sh/volcano ed72c7c815a9 and v1.12.0, README.md
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    addons:
      volcano: {version: 1.12.4}
    pools:
      npu: {accelerator: ascend, model: Ascend910, nodes: 1, devices: 8}
  fix: {"1.12.4": "1.15.0"}

volcano-chart-version:
  summary: Volcano's chart version must be a version, and must read the scheduler name that the spec sets.
  why: The tests name the scheduler that custom.scheduler_name gives. Charts before 1.11 ignore that value, so the tests would wait for ever.
  source: volcano-sh/volcano v1.10.2 and v1.11.2, installer/helm/chart/volcano/templates/scheduler.yaml
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.28"
    delivery: {tool: helm}
    addons:
      volcano:
        version: 1.10.2
        values: {custom: {scheduler_name: batch}}
    pools:
      npu: {accelerator: ascend, model: Ascend910, nodes: 1, devices: 8}
  fix: {"1.10.2": "1.15.0"}

volcano-unmirrored-images:
  summary: Volcano's optional monitoring stack cannot be pulled from a mirror.
  why: The chart's templates fix the Prometheus, Grafana and kube-state-metrics images, so a cluster without internet access cannot start them.
  source: volcano-sh/volcano v1.15.0, installer/helm/chart/volcano/templates
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    registryMirror: registry.example.com
    addons:
      volcano:
        values: {custom: {metrics_enable: true}}
    pools:
      npu: {accelerator: ascend, model: Ascend910, nodes: 1, devices: 8}
  fix: {"metrics_enable: true": "metrics_enable: false"}
volcano-queue-capability:
  summary: A pod or a gang needs more than its queue's capability.
  why: >-
    No webhook checks this, so the job is accepted and stays Pending. An ancestor's capability binds only where the
    scheduler's config turns the hierarchy on, so that draws a warning.
  source: volcano-sh/volcano v1.15.1, pkg/scheduler/plugins/proportion and pkg/scheduler/plugins/capacity
  wrong: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec:
      capability: {nvidia.com/gpu: 4}
    ---
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: train}
    spec:
      queue: research
      minAvailable: 3
      tasks:
        - name: worker
          replicas: 3
          template:
            spec:
              containers:
                - {name: train, image: registry.example.com/train:1.0, resources: {limits: {nvidia.com/gpu: 2}}}
  fix: {'gpu: 4': 'gpu: 6'}
volcano-queue-resource:
  summary: A queue names a resource that no node advertises.
  why: >-
    The entry bounds nothing, and the resource that was meant stays unbounded.
  source: volcano-sh/volcano v1.15.1, pkg/scheduler/plugins/proportion
  wrong: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec:
      capability: {nvidia.com/gpu.shared: 4}
  fix: {'gpu.shared': 'gpu'}
  spec: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      cpu: {nodes: 2}
      gpu: {accelerator: nvidia, model: NVIDIA-L4, devices: 2, nodes: 2, labels: {tier: gpu}}
volcano-gang-incomplete:
  summary: A gang is larger than the number of its pods.
  why: >-
    Volcano starts none of them until the rest exist. They may be in other files, so this is a warning.
  source: volcano-sh/volcano v1.15.1, pkg/scheduler/plugins/gang
  wrong: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: serve, annotations: {scheduling.volcano.sh/group-min-member: "3"}}
    spec:
      replicas: 2
      selector: {matchLabels: {app: serve}}
      template:
        metadata: {labels: {app: serve}}
        spec:
          schedulerName: volcano
          containers:
            - {name: serve, image: registry.example.com/serve:1.0, resources: {limits: {nvidia.com/gpu: 2}}}
  fix: {'replicas: 2': 'replicas: 3'}

volcano-scheduler-config:
  summary: Volcano drops or ignores part of its scheduler config, or the config lacks a part that it needs.
  why: The scheduler logs such a fault at most, and runs on with another config or without the plugin.
  source: volcano-sh/volcano v1.15.1, pkg/scheduler/util.go and pkg/scheduler/conf/scheduler_conf.go
  wrong: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: [enqueue, allocate]
        tiers:
          - plugins: [{name: gang}, {name: predicates}]
  fix: {"[enqueue, allocate]": "enqueue, allocate"}

volcano-job-refused:
  summary: Volcano's webhook refuses this Job.
  why: The webhook checks tasks, policies, volumes and plugins in ways that the CRD does not state.
  source: volcano-sh/volcano v1.15.1, pkg/webhooks/admission/jobs/validate
  wrong: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: train}
    spec:
      policies: [{exitCode: 0, action: RestartJob}]
      tasks:
        - name: worker
          replicas: 1
          template:
            spec:
              containers: [{name: main, image: "busybox:1.36"}]
  fix: {"exitCode: 0": "exitCode: 1"}

volcano-queue-refused:
  summary: Volcano's webhook refuses this Queue.
  why: >-
    For each resource, guarantee may not exceed deserved, nor deserved capability, and a queue must fit inside its parent.
    Older releases check less, so most of these are errors only where the files or the spec give Volcano's version.
  source: volcano-sh/volcano v1.11.0 to v1.15.1, pkg/webhooks/admission/queues/validate
  wrong: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec:
      deserved: {cpu: 16}
      capability: {cpu: 8}
  fix: {"cpu: 16": "cpu: 4"}

volcano-pod-group-refused:
  summary: Volcano's webhook refuses this PodGroup.
  why: Its queue must be open, and a network topology names its highest tier in one way only.
  source: volcano-sh/volcano v1.15.1, pkg/webhooks/admission/podgroups/validate
  wrong: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      networkTopology: {highestTierAllowed: 1, highestTierName: rack}
  fix: {", highestTierName: rack": ""}

volcano-queue-missing:
  summary: The files have Queues, but not the one that is named.
  why: Volcano refuses a Job, a PodGroup or a child of a queue that does not exist. The cluster may have it, so only a near miss is a warning.
  source: volcano-sh/volcano v1.15.1, pkg/webhooks/admission
  wrong: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec: {queue: reserch}
  fix: {"reserch": "research"}

volcano-api-version:
  summary: A Volcano kind is under the wrong API group or version.
  why: Jobs are in batch.volcano.sh/v1alpha1. Queues and PodGroups are in scheduling.volcano.sh/v1beta1.
  source: volcano-sh/volcano v1.15.1, config/crd/volcano/bases
  wrong: |
    apiVersion: batch.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
  fix: {"batch.": "scheduling."}

volcano-annotation-ignored:
  summary: A Volcano annotation is where Volcano does not read it.
  why: >-
    The queue and the group are read from the pod's annotations, and the gang's size from those of the pod's owner.
    Anywhere else they do nothing: the pods run in another queue, or start one by one.
  source: volcano-sh/volcano v1.15.1, pkg/controllers/podgroup/pg_controller_handler.go and pkg/scheduler/api/job_info.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      labels: {scheduling.volcano.sh/queue-name: research}
    spec:
      schedulerName: volcano
      containers: [{name: main, image: "busybox:1.36"}]
  fix: {"labels": "annotations"}
