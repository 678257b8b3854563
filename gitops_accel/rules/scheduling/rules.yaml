untolerated-taint:
  summary: The only nodes that suit a pod have a taint that it does not tolerate.
  why: The pod stays Pending. It is a warning where a RuntimeClass that is not among the inputs may add the toleration.
  source: kubernetes/kubernetes, pkg/scheduler/framework/plugins/tainttoleration
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: train
          image: registry.example.com/train:1.0
          resources: {limits: {nvidia.com/gpu: 1}}
      tolerations: [{key: dedicated, value: train}]
  fix: {"value: train": "value: training"}
  spec: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      gpu: {accelerator: nvidia, model: NVIDIA-L4, devices: 2, nodes: 2, taints: ["dedicated=training:NoSchedule"]}
request-exceeds-node:
  summary: A pod needs more of a resource than any node that it may use has.
  why: A pod runs on one node, so its containers' requests add up and must fit there, even on an empty cluster.
  source: kubernetes/kubernetes, pkg/scheduler/framework/plugins/noderesources
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: train
          image: registry.example.com/train:1.0
          resources: {limits: {nvidia.com/gpu: 4}}
  fix: {"gpu: 4": "gpu: 2"}
  spec: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      gpu: {accelerator: nvidia, model: NVIDIA-L4, devices: 2, nodes: 2}
empty-pool:
  summary: The only pool that suits a pod has no nodes.
  why: The pod waits until the pool grows. For a pool that autoscales, give its bounds as `min` and `max`.
  source: docs/spec.md
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: train
          image: registry.example.com/train:1.0
          resources: {limits: {nvidia.com/gpu: 1}}
  fix: {"nvidia.com/gpu: 1": "cpu: 1"}
  spec: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      gpu: {accelerator: nvidia, model: NVIDIA-L4, devices: 2, nodes: 0}
replicas-exceed-cluster:
  summary: A workload has more pods than the empty cluster holds.
  why: >-
    The rest stay Pending. It is an error for kinds that never end, and for an autoscaler's `minReplicas`. It is a
    warning for `maxReplicas`, an indexed Job and other operators' kinds, and a note for a plain or elastic job, which
    still finishes. A node list shows only today's nodes; for a pool that autoscales, use a spec.
  source: kubernetes/kubernetes, pkg/scheduler/framework/plugins/noderesources
  wrong: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: serve, namespace: ml}
    spec:
      replicas: 3
      selector: {matchLabels: {app: serve}}
      template:
        metadata: {labels: {app: serve}}
        spec:
          containers:
            - {name: serve, image: registry.example.com/serve:1.0, resources: {limits: {nvidia.com/gpu: 2}}}
  fix: {'replicas: 3': 'replicas: 1'}
  spec: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      cpu: {nodes: 2}
      gpu: {accelerator: nvidia, model: NVIDIA-L4, devices: 2, nodes: 2, labels: {tier: gpu}}
gang-exceeds-cluster:
  summary: Pods that must run together do not fit together.
  why: >-
    The job never starts. An object's templates add up, as do the pods of one Volcano PodGroup. The check uses upper
    bounds, so a gang that passes may still not pack.
  source: volcano-sh/volcano v1.15.1, pkg/scheduler/plugins/gang
  wrong: |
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
  fix: {'minAvailable: 3': 'minAvailable: 2'}
  spec: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      cpu: {nodes: 2}
      gpu: {accelerator: nvidia, model: NVIDIA-L4, devices: 2, nodes: 2, labels: {tier: gpu}}
