ascend-resource-name:
  summary: A pool's resource name must be known from its model, or given on stack huawei-cloud.
  why: Huawei Cloud's names are confirmed for 910 and 310 chips only, and a guess would leave pods Pending. MindCluster's names are fixed.
  source: vllm-project/vllm-ascend 00727e8ed579, docs/source/user_guide/deployment_guide/using_volcano_kthena.md
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      ascend: {stack: huawei-cloud}
    pools:
      npu: {accelerator: ascend, model: Ascend310P, nodes: 1, devices: 8}
  fix: {"Ascend310P": "Ascend310P, resourceName: huawei.com/ascend-310"}

ascend-unused-setting:
  summary: The device plugin's settings have no effect on stack huawei-cloud.
  why: The platform's add-on runs the device plugin there, so none is generated.
  source: vllm-project/vllm-ascend 00727e8ed579, docs/source/user_guide/deployment_guide/using_volcano_kthena.md
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      ascend: {stack: huawei-cloud, version: v26.1.0}
    pools:
      npu: {accelerator: ascend, model: Ascend910, nodes: 1, devices: 8}
  fix: {", version: v26.1.0": ""}

ascend-kubernetes-version:
  summary: MindCluster should support the cluster's Kubernetes version.
  why: Huawei lists Kubernetes 1.17 to 1.34. The device plugin may work on later versions, but is not supported there.
  source: Ascend/mind-cluster v26.1.0, docs/en/scheduling/installation_guide/01_environment_dependencies.md
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.35"
    delivery: {tool: helm}
    accelerators:
      ascend: {stack: mindcluster}
    pools:
      npu: {accelerator: ascend, model: Ascend910, nodes: 1, devices: 8}
  fix: {"1.35": "1.34"}

ascend-plugin-version:
  summary: The device plugin should be recent enough for the pool's chip.
  why: A plugin that does not know the chip advertises nothing. Manifests for the Ascend 950 came with the 26.0 line.
  source: Ascend/mind-cluster v7.3.2 and v26.0.1, component/ascend-device-plugin/build
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      ascend: {version: v7.3.2}
    pools:
      npu: {accelerator: ascend, model: Ascend950, nodes: 1, devices: 8}
  fix: {"v7.3.2": "v26.1.0"}

ascend-plugin-flags:
  summary: MindCluster's device plugin exits on a removed flag, and on flags that exclude each other.
  why: Its pod then restarts for ever, and the node advertises no NPU.
  source: Ascend/mind-cluster v26.1.0, component/ascend-device-plugin/main.go
  wrong: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: npu-agent}
    spec:
      selector: {matchLabels: {app: npu-agent}}
      template:
        metadata: {labels: {app: npu-agent}}
        spec:
          containers:
            - name: main
              image: registry.example.com/ascend-k8sdeviceplugin:v26.1.0
              command: [device-plugin, -useAscendDocker=true]
  fix: {", -useAscendDocker=true": ""}

ascend-second-plugin:
  summary: MindCluster's device plugin should not run beside Huawei Cloud's.
  why: The two advertise the same chips under different names, so two pods can be given one NPU.
  source: vllm-project/vllm-ascend 00727e8ed579, docs/source/user_guide/deployment_guide/using_volcano_kthena.md
  wrong: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: npu-agent}
    spec:
      selector: {matchLabels: {app: npu-agent}}
      template:
        metadata: {labels: {app: npu-agent}}
        spec:
          containers:
            - name: main
              image: registry.example.com/ascend-k8sdeviceplugin:v26.1.0
  fix: {"ascend-k8sdeviceplugin": "npu-exporter"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      ascend: {stack: huawei-cloud}
    pools:
      npu: {accelerator: ascend, model: Ascend910, nodes: 1, devices: 8}

ascend-npu-count:
  summary: MindCluster's Volcano gives a pod only some counts of NPUs.
  why: >-
    The counts follow from the job's policy annotation or its accelerator-type selector. With neither they are 1, 2, 4 and 8,
    even on 910B chips. It is an error only where the Volcano config in view has the NPU plugin.
  source: Ascend/mind-cluster v26.1.0, component/ascend-for-volcano/internal/npu/factory.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      schedulerName: volcano
      containers:
        - name: main
          image: registry.example.com/train:1.0
          resources:
            limits: {huawei.com/Ascend910: 3}
  fix: {"Ascend910: 3": "Ascend910: 4"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    addons:
      volcano: {install: false}
    pools:
      npu: {accelerator: ascend, model: Ascend910, nodes: 1, devices: 8}

ascend-one-vnpu-per-container:
  summary: A container gets at most one static virtual NPU.
  why: The scheduler places the pod, and the device plugin then refuses it on the node.
  source: Ascend/mind-cluster v26.1.0, component/ascend-device-plugin/pkg/server/plugin.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: main
          image: registry.example.com/train:1.0
          resources:
            limits: {huawei.com/Ascend310P-2c: 2}
  fix: {"2c: 2": "4c: 1"}
