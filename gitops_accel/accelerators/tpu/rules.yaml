tpu-selector-missing:
  summary: A pod requests TPUs without selecting both the model and the topology.
  why: >-
    GKE's admission rule tpu-accelerator-topology-constraints rejects such a pod. A compute class, a Kueue queue or dynamic
    slicing can supply the selectors. One may apply unseen, such as a namespace's default class, so this is a warning.
  source: docs.cloud.google.com/kubernetes-engine/docs/how-to/tpus
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: serve}
    spec:
      nodeSelector:
        cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {google.com/tpu: 4}}
  fix: {"tpu-v6e-slice": "tpu-v6e-slice\n    cloud.google.com/gke-tpu-topology: 2x2"}

tpu-unknown-model:
  summary: A TPU model is not one of GKE's label values.
  why: >-
    The values differ from the product names, and v5e is tpu-v5-lite-podslice. New models appear, so this is a warning. It is an
    error only for a spec's pool that does not give its chips per node.
  source: docs.cloud.google.com/kubernetes-engine/docs/concepts/plan-tpus
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: serve}
    spec:
      nodeSelector:
        cloud.google.com/gke-tpu-accelerator: tpu-v5e-slice
        cloud.google.com/gke-tpu-topology: 2x2
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {google.com/tpu: 4}}
  fix: {"tpu-v5e-slice": "tpu-v5-lite-podslice"}

tpu-topology:
  summary: A TPU topology has the wrong shape for its model.
  why: >-
    v3, v5e and v6e slices have two dimensions, and v4, v5p and TPU7x slices three. No node carries another form. A topology of
    the right form that is not listed is a warning.
  source: docs.cloud.google.com/kubernetes-engine/docs/concepts/plan-tpus
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: serve}
    spec:
      nodeSelector:
        cloud.google.com/gke-tpu-accelerator: tpu-v5p-slice
        cloud.google.com/gke-tpu-topology: 2x2
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {google.com/tpu: 4}}
  fix: {"2x2": "2x2x1"}

tpu-under-gpu-label:
  summary: A TPU model is selected under the label for GPUs.
  why: GKE writes only GPU models under cloud.google.com/gke-accelerator, so no node matches.
  source: docs.cloud.google.com/kubernetes-engine/docs/how-to/tpus
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: serve}
    spec:
      nodeSelector:
        cloud.google.com/gke-accelerator: tpu-v6e-slice
        cloud.google.com/gke-tpu-topology: 2x2
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {google.com/tpu: 4}}
  fix: {"gke-accelerator": "gke-tpu-accelerator"}

tpu-partial-node:
  summary: A pod requests only some of its node's TPU chips.
  why: GKE gives a node's chips to one pod, and rejects a pod that asks for another number.
  source: docs.cloud.google.com/kubernetes-engine/docs/how-to/tpus
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: serve}
    spec:
      nodeSelector:
        cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
        cloud.google.com/gke-tpu-topology: 2x2
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {google.com/tpu: 1}}
  fix: {"tpu: 1": "tpu: 4"}

tpu-pod-count:
  summary: A workload does not run one pod on each node of its TPU slice.
  why: >-
    The hosts of a slice start together, and those that run wait for the missing ones. Another object may supply the other pods,
    so this is a warning.
  source: docs.cloud.google.com/kubernetes-engine/docs/how-to/tpus
  wrong: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      completionMode: Indexed
      completions: 4
      parallelism: 2
      template:
        spec:
          restartPolicy: Never
          subdomain: train
          nodeSelector:
            cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
            cloud.google.com/gke-tpu-topology: 4x4
          containers:
            - name: train
              image: registry.example.com/train:1.0
              resources: {limits: {google.com/tpu: 4}}
  fix: {"parallelism: 2": "parallelism: 4"}

tpu-chips-per-node:
  summary: A TPU pool's chips per node are missing, or do not suit its topology.
  why: A 2x4 slice is one node of eight chips or two nodes of four. For other known topologies there is one choice.
  source: docs.cloud.google.com/kubernetes-engine/docs/concepts/plan-tpus
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.32"
    delivery: {tool: helm}
    pools:
      serve: {accelerator: tpu, nodes: 2, model: tpu-v6e-slice, topology: 2x4}
  fix: {"2x4": "2x4, devices: 8"}

tpu-node-count:
  summary: A multi-host TPU pool does not have exactly the nodes of one slice.
  why: GKE creates and removes such a node pool whole. Its size is the topology's chips divided by the chips per node, or zero.
  source: docs.cloud.google.com/kubernetes-engine/docs/concepts/plan-tpus
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.32"
    delivery: {tool: helm}
    pools:
      train: {accelerator: tpu, nodes: 2, model: tpu-v6e-slice, topology: 4x4}
  fix: {"nodes: 2": "nodes: 4"}

tpu-platform:
  summary: A TPU pool is in a cluster that is not GKE, or that is too old for its test.
  why: Nothing installs a TPU device plugin, because GKE supplies it. The multi-host test is an Indexed Job, which needs Kubernetes 1.22.
  source: docs.cloud.google.com/kubernetes-engine/docs/how-to/tpus
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.32"
    delivery: {tool: helm}
    platform: eks
    pools:
      serve: {accelerator: tpu, nodes: 1, model: tpu-v6e-slice, topology: 2x2}
  fix: {"platform: eks": "platform: gke"}
