openxpu-slice-syntax:
  summary: OPENXPU_XPU_SHARES or YOYO_XPU_SHARES is malformed.
  why: >-
    The host runtime reads GPU:MB-PERCENT% or GPU:PERCENT%, joined by commas, where GPU is an index or a UUID.
    Kubernetes accepts any text. A size with no percentage, a size of 0 and a near miss of the variable's name are
    warnings, as the runtime's source is closed.
  source: OpenXPU's installation guide; openxpu/hivedscheduler, commit b6210bb, pkg/common/utils.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: train
          image: registry.example.com/train:1
          env: [{name: OPENXPU_XPU_SHARES, value: "0:4096-50"}]
  fix: {4096-50: 4096-50%}

openxpu-set-by-hand:
  summary: A pod that asks for shares sets a variable or an annotation that OpenXPU writes.
  why: >-
    The extender chooses the GPU and the plugin passes it on. A value in the manifest can put the container on a GPU or
    a slice that the extender has given to another pod.
  source: xpucube/xpu-device-plugin, commit f849f17, pkg/gpu/nvidia/allocate.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: train
          image: registry.example.com/train:1
          resources:
            limits: {openxpu.com/xpu-shares: 2}
          env: [{name: NVIDIA_VISIBLE_DEVICES, value: all}]
  fix: {"[{name: NVIDIA_VISIBLE_DEVICES, value: all}]": "[]"}

openxpu-counts-requested:
  summary: A pod asks for xpu-counts.
  why: >-
    The plugin writes the number of GPUs into the node's status for the extender. No device stands behind it, so the pod
    starts without a GPU.
  source: xpucube/xpu-device-plugin, commit f849f17, pkg/gpu/nvidia/podmgr.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: train
          image: registry.example.com/train:1
          resources:
            limits: {openxpu.com/xpu-counts: 1}
  fix: {xpu-counts: xpu-shares}

openxpu-shares-with-unit:
  summary: Shares are written as a memory size.
  why: >-
    One share is 1000 MiB. Kubernetes reads 4Gi as over four billion shares, and the pod stays Pending.
  source: xpucube/xpu-device-plugin, commit f849f17, pkg/gpu/nvidia/nvidia.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: train
          image: registry.example.com/train:1
          resources:
            limits: {openxpu.com/xpu-shares: 4Gi}
  fix: {4Gi: "4"}

openxpu-shares-in-init-container:
  summary: An init container asks for shares.
  why: >-
    The extender sums the limits of ordinary containers only, so it reserves nothing for an init container.
  source: xpucube/xpu-scheduler-extender, commit 4e509ad, pkg/utils/pod.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers: [{name: serve, image: registry.example.com/serve:1}]
      initContainers:
        - name: train
          image: registry.example.com/train:1
          resources:
            limits: {openxpu.com/xpu-shares: 2}
  fix: {"openxpu.com/xpu-shares: 2": "cpu: 1"}

openxpu-newer-pod-field:
  summary: A pod that asks for shares has a field that the extender does not know.
  why: >-
    The extender uses Kubernetes 1.11's types and writes the whole pod back when it binds. That drops newer fields,
    which the API server should refuse as a change to the pod. This is inferred from the source, so it is a warning.
  source: xpucube/xpu-scheduler-extender, commit 4e509ad, pkg/cache/nodes.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      runtimeClassName: nvidia
      containers:
        - name: train
          image: registry.example.com/train:1
          resources:
            limits: {openxpu.com/xpu-shares: 2}
  fix: {"  runtimeClassName: nvidia\n": ""}

openxpu-extender-bypassed:
  summary: A pod asks for shares, but is not scheduled through the extender.
  why: >-
    Only the extender chooses a GPU. A pod with nodeName, or one whose scheduler does not call the extender, is bound
    all the same, and its NVIDIA_VISIBLE_DEVICES names no GPU. Without a spec or that scheduler's config, the finding is
    at most a warning.
  source: xpucube/xpu-device-plugin, commit f849f17, pkg/gpu/nvidia/allocate.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      nodeName: gpu-1
      containers:
        - name: train
          image: registry.example.com/train:1
          resources:
            limits: {openxpu.com/xpu-shares: 2}
  fix: {"nodeName: gpu-1": "nodeSelector: {kubernetes.io/hostname: gpu-1}"}

openxpu-extender-entry:
  summary: The scheduler's entry does not match what the extender serves.
  why: >-
    The extender has a filter and a bind route and no others, reads node names only, and must be called for the shares
    resource.
  source: xpucube/xpu-scheduler-extender, commit 4e509ad, pkg/routes/routes.go and pkg/scheduler/predicate.go
  wrong: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    extenders:
      - urlPrefix: http://127.0.0.1:32766/xpu-schd-ext
        filterVerb: filter
        bindVerb: bind
        nodeCacheCapable: false
        managedResources: [{name: openxpu.com/xpu-shares}]
  fix: {"nodeCacheCapable: false": "nodeCacheCapable: true"}

