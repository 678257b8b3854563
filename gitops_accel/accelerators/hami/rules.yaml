hami-privileged-container:
  summary: A pod that HAMi must place has a privileged container.
  why: >-
    From 2.10 the webhook denies the pod. Before that it passes over the container, so the default scheduler gets a
    request that no node can meet.
  source: Project-HAMi/HAMi v2.10.0, pkg/scheduler/webhook.go; https://github.com/Project-HAMi/HAMi/issues/611
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: serve
    spec:
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          securityContext: {privileged: true}
          resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 4096}}
  fix: {"privileged: true": "privileged: false"}

hami-node-name:
  summary: A pod that HAMi must place sets nodeName.
  why: >-
    Such a pod would skip the scheduler that picks its GPU, so the webhook denies it.
  source: Project-HAMi/HAMi v2.10.0, pkg/scheduler/webhook.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: serve
    spec:
      nodeName: gpu-1
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 4096}}
  fix: {"nodeName: gpu-1": "nodeSelector: {kubernetes.io/hostname: gpu-1}"}

hami-other-scheduler:
  summary: A pod needs HAMi, and goes to another scheduler.
  why: >-
    The webhook leaves alone a pod that names another scheduler, and never sees one that is labelled to be ignored.
    Only HAMi's scheduler counts GPU memory and cores, and tells the device plugin which GPU to give.
  source: Project-HAMi/HAMi v2.10.0, pkg/scheduler/webhook.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: serve
    spec:
      schedulerName: volcano
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 4096}}
  fix: {"volcano": "hami-scheduler"}

hami-memory-unit:
  summary: nvidia.com/gpumem is written with a unit, or in bytes.
  why: >-
    HAMi reads the amount as a number of MiB, so 4Gi asks for over four billion of them.
  source: Project-HAMi/HAMi v2.10.0, pkg/device/nvidia/device.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: serve
    spec:
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 4Gi}}
  fix: {"4Gi": "4096"}

hami-percentage:
  summary: A percentage of a GPU is above 100, or has no effect.
  why: >-
    Both percentages are per GPU. The webhook refuses a memory percentage above 100, and the scheduler cuts cores to
    100. Beside nvidia.com/gpumem, the memory percentage is ignored.
  source: Project-HAMi/HAMi v2.10.0, pkg/device/nvidia/device.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: serve
    spec:
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {nvidia.com/gpu: 2, nvidia.com/gpumem-percentage: 150}}
  fix: {"150": "75"}

hami-annotation:
  summary: One of HAMi's annotations is misspelt, misplaced or has an unknown value.
  why: >-
    The scheduler reads exact keys from the pod's own annotations. It ignores all else, and places the pod as if
    nothing had been asked.
  source: Project-HAMi/HAMi v2.10.0, pkg/device/nvidia/device.go and pkg/util/types.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: serve
      annotations: {nvidia.com/use-gpu-type: T4}
    spec:
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 4096}}
  fix: {"use-gpu-type": "use-gputype"}