rollout-needs-spare:
  summary: A rolling update needs room that only the old pod can free.
  why: >-
    With three replicas or fewer, a Deployment's default `maxUnavailable` of 25% rounds down to 0, so a new pod must
    run before an old one stops. Without a spare device, host port or node, it waits for ever. A DaemonSet with
    `maxSurge` needs room for two pods on each node. The first rollout works, so this is a warning.
  source: kubernetes/kubernetes, pkg/controller/deployment/util/deployment_util.go and pkg/controller/daemon/update.go
  wrong: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: serve, namespace: ml}
    spec:
      replicas: 2
      selector: {matchLabels: {app: serve}}
      template:
        metadata: {labels: {app: serve}}
        spec:
          containers:
            - {name: serve, image: registry.example.com/serve:1.0, resources: {limits: {nvidia.com/gpu: 2}}}
  fix: {'replicas: 2': 'replicas: 1'}
  spec: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      cpu: {nodes: 2}
      gpu: {accelerator: nvidia, model: NVIDIA-L4, devices: 2, nodes: 2, labels: {tier: gpu}}
daemonset-misses-pool:
  summary: A taint keeps a device plugin or discovery DaemonSet off accelerator nodes.
  why: >-
    Those nodes get no labels or advertise no devices, and no event says so. Such a DaemonSet is known by its image,
    or by mounting the kubelet's `device-plugins` folder or discovery's `features.d`. One that runs on no node draws
    an error under the rule for its cause; any other DaemonSet draws a warning.
  source: kubernetes/kubernetes, pkg/controller/daemon/daemon_controller.go
  wrong: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: plugin}
    spec:
      selector: {matchLabels: {app: plugin}}
      template:
        metadata: {labels: {app: plugin}}
        spec:
          tolerations: [{key: dedicated, value: train}]
          containers: [{name: plugin, image: nvcr.io/nvidia/k8s-device-plugin:v0.20.0}]
  fix: {'value: train': 'value: training'}
  spec: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      cpu: {nodes: 2}
      gpu: {accelerator: nvidia, model: NVIDIA-L4, devices: 2, nodes: 2, labels: {tier: gpu}, taints: ["dedicated=training:NoSchedule"]}
pinned-without-device:
  summary: A pod that requests no device can run only on accelerator nodes.
  why: >-
    It takes CPU and memory that the devices' users need, or its request was forgotten. DaemonSets are exempt, and so
    are pods that are privileged, mount the host, or get devices through a claim, a RuntimeClass or their kind.
  source: kubernetes/kubernetes, pkg/scheduler/framework/plugins/nodeaffinity
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      nodeSelector: {tier: gpu}
      containers: [{name: web, image: registry.example.com/web:1.0}]
  fix: {'{tier: gpu}': '{}'}
  spec: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      cpu: {nodes: 2}
      gpu: {accelerator: nvidia, model: NVIDIA-L4, devices: 2, nodes: 2, labels: {tier: gpu}}
unknown-runtime-class:
  summary: A pod names a RuntimeClass that does not seem to exist.
  why: >-
    The API server refuses such a pod. The cluster may have a class that the files do not show, so this is a warning;
    list such classes under `runtimeClasses` in the spec.
  source: kubernetes/kubernetes, plugin/pkg/admission/runtimeclass
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      runtimeClassName: nvidai
      containers: [{name: web, image: registry.example.com/web:1.0}]
  fix: {'nvidai': 'nvidia'}
  spec: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      cpu: {nodes: 2}
      gpu: {accelerator: nvidia, model: NVIDIA-L4, devices: 2, nodes: 2, labels: {tier: gpu}}
exceeds-quota:
  summary: A pod, or all of a workload's pods, need more than a ResourceQuota allows.
  why: >-
    The API server refuses the pods, even in an empty namespace. Scopes and LimitRange defaults count. Where either
    object states no namespace, this is a warning, and only for objects in one folder.
  source: kubernetes/kubernetes, pkg/quota/v1/evaluator/core/pods.go
  wrong: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: team, namespace: ml}
    spec: {hard: {requests.nvidia.com/gpu: 4}}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: serve, namespace: ml}
    spec:
      replicas: 3
      selector: {matchLabels: {app: serve}}
      template:
        metadata: {labels: {app: serve}}
        spec:
          containers:
            - {name: serve, image: registry.example.com/serve:1.0, resources: {limits: {nvidia.com/gpu: 2}}}
  fix: {'replicas: 3': 'replicas: 2'}
