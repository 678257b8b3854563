invalid-spec:
  summary: A spec or an overlay has an unknown key, a missing one, or a value that cannot be used.
  why: Nothing is generated from a spec with errors. The finding points into the file that set the value.
  source: schemas/spec.schema.json
  wrong: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      gpu: {accelerator: nvidia, model: NVIDIA-L4, nodes: 2, device: 1, labels: {team: vision}}
  fix: {"device:": "devices:"}
unused-setting:
  summary: A spec tunes a component that it does not install.
  why: With `install` false nothing is generated for the component, so its values and patches reach nothing.
  source: docs/spec.md
  wrong: |
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      gpu: {accelerator: nvidia, model: NVIDIA-L4, nodes: 2, devices: 1, labels: {team: vision}}
    accelerators:
      nvidia: {install: false, values: {dcgmExporter: {enabled: false}}}
  fix: {"install: false, ": ""}
invalid-config:
  summary: The config file has an unknown key, or a value that cannot be used.
  why: >-
    A config that fails its schema is not used at all, so the checks that it adds do not run.
    The finding points into .gitops-accel.yaml, or into the file given with `--config`.
  source: schemas/config.schema.json
  file: .gitops-accel.yaml
  wrong: |
    excludes: [testdata]
  fix: {"excludes": "exclude"}
invalid-node-list:
  summary: The file given with `--nodes` is not a list of Nodes, or has a value that no real Node has.
  why: Without a sound list there is no cluster model, so nothing is checked against the nodes.
  source: The output of `kubectl get nodes -o yaml`.
  command: validate settings.yaml --nodes nodes.yaml
  files:
    settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: ml}
  file: nodes.yaml
  wrong: |
    apiVersion: v1
    kind: List
    items:
      - apiVersion: v1
        kind: Node
        metadata: {name: gpu-1}
        status: {allocatable: {nvidia.com/gpu: eight}}
  fix: {"eight": "\"8\""}

pool-resource-conflict:
  summary: A pool's `resources` and `plugins` must leave the names of its own accelerator alone.
  why: The kubelet keeps one plugin for each resource name, and a label has one value.
  source: The Kubernetes device plugin API.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      npu: {accelerator: ascend, model: Ascend910B, nodes: 1, devices: 8, resources: {huawei.com/Ascend910: 4}}
  fix: {"huawei.com/Ascend910": "rdma/hca"}