hami-request-exceeds-gpu:
  summary: A pod asks for more GPUs than a node has, or for more memory than a GPU has.
  why: >-
    A node advertises its GPUs times the split count, but each nvidia.com/gpu of a container is a different card, and
    its memory must fit on each.
  source: Project-HAMi/HAMi v2.10.0, pkg/device/nvidia/device.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: serve
    spec:
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 20000}}
  fix: {"20000": "15000"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      t4: {accelerator: hami, nodes: 1, model: Tesla-T4, devices: 2}

hami-gpu-type:
  summary: A pod's annotations rule out every card.
  why: >-
    HAMi looks for each word of nvidia.com/use-gputype and nvidia.com/nouse-gputype in the card's name.
  source: Project-HAMi/HAMi v2.10.0, pkg/device/devices.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: serve
      annotations: {nvidia.com/use-gputype: A100}
    spec:
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 4096}}
  fix: {"A100": "T4"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      t4: {accelerator: hami, nodes: 1, model: Tesla-T4, devices: 2}

hami-node-not-served:
  summary: A pod goes to HAMi's scheduler, and HAMi serves none of the nodes that suit it.
  why: >-
    The scheduler uses only GPUs that HAMi's device plugin has registered. By default the plugin runs on nodes
    labelled gpu=on.
  source: Project-HAMi/HAMi v2.10.0, charts/hami
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: serve
    spec:
      schedulerName: hami-scheduler
      nodeSelector: {gitops-accel/pool: whole}
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 4096}}
  fix: {"pool: whole": "pool: t4"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      t4: {accelerator: hami, nodes: 1, model: Tesla-T4, devices: 2}
      whole: {accelerator: nvidia, nodes: 1, model: Tesla-T4, devices: 1}

hami-plugin-placement:
  summary: A release's device plugin selects no node, or does not tolerate its nodes' taints.
  why: >-
    The chart tolerates nothing, and Helm merges a node selector with the default gpu=on. A node without the plugin
    advertises no GPU.
  source: Project-HAMi/HAMi v2.10.0, charts/hami
  wrong: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: hami, namespace: kube-system}
    spec:
      interval: 10m
      chart: {spec: {chart: hami, version: 2.10.0, sourceRef: {kind: HelmRepository, name: hami}}}
      values:
        devicePlugin: {tolerations: []}
  fix: {"[]": "[{key: gpu, operator: Exists}]"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      t4: {accelerator: hami, nodes: 1, model: Tesla-T4, devices: 2, taints: ["gpu:NoSchedule"]}

hami-scheduler-version:
  summary: A release pins a kube-scheduler that does not suit the cluster.
  why: >-
    kube-scheduler may be at most one minor version older than the API server, and never newer. The chart writes its
    config for the cluster's version.
  source: Project-HAMi/HAMi v2.10.0, charts/hami; Kubernetes' version skew policy
  wrong: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: hami, namespace: kube-system}
    spec:
      interval: 10m
      chart: {spec: {chart: hami, version: 2.10.0, sourceRef: {kind: HelmRepository, name: hami}}}
      values:
        scheduler: {kubeScheduler: {image: {tag: v1.28.0}}}
  fix: {"v1.28.0": "v1.34.0"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      t4: {accelerator: hami, nodes: 1, model: Tesla-T4, devices: 2}

hami-second-plugin:
  summary: HAMi's device plugin would run beside another that claims the same GPUs.
  why: >-
    HAMi's plugin and NVIDIA's both register nvidia.com/gpu with the kubelet, which keeps only the last.
  source: Project-HAMi/HAMi v2.10.0, charts/hami
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      t4: {accelerator: hami, nodes: 1, model: Tesla-T4, devices: 2}
      whole: {accelerator: nvidia, nodes: 1, model: Tesla-T4, devices: 1, labels: {gpu: "on"}}
  fix: {"gpu: \"on\"": "team: ml"}

hami-gpu-memory:
  summary: The memory of a HAMi pool's card is not known.
  why: >-
    Whether a pod fits depends on it, and only confirmed figures are taken from the table of cards.
  source: Project-HAMi/HAMi v2.10.0, pkg/device/nvidia/device.go
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      t4: {accelerator: hami, nodes: 1, model: NVIDIA-A40, devices: 2}
  fix: {"devices: 2": "devices: 2, gpuMemoryMiB: 46068"}

hami-setting:
  summary: A setting of HAMi is unsupported, or makes the cluster differ from its model.
  why: >-
    HAMi needs Kubernetes 1.23, and the generated values need chart 2.7. The model follows neither renamed resources
    nor per-node configs. The webhook takes other accelerators' pods too.
  source: Project-HAMi/HAMi v2.10.0, charts/hami and README.md
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      hami: {version: 2.5.0}
    pools:
      t4: {accelerator: hami, nodes: 1, model: Tesla-T4, devices: 2}
  fix: {"2.5.0": "2.10.0"}
