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
