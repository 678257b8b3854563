policy-pool:
  summary: A pod can land on a pool that the team's policy does not let it use.
  why: >-
    The scheduler may put a pod on any pool that takes it, so it is not enough that an allowed pool does too.
    `allowedPools` and `forbiddenPools` need a spec or a node list, and are listed as unchecked without one.
  source: &source The `policy` key of .gitops-accel.yaml; see docs/policy.md.
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      notebooks: {nodes: 2, accelerator: nvidia, model: NVIDIA-L4, devices: 1, labels: {use: notebooks}}
      train: {nodes: 2, accelerator: nvidia, model: NVIDIA-L4, devices: 8, labels: {use: train}}
  files:
    .gitops-accel.yaml: |
      policy:
        students: {namespaces: [research], allowedPools: [notebooks]}
  wrong: &pod |
    apiVersion: v1
    kind: Pod
    metadata: {name: lab, namespace: research}
    spec:
      containers:
        - name: main
          image: example/lab
          resources: {limits: {nvidia.com/gpu: 1}}
  fix: {"spec:\n": "spec:\n  nodeSelector: {use: notebooks}\n"}

policy-resource:
  summary: A pod asks for a resource that the team's policy does not let it use.
  why: "`allowedResources` and `forbiddenResources` judge every extended resource, such as whole GPUs against shared ones."
  source: *source
  files:
    .gitops-accel.yaml: |
      policy:
        slices-only: {namespaces: [research], allowedResources: [nvidia.com/mig-*]}
  wrong: *pod
  fix: {"nvidia.com/gpu": "nvidia.com/mig-1g.10gb"}

policy-pod-devices:
  summary: A pod asks for more devices than the team's policy allows.
  why: >-
    `maxDevicesPerPod` counts as the scheduler does: the containers and sidecars together, or an init container if
    that is more.
  source: *source
  files:
    .gitops-accel.yaml: |
      policy:
        small-pods: {maxDevicesPerPod: 2}
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: lab, namespace: research}
    spec:
      containers:
        - name: main
          image: example/lab
          resources: {limits: {nvidia.com/gpu: 4}}
  fix: {"gpu: 4": "gpu: 2"}

policy-namespace-devices:
  summary: The workloads of a namespace together ask for more devices than the team's policy allows.
  why: >-
    `maxDevicesPerNamespace` adds up every replica as if all ran at once, and an autoscaler at its maximum. The
    finding is at the workload that adds most, and lists the others.
  source: *source
  files:
    .gitops-accel.yaml: |
      policy:
        budget: {maxDevicesPerNamespace: 4}
  wrong: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: serve, namespace: research}
    spec:
      replicas: 6
      selector: {matchLabels: {app: serve}}
      template:
        metadata: {labels: {app: serve}}
        spec:
          containers:
            - name: main
              image: example/serve
              resources: {limits: {nvidia.com/gpu: 1}}
  fix: {"replicas: 6": "replicas: 4"}

policy-label:
  summary: A workload lacks a label that the team's policy requires, or has a value that it does not allow.
  why: A label of `requiredLabels` may be on the object or on its pod template.
  source: *source
  files:
    .gitops-accel.yaml: |
      policy:
        billing: {requiredLabels: [team]}
  wrong: *pod
  fix: {"namespace: research": "namespace: research, labels: {team: vision}"}

policy-queue:
  summary: A workload goes through no queue, or through one that the team's policy does not allow.
  why: >-
    A pod outside Kueue's and Volcano's queues takes devices ahead of those that wait their turn. For `requireQueue`
    and `allowedQueues`, a queue counts only where it takes effect.
  source: *source
  files:
    .gitops-accel.yaml: |
      policy:
        fair-share: {appliesTo: devices, requireQueue: true}
  wrong: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: train
      namespace: research
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: example/train
              resources: {limits: {nvidia.com/gpu: 1}}
  fix: {"  namespace: research\n": "  namespace: research\n  labels: {kueue.x-k8s.io/queue-name: research}\n"}

policy-priority-class:
  summary: A workload names no priority class, or one that the team's policy does not allow.
  why: >-
    Priority decides who is evicted for whom. `requirePriorityClass` and `allowedPriorityClasses` read the pod's
    class, a job's own, and Kueue's label.
  source: *source
  files:
    .gitops-accel.yaml: |
      policy:
        preemptible: {requirePriorityClass: true, allowedPriorityClasses: [low]}
  wrong: *pod
  fix: {"spec:\n": "spec:\n  priorityClassName: low\n"}

policy-registry:
  summary: An image is not from a registry that the team's policy allows.
  why: >-
    A name without a host is on docker.io. An entry of `allowedRegistries` must match whole parts of the name, so a
    longer host or folder name does not pass.
  source: *source
  files:
    .gitops-accel.yaml: |
      policy:
        own-images: {allowedRegistries: [registry.example.com/ml]}
  wrong: *pod
  fix: {"example/lab": "registry.example.com/ml/lab"}

policy-image-pin:
  summary: An image is not pinned as firmly as the team's policy asks.
  why: >-
    With `latest`, or no tag, two nodes may run different code under one commit. `pinImages: tag` refuses those, and
    `pinImages: digest` anything without a digest.
  source: *source
  files:
    .gitops-accel.yaml: |
      policy:
        pinned: {pinImages: tag}
  wrong: *pod
  fix: {"example/lab": "example/lab:1.4.2"}

policy-device-bypass:
  summary: A pod reaches for devices past the device plugin, which the team's policy forbids.
  why: >-
    The scheduler and quotas count only what a pod requests. A runtime's variable, mount or annotation, a host's
    device file or a privileged container can give it devices that are allocated to others.
  source: >-
    NVIDIA/cloud-native-docs 52dcb7b8d956, container-toolkit/docker-specialized.md and gpu-operator/cdi.rst; each
    accelerator's policy.yaml names its own.
  files:
    .gitops-accel.yaml: |
      policy:
        no-bypass: {forbidDeviceBypass: true}
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: lab, namespace: research}
    spec:
      containers:
        - name: main
          image: example/lab
          env: [{name: NVIDIA_VISIBLE_DEVICES, value: all}]
  fix: {"env: [{name: NVIDIA_VISIBLE_DEVICES, value: all}]": "resources: {limits: {nvidia.com/gpu: 1}}"}

invalid-policy:
  summary: A policy names a cluster, a pool, a resource or a namespace that does not exist, or has no rule.
  why: A misspelt name would switch a rule off, or turn it on everything, without a sign.
  source: *source
  file: .gitops-accel.yaml
  wrong: |
    policy:
      small-pods:
        maxDevicesPerPod: {nvidia.com/gpus: 2}
  fix: {"gpus": "gpu"}