quota-needs-request:
  summary: A ResourceQuota counts CPU or memory that a container does not state.
  why: >-
    The API server refuses the pod, unless a LimitRange supplies the amount. One may exist that the files do not show,
    so this is a warning.
  source: kubernetes/kubernetes, pkg/quota/v1/evaluator/core/pods.go
  wrong: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: team, namespace: ml}
    spec: {hard: {requests.cpu: 40}}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: serve, namespace: ml}
    spec:
      replicas: 1
      selector: {matchLabels: {app: serve}}
      template:
        metadata: {labels: {app: serve}}
        spec:
          containers:
            - {name: serve, image: registry.example.com/serve:1.0, resources: {limits: {nvidia.com/gpu: 2}}}
  fix: {'{limits: {': '{limits: {cpu: 4, '}
limit-range-refuses-pod:
  summary: A pod is outside the bounds of its namespace's LimitRange.
  why: >-
    The API server refuses an amount above `max` or below `min`, and a request above the default limit that the
    container would get.
  source: kubernetes/kubernetes, plugin/pkg/admission/limitranger
  wrong: |
    apiVersion: v1
    kind: LimitRange
    metadata: {name: team, namespace: ml}
    spec: {limits: [{type: Container, max: {nvidia.com/gpu: 1}}]}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: serve, namespace: ml}
    spec:
      replicas: 1
      selector: {matchLabels: {app: serve}}
      template:
        metadata: {labels: {app: serve}}
        spec:
          containers:
            - {name: serve, image: registry.example.com/serve:1.0, resources: {limits: {nvidia.com/gpu: 2}}}
  fix: {'gpu: 2': 'gpu: 1'}
rival-device-plugins:
  summary: Two device plugins would claim the same devices on one node.
  why: >-
    Each hands the devices out without knowing of the other, so two pods get the same one. It is an error where the
    cluster model shows a shared node, and a warning for two DaemonSets in one file that select the same nodes.
  source: AliyunContainerService/gpushare-scheduler-extender c0b6141, docs/install.md
  wrong: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: nvidia-device-plugin}
    spec:
      selector: {matchLabels: {app: plugin}}
      template:
        metadata: {labels: {app: plugin}}
        spec:
          nodeSelector: {kubernetes.io/os: linux}
          containers:
            - {name: plugin, image: "nvcr.io/nvidia/k8s-device-plugin:v0.20.0"}
  fix: {"kubernetes.io/os: linux": "gitops-accel/pool: whole"}
  spec: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    accelerators: {nvidia: {install: false}}
    pools:
      whole: {accelerator: nvidia, model: NVIDIA-L4, nodes: 1, devices: 1}
      shared: {accelerator: openxpu, model: Tesla-T4, nodes: 1, devices: 1}

unknown-resource-claim:
  summary: A pod names a ResourceClaim, a template or a request that the files have under another name, kind or namespace.
  why: >-
    The pod stays Pending until the object exists in its namespace. One that is absent may be in the cluster, so this
    needs a sign of what was meant: a near miss, or a single one that no pod names.
  source: Kubernetes 1.34 API reference, PodResourceClaim and ResourceClaim in core/v1
  wrong: |
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaimTemplate
    metadata: {name: gpus}
    spec:
      spec:
        devices:
          requests:
            - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]
      containers:
        - {name: main, image: "train:1", resources: {claims: [{name: gpu}]}}
  fix: {"TemplateName: gpu": "TemplateName: gpus"}

unused-resource-claim:
  summary: A pod claims a GPU that none of its containers uses.
  why: >-
    The device is reserved for the pod, but a container gets only the claims under its own resources.claims.
  source: Kubernetes 1.34 API reference, resourceClaims of PodSpec in core/v1
  wrong: |
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaimTemplate
    metadata: {name: gpus}
    spec:
      spec:
        devices:
          requests:
            - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      resourceClaims: [{name: gpu, resourceClaimTemplateName: gpus}]
      containers:
        - {name: main, image: "train:1", resources: {}}
  fix: {"resources: {}": "resources: {claims: [{name: gpu}]}"}
