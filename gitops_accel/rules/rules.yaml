invalid-resource-name:
  summary: A container asks for a resource whose name the API server refuses.
  why: Only cpu, memory, ephemeral-storage and hugepages-* go without a domain. Any other name is a DNS prefix, a slash and a short name.
  source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: train
          image: registry.example.com/train:1.0
          resources: {limits: {gpu: 1}}
  fix: {"gpu: 1": "nvidia.com/gpu: 1"}
unknown-resource-name:
  summary: A container asks for a resource that no node advertises to it.
  why: >-
    The API server accepts any well-formed name, and the pod then stays Pending. With a cluster model this is an error
    where no pool that the pod may use has the resource. Without one, a known wrong name or a slip of typing is an
    error, and any other near miss is a warning.
  source: Each vendor's device plugin; the facts.yaml files name the releases.
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: train
          image: registry.example.com/train:1.0
          resources: {limits: {nvidia.com/gpus: 1}}
  fix: {nvidia.com/gpus: nvidia.com/gpu}
fractional-device:
  summary: A container asks for part of a device.
  why: Extended resources are counted in whole units. Sharing is done by the device plugin, which advertises slices.
  source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: train
          image: registry.example.com/train:1.0
          resources: {limits: {nvidia.com/gpu: 0.5}}
  fix: {"0.5": "1"}
request-unlike-limit:
  summary: A device's request differs from its limit, or has none.
  why: Devices cannot be overcommitted, so the API server refuses the pod. A limit alone is enough.
  source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: train
          image: registry.example.com/train:1.0
          resources: {requests: {nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 2}}
  fix: {"gpu: 2": "gpu: 1"}
invalid-node-label:
  summary: A node label's key or value breaks the label syntax.
  why: The API server refuses the object, and no node can carry such a label.
  source: kubernetes/apimachinery, pkg/util/validation/validation.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      nodeSelector: {nvidia.com/gpu.product: NVIDIA L4}
      containers:
        - name: train
          image: registry.example.com/train:1.0
  fix: {NVIDIA L4: NVIDIA-L4}
unquoted-label-value:
  summary: A node label's value is a YAML boolean or number.
  why: Label values are strings. Unquoted, true, yes, on, y and their opposites are booleans, and the API server refuses them.
  source: kubernetes-sigs/yaml
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      nodeSelector: {xpu: true}
      containers:
        - name: train
          image: registry.example.com/train:1.0
  fix: {"true": '"true"'}
misspelt-node-label:
  summary: A node label's key is a near miss of a well-known one.
  why: No node carries the misspelt key, so a pod that requires it stays Pending.
  source: kubernetes/api, core/v1/well_known_labels.go, and each vendor's facts.yaml.
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      nodeSelector: {kubernetes.io/hostnam: gpu-1}
      containers:
        - name: train
          image: registry.example.com/train:1.0
  fix: {"hostnam:": "hostname:"}
selector-matches-no-pool:
  summary: No pool has the labels that a pod requires.
  why: The pod stays Pending. A label that the cluster model does not know never causes this.
  source: kubernetes/component-helpers, scheduling/corev1/nodeaffinity
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      nodeSelector: {team: vison}
      containers:
        - name: train
          image: registry.example.com/train:1.0
  fix: {vison: vision}
  spec: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      gpu: {accelerator: nvidia, model: NVIDIA-L4, nodes: 2, devices: 1, labels: {team: vision}}
unknown-scheduler:
  summary: A pod names a scheduler that does not seem to exist.
  why: >-
    No scheduler picks the pod up, and it stays Pending without an event. The cluster may have a scheduler that the
    files do not show, so this is a warning; list such schedulers under `schedulers` in the spec.
  source: kubernetes/kubernetes, pkg/scheduler/eventhandlers.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      schedulerName: volcano-scheduler
      containers:
        - name: train
          image: registry.example.com/train:1.0
  fix: {volcano-scheduler: volcano}
ineffective-quota-key:
  summary: A key of a ResourceQuota or a LimitRange is accepted, but never counts anything.
  why: >-
    A quota counts a device only under `requests.` and its exact name, and an object outside the core group only as
    `count/PLURAL.GROUP`. A LimitRange takes the name with no prefix. The server stores any other key that has a domain,
    and the limit has no effect. A wrong key beside the right one is not reported, nor is a `limits.` key for a device's
    memory or cores, which HAMi's scheduler enforces.
  source: kubernetes/kubernetes, pkg/quota/v1/evaluator/core/pods.go; Project-HAMi/HAMi v2.10.0, pkg/device/quota.go
  wrong: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: gpus}
    spec:
      hard: {limits.nvidia.com/gpu: 4}
  fix: {limits.nvidia: requests.nvidia}
other-cloud-label:
  summary: A pod or a pool selects a node label of another cloud than the cluster's.
  why: >-
    Manifests copied from another cloud's guide keep its labels, and their pods stay Pending. With a node list this is
    an error. With a spec it is a warning, as someone may have put the label on the nodes.
  source: The label references of GKE, EKS, AKS and Karpenter, listed in gitops_accel/rules/clouds.yaml.
  spec: |
    gitopsAccel: v1
    name: lab
    platform: eks
    delivery: {tool: helm}
    pools:
      gpu: {accelerator: nvidia, model: NVIDIA-L4, nodes: 2, devices: 1}
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      containers: [{name: main, image: example.com/train:1, resources: {limits: {nvidia.com/gpu: 1}}}]
  fix: {"cloud.google.com/gke-accelerator: nvidia-l4": "nvidia.com/gpu.product: NVIDIA-L4"}
misspelt-cloud-label-value:
  summary: The value of a cloud's accelerator label is nearly one that the cloud writes.
  why: >-
    Each cloud has its own spelling and letter case for a card, and a selector must match exactly. Clouds add cards,
    so a value that is like no known one is not reported.
  source: The label references of GKE, EKS, AKS and Karpenter, listed in gitops_accel/rules/clouds.yaml.
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-l4}
      containers: [{name: main, image: example.com/train:1, resources: {limits: {nvidia.com/gpu: 1}}}]
  fix: {nvidia-tesla-l4: nvidia-l4}
wrong-unit:
  summary: An amount of bytes lacks its unit or has `m`, or a count of devices has a unit.
  why: The API server accepts it. The container is then killed for want of memory, or the pod asks for more than any node has.
  source: kubernetes/apimachinery, pkg/api/resource/quantity.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: train
          image: registry.example.com/train:1.0
          resources: {limits: {memory: 512m}}
  fix: {512m: 512Mi}
ignored-annotation:
  summary: A pod's annotation is on its workload instead, or is one that Kubernetes no longer reads.
  why: A controller copies only its template's annotations to the pods, so the network, device or volume is silently missing.
  source: The annotations are listed in gitops_accel/rules/facts.yaml.
  wrong: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: train
      annotations: {k8s.v1.cni.cncf.io/networks: rdma}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: train, image: "registry.example.com/train:1.0"}]
  fix:
    "  annotations: {k8s.v1.cni.cncf.io/networks: rdma}\n": ""
    "  template:\n": "  template:\n    metadata: {annotations: {k8s.v1.cni.cncf.io/networks: rdma}}\n"