openxpu-extender-url:
  summary: The URL's path, port or scheme does not lead to the extender.
  why: >-
    The extender serves plain HTTP under /xpu-schd-ext. The port is compared with its Service and Deployment where they
    are among the files, and otherwise with the spec.
  source: xpucube/xpu-scheduler-extender, commit 4e509ad, pkg/routes/routes.go
  wrong: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    extenders:
      - urlPrefix: http://127.0.0.1:32766/gpushare-scheduler
        filterVerb: filter
        bindVerb: bind
        nodeCacheCapable: true
        managedResources: [{name: openxpu.com/xpu-shares}]
  fix: {gpushare-scheduler: xpu-schd-ext}

openxpu-extender-deployment:
  summary: The extender's Deployment or Service is wrong.
  why: >-
    The Service must send to the port in the variable PORT. One replica must run, as its accounts are in memory. The
    vendor's manifest selects the master label, which kubeadm stopped setting in 1.24.
  source: xpucube/xpu-scheduler-extender, commit 4e509ad, config/xpu-scheduler-extender.yaml and cmd/main.go
  wrong: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: xpu-scheduler-extender}
    spec:
      replicas: 2
      selector:
        matchLabels: {app: xpu}
      template:
        metadata:
          labels: {app: xpu}
        spec:
          containers:
            - name: xpu
              image: openxpu/xpu-scheduler-extender:v2.0.23
  fix: {"replicas: 2": "replicas: 1"}

openxpu-device-plugin:
  summary: The device plugin's DaemonSet is wrong.
  why: >-
    The plugin exits without NODE_NAME, miscounts memory with --memory-unit=MiB, must tolerate its nodes' taints, and
    must not share them with NVIDIA's device plugin.
  source: xpucube/xpu-device-plugin, commit f849f17, pkg/gpu/nvidia/podmgr.go and allocate.go
  wrong: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: xpu-device-plugin}
    spec:
      selector:
        matchLabels: {app: xpu}
      template:
        metadata:
          labels: {app: xpu}
        spec:
          containers:
            - name: xpu
              image: openxpu/xpu-device-plugin:v2.0.23
              env:
                - {name: NODENAME, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
  fix: {NODENAME: NODE_NAME}

openxpu-mixed-names:
  summary: The yoyoworks.com and openxpu.com names are mixed.
  why: >-
    Each build of the plugin and the extender knows one resource name. The images, the scheduler's managedResources and
    the workloads must all use the same set.
  source: xpucube/xpu-device-plugin, commit f849f17, and Ray-xpucube/xpu-device-plugin, commit cc2833f, pkg/gpu/nvidia/const.go
  wrong: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    extenders:
      - urlPrefix: http://127.0.0.1:32766/xpu-schd-ext
        filterVerb: filter
        bindVerb: bind
        nodeCacheCapable: true
        managedResources: [{name: openxpu.com/xpu-shares}]
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: train
          image: registry.example.com/train:1
          resources:
            limits: {yoyoworks.com/xpu-shares: 2}
  fix: {yoyoworks.com: openxpu.com}

openxpu-gpu-memory:
  summary: A pool's GPU memory is not known.
  why: >-
    A GPU gives one share for each whole 1000 MiB that its driver reports. For a card without a confirmed figure, the
    spec must give it.
  source: xpucube/xpu-device-plugin, commit f849f17, pkg/gpu/nvidia/nvidia.go
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      shared:
        accelerator: openxpu
        nodes: 1
        devices: 2
        model: Tesla-T44
  fix: {Tesla-T44: Tesla-T4}

openxpu-node-label:
  summary: A pool's labels contradict those that OpenXPU needs.
  why: >-
    xpu=true selects the nodes of the device plugin, and nvidia.com/gpu.deploy.operands=false keeps NVIDIA's operator
    off them. Both are added to every OpenXPU pool.
  source: OpenXPU's installation guide
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      shared:
        accelerator: openxpu
        nodes: 1
        devices: 2
        model: Tesla-T4
        labels: {xpu: "false"}
  fix: {'xpu: "false"': "team: vision"}

openxpu-scheduler-setting:
  summary: A setting does not suit the chosen scheduler wiring.
  why: >-
    A second scheduler needs a name of its own and a release that suits the cluster. The control plane's scheduler
    cannot be changed on a managed service. Each wiring ignores the other's settings.
  source: xpucube/xpu-scheduler-extender, commit 4e509ad, config/scheduler-policy-config.json
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      openxpu:
        kubeScheduler: {name: default-scheduler}
    pools:
      shared:
        accelerator: openxpu
        nodes: 1
        devices: 2
        model: Tesla-T4
  fix: {default-scheduler: gpu-scheduler}

openxpu-shares-exceed-gpu:
  summary: All of a pod's shares must fit on one GPU.
  why: A node advertises the shares of all its GPUs, but the extender gives a pod one GPU, so a larger pod stays Pending.
  source: xpucube/xpu-scheduler-extender, commit 4e509ad, pkg/cache/nodes.go and pkg/utils/pod.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      schedulerName: xpu-scheduler
      containers:
        - name: main
          image: registry.example.com/train:1.0
          resources:
            limits: {yoyoworks.com/xpu-shares: 20}
  fix: {"shares: 20": "shares: 15"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.24"
    delivery: {tool: helm}
    pools:
      shared: {accelerator: openxpu, model: Tesla-T4, nodes: 1, devices: 2}
