amd-overlapping-device-configs:
  summary: Two DeviceConfigs select the same node.
  why: >-
    The operator gives a node to one DeviceConfig, and refuses the whole of any other that selects it. Its chart makes
    one named `default` for every AMD GPU node, unless `crds.defaultCR.install` is false.
  source: ROCm/gpu-operator v1.5.1, internal/controllers/device_config_reconciler.go (validateNodeAssignments)
  wrong: |
    apiVersion: amd.com/v1alpha1
    kind: DeviceConfig
    metadata: {name: most, namespace: kube-amd-gpu}
    spec:
      selector: {gpu: amd}
    ---
    apiVersion: amd.com/v1alpha1
    kind: DeviceConfig
    metadata: {name: training, namespace: kube-amd-gpu}
    spec:
      selector: {gpu: amd, role: training}
  fix: {"{gpu: amd}": "{gpu: amd, role: serving}"}

amd-device-config-refused:
  summary: The operator refuses a DeviceConfig that its CRD accepts.
  why: >-
    It runs the device plugin or the DRA driver, never both, and takes two device plugin arguments. It reports a fault
    in the object's status, and deploys nothing.
  source: ROCm/gpu-operator v1.5.1, internal/validator/specValidators.go
  wrong: |
    apiVersion: amd.com/v1alpha1
    kind: DeviceConfig
    metadata: {name: gpus, namespace: kube-amd-gpu}
    spec:
      devicePlugin:
        devicePluginArguments: {resource-naming-strategy: mixed}
  fix: {"resource-naming-strategy": "resource_naming_strategy"}

amd-driver-build:
  summary: The operator is to build a driver, and cannot.
  why: >-
    Kernel Module Management builds the driver in the cluster and pushes it to `driver.image`. Outside OpenShift the
    default is a placeholder. In a DeviceConfig with a `driver` block, `enable` defaults to true.
  source: ROCm/gpu-operator v1.5.1, internal/kmmmodule/kmmmodule.go and helm-charts-k8s/crds/deviceconfig-crd.yaml
  wrong: |
    apiVersion: amd.com/v1alpha1
    kind: DeviceConfig
    metadata: {name: gpus, namespace: kube-amd-gpu}
    spec:
      driver: {blacklist: false}
  fix: {"blacklist": "enable"}

amd-selects-no-node:
  summary: A DeviceConfig's selector matches no node.
  why: >-
    The operator then deploys nothing. Helm merges a selector in the chart's values with the chart's own, so one for
    virtual functions must set `amd-gpu` to null.
  source: ROCm/gpu-operator v1.5.1, internal/controllers/device_config_reconciler.go and helm-charts-k8s/values.yaml
  wrong: |
    apiVersion: helm.cattle.io/v1
    kind: HelmChart
    metadata: {name: amd, namespace: kube-system}
    spec:
      chart: gpu-operator-charts
      valuesContent: |
        deviceConfig:
          spec:
            selector: {feature.node.kubernetes.io/amd-vgpu: "true"}
  fix: {"\"true\"}": "\"true\", feature.node.kubernetes.io/amd-gpu: null}"}

amd-taint-not-tolerated:
  summary: AMD's device plugin, labeller, driver or config manager does not tolerate a GPU node's taint.
  why: Neither chart tolerates a GPU taint by default, and a DeviceConfig has a list of tolerations for each part.
  source: ROCm/gpu-operator v1.5.1, internal/plugin/plugin.go; ROCm/k8s-device-plugin v1.31.0.9, helm/amd-gpu/values.yaml
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      mi300: {accelerator: amd, model: MI300X, nodes: 2, devices: 8, taints: ["amd.com/gpu:NoSchedule"]}
  wrong: |
    apiVersion: amd.com/v1alpha1
    kind: DeviceConfig
    metadata: {name: gpus, namespace: kube-amd-gpu}
    spec:
      devicePlugin: {enableNodeLabeller: false}
  fix: {"false}": "false, devicePluginTolerations: [{key: amd.com/gpu, operator: Exists}]}"}

amd-resource-naming:
  summary: A pod requests a name that the device plugin's naming strategy does not give.
  why: >-
    Under `single`, every GPU or partition is `amd.com/gpu`. Under `mixed`, each is named after its mode, such as
    `amd.com/spx_nps1`, unless the card has no partitions. With a spec or a node list, requests are held against the
    pools instead.
  source: ROCm/k8s-device-plugin v1.31.0.9, cmd/k8s-device-plugin/main.go (getResourceList)
  wrong: |
    apiVersion: amd.com/v1alpha1
    kind: DeviceConfig
    metadata: {name: gpus, namespace: kube-amd-gpu}
    spec:
      devicePlugin: {enableNodeLabeller: true}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: serve}
    spec:
      containers:
        - {name: serve, image: "example.com/serve:1", resources: {limits: {amd.com/cpx_nps4: 1}}}
  fix: {"amd.com/cpx_nps4": "amd.com/gpu"}

amd-partition:
  summary: A pool's partition modes cannot be applied or advertised.
  why: >-
    The card must have partitions, the modes must cover every GPU and share one memory mode, and the device plugin
    exits on unlike modes under the `single` strategy.
  source: >-
    ROCm/gpu-operator v1.5.1, docs/dcm/device-config-manager-configmap.md; ROCm/k8s-device-plugin v1.31.0.9,
    cmd/k8s-device-plugin/main.go
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      mi300: {accelerator: amd, model: MI300X, nodes: 2, devices: 8, partition: {cpx_nps1: 2, spx_nps1: 6}}
  fix: {"devices: 8": "devices: 8, naming: mixed"}

amd-operator-version:
  summary: The AMD GPU Operator cannot be installed at these versions.
  why: Its chart refuses Kubernetes before 1.29, and the generated values use switches that came with chart 1.5.
  source: ROCm/gpu-operator v1.4.1 and v1.5.1, helm-charts-k8s/Chart.yaml and values.yaml
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.28"
    delivery: {tool: helm}
    pools:
      mi300: {accelerator: amd, nodes: 2, devices: 8}
  fix: {"1.28": "1.34"}
