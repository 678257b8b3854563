kueue-object-refused:
  summary: Kueue's webhook or CRD refuses a ClusterQueue, a LocalQueue or a ResourceFlavor.
  why: >-
    Each flavor must list exactly its group's resources, in the same order. A resource or a flavor belongs to one group.
    Borrowing and lending limits need a cohort, and a flavor's labels, taints and tolerations must be well formed.
  source: kubernetes-sigs/kueue v0.19.2, pkg/webhooks and config/components/crd/bases
  wrong: |
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata: {name: research}
    spec:
      namespaceSelector: {}
      resourceGroups:
        - coveredResources: [memory, cpu]
          flavors:
            - name: standard
              resources: [{name: cpu, nominalQuota: 64}, {name: memory, nominalQuota: 256Gi}]
  fix: {"[memory, cpu]": "[cpu, memory]"}
kueue-version:
  summary: An object does not suit its API version or the installed Kueue, or Kueue is too new for the cluster.
  why: v1beta2 is served from Kueue 0.15, and renames some fields and values. Kueue 0.12 and later need Kubernetes 1.29.
  source: kubernetes-sigs/kueue, README.md and the ClusterQueue CRD at each release
  wrong: |
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata: {name: research}
    spec: {namespaceSelector: {}, cohort: everyone}
  fix: {"cohort:": "cohortName:"}
kueue-config:
  summary: Kueue's configuration keeps it from starting.
  why: There are two ways to let pods request what no queue covers, and Kueue refuses to have both.
  source: kubernetes-sigs/kueue v0.19.2, pkg/config/validation.go
  wrong: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: kueue, namespace: kueue-system}
    spec:
      interval: 1h
      chart: {spec: {chart: kueue, version: 0.19.2, sourceRef: {kind: HelmRepository, name: kueue}}}
      values:
        managerConfig:
          controllerManagerConfigYaml: |
            apiVersion: config.kueue.x-k8s.io/v1beta2
            kind: Configuration
            integrations: {frameworks: [batch/job]}
            resources: {quotaCheckStrategy: IgnoreUndeclared, excludeResourcePrefixes: [rdma/]}
  fix: {", excludeResourcePrefixes: [rdma/]": ""}
kueue-missing-object:
  summary: A queue label, a LocalQueue or a ClusterQueue names something that the files do not have.
  why: >-
    All of these are accepted, and the jobs then wait for ever. The label names a LocalQueue in the workload's own
    namespace. A name is reported only where the files have other objects of its kind.
  source: kubernetes-sigs/kueue v0.19.2, apis/kueue/v1beta2
  wrong: |
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata: {name: research}
    spec: {namespaceSelector: {}}
    ---
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    metadata: {name: jobs, namespace: ml}
    spec: {clusterQueue: reserch}
  fix: {reserch: research}
kueue-namespace-selector:
  summary: A ClusterQueue admits no namespace, or not that of its LocalQueue.
  why: An absent `namespaceSelector` selects nothing, and an empty one selects everything.
  source: kubernetes-sigs/kueue v0.19.2, apis/kueue/v1beta2/clusterqueue_types.go
  wrong: |
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata: {name: research}
    spec: {queueingStrategy: StrictFIFO}
  fix: {StrictFIFO: "StrictFIFO, namespaceSelector: {}"}
kueue-queue-label:
  summary: The queue's name is where Kueue does not read it, or on a kind whose framework is off.
  why: >-
    The job then runs outside its quota, or its pods are admitted one by one. The label belongs on the job itself, and
    for a CronJob on its job template. Chart 0.19 leaves the Kubeflow frameworks off, except MPIJob and TrainJob.
  source: kubernetes-sigs/kueue v0.19.2, charts/kueue/values.yaml and site/content/en/docs/tasks/run
  wrong: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      template:
        metadata: {labels: {kueue.x-k8s.io/queue-name: jobs}}
        spec: {restartPolicy: Never, containers: [{name: main, image: "trainer:1"}]}
  fix: {"{name: train}": "{name: train, labels: {kueue.x-k8s.io/queue-name: jobs}}"}
kueue-resource-not-covered:
  summary: A workload requests a resource that its ClusterQueue does not cover.
  why: >-
    Kueue wants a quota for everything that a pod requests, CPU and memory included. Its configuration can lift that,
    so this is an error only when the configuration is in view.
  source: kubernetes-sigs/kueue v0.19.2, pkg/scheduler/flavorassigner/flavorassigner.go
  wrong: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train, namespace: ml, labels: {kueue.x-k8s.io/queue-name: vision}}
    spec:
      parallelism: 2
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 4, rdma/hca: 1}}}]
  fix: {", rdma/hca: 1": ""}
  spec: &spec |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      train: {accelerator: nvidia, nodes: 2, devices: 8}
      infer: {accelerator: nvidia, nodes: 2, devices: 4}
    queues:
      backend: kueue
      teams:
        vision: {namespaces: [ml], shares: {train: 8}}
kueue-exceeds-quota:
  summary: A workload needs more than any flavor of its ClusterQueue gives, borrowing included.
  why: >-
    Kueue admits all of a job's pods at once, and those of one template with one flavor. Where a queue may borrow
    without limit, the cohort's members in the files set the bound, and the finding is a warning.
  source: kubernetes-sigs/kueue v0.19.2, site/content/en/docs/concepts/cluster_queue.md
  wrong: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train, namespace: ml, labels: {kueue.x-k8s.io/queue-name: vision}}
    spec:
      parallelism: 3
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 4}}}]
  fix: {"parallelism: 3": "parallelism: 2"}
  spec: *spec
kueue-no-flavor:
  summary: No flavor of a workload's ClusterQueue suits its pods, or leads to a pool that can run them.
  why: >-
    A pod gets a flavor only if its selector and affinity agree with the flavor's labels and it tolerates the flavor's
    taints. Kueue then adds the flavor's labels and tolerations to the pod.
  source: kubernetes-sigs/kueue v0.19.2, pkg/scheduler/flavorassigner/flavorassigner.go
  wrong: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train, namespace: ml, labels: {kueue.x-k8s.io/queue-name: vision}}
    spec:
      template:
        spec:
          restartPolicy: Never
          nodeSelector: {gitops-accel/pool: infer}
          containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
  fix: {"pool: infer": "pool: train"}
  spec: *spec
kueue-flavor-without-nodes:
  summary: No pool has a ResourceFlavor's labels.
  why: Kueue admits jobs to the flavor all the same, and their pods stay pending.
  source: kubernetes-sigs/kueue v0.19.2, apis/kueue/v1beta2/resourceflavor_types.go
  wrong: |
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    metadata: {name: training}
    spec: {nodeLabels: {gitops-accel/pool: trian}}
  fix: {trian: train}
  spec: *spec
kueue-quota-without-nodes:
  summary: A ClusterQueue has quota for a resource that no pool advertises, or for more devices than there are.
  why: Kueue admits jobs by quota. What it admits beyond the nodes' capacity stays pending.
  source: kubernetes-sigs/kueue v0.19.2, site/content/en/docs/concepts/cluster_queue.md
  wrong: |
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata: {name: research}
    spec:
      namespaceSelector: {}
      resourceGroups:
        - coveredResources: [nvidia.com/gpu]
          flavors: [{name: train, resources: [{name: nvidia.com/gpu, nominalQuota: 32}]}]
  fix: {"32": "8"}
  spec: *spec
