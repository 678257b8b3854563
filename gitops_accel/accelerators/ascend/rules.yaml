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
  summary: A setting for a part of MindCluster that is not generated has no effect.
  why: On stack huawei-cloud the platform runs the device plugin, and the settings under volcano are for MindCluster's build alone.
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
  summary: MindCluster's device plugin exits on a flag that its version lacks, on a bad value, and on flags that exclude each other.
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

ascend-layout:
  summary: A pool's virtual NPUs or mixed cards must be ones that its chips and its scheduler allow.
  why: Each chip has its own sizes, which together cannot take more than its AI cores. The nodes would never advertise the others.
  source: Ascend/mind-cluster v26.1.0, docs/en/scheduling/usage/virtual_instance/virtual_instance_with_hdk
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.32"
    delivery: {tool: helm}
    accelerators:
      ascend: {stack: mindcluster}
    pools:
      npu: {accelerator: ascend, model: Ascend310P, nodes: 1, devices: 4, vnpu: {sizes: {8c: 1}}}
  fix: {"8c": "4c"}

ascend-volcano-settings:
  summary: The settings of MindCluster's Volcano must be complete and agree with each other.
  why: Volcano skips a plugin whose name is not the one in its image, and then places NPU pods that the device plugin refuses.
  source: Ascend/mind-cluster v26.1.0, component/ascend-for-volcano/build/build.sh
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.32"
    delivery: {tool: helm}
    accelerators:
      ascend: {volcano: {build: mindcluster, schedulerImage: "registry.example.com/vc-scheduler:ours"}}
    pools:
      npu: {accelerator: ascend, model: Ascend910, nodes: 1, devices: 8}
  fix: {"build: mindcluster": "build: mindcluster, plugin: volcano-npu_v26.1.0"}

ascend-volcano-mismatch:
  summary: The device plugin, the scheduler and the pods must agree on who picks the chips.
  why: With -volcanoType=true the plugin hands out the chips that MindCluster's Volcano wrote on the pod. A pod that another scheduler placed fails on the node.
  source: Ascend/mind-cluster v26.1.0, component/ascend-device-plugin/pkg/server/plugin.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: serve}
    spec:
      schedulerName: default-scheduler
      containers:
        - name: main
          image: registry.example.com/serve:1.0
          resources:
            limits: {huawei.com/Ascend910: 1}
  fix: {"default-scheduler": "volcano"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.32"
    delivery: {tool: helm}
    accelerators:
      ascend: {volcano: {build: mindcluster}}
    pools:
      npu: {accelerator: ascend, model: Ascend910, nodes: 1, devices: 8}

ascend-dynamic-vnpu:
  summary: A pod that asks for huawei.com/npu-core needs the label ring-controller.atlas.
  why: MindCluster's Volcano picks its handler by that label. Without a handler, no virtual NPU is made.
  source: Ascend/mind-cluster v26.1.0, component/ascend-for-volcano/common/util/job.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: serve}
    spec:
      schedulerName: volcano
      containers:
        - name: main
          image: registry.example.com/serve:1.0
          resources:
            limits: {huawei.com/npu-core: 2}
  fix: {"name: serve": "name: serve, labels: {ring-controller.atlas: ascend-310P}"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.32"
    delivery: {tool: helm}
    accelerators:
      ascend: {volcano: {build: mindcluster}}
    pools:
      npu: {accelerator: ascend, model: Ascend310P, nodes: 1, devices: 4, vnpu: {dynamic: true}}

ascend-key-ignored:
  summary: MindCluster's annotations and labels belong on the pod, or on the job that makes its PodGroup.
  why: The scheduler does not read them from a Deployment or a batch Job, nor an annotation from the labels. It falls back to its default.
  source: Ascend/mind-cluster v26.1.0, component/ascend-for-volcano/plugin/job.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: serve, labels: {huawei.com/schedule_policy: chip8-node8}}
    spec:
      schedulerName: volcano
      containers:
        - name: main
          image: registry.example.com/serve:1.0
          resources:
            limits: {huawei.com/Ascend910: 2}
  fix: {"labels": "annotations"}

ascend-image-never-pulled:
  summary: A MindCluster image from a registry should not keep imagePullPolicy Never.
  why: Huawei's manifests expect an image built on each node. With a registry's image, a node that lacks it reports ErrImageNeverPull.
  source: Ascend/mind-cluster v26.1.0, component/ascend-device-plugin/build/ascendplugin.yaml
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
              imagePullPolicy: Never
  fix: {"Never": "IfNotPresent"}

ascend-plugin-selector:
  summary: From v26.1, the device plugin should not select nodes by the label accelerator.
  why: Older manifests select that label, which an administrator set. The plugin now writes it, so a new node lacks it.
  source: Ascend/mind-cluster v26.0.1 and v26.1.0, component/ascend-device-plugin/build
  wrong: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: npu-agent}
    spec:
      selector: {matchLabels: {app: npu-agent}}
      template:
        metadata: {labels: {app: npu-agent}}
        spec:
          nodeSelector: {accelerator: huawei-Ascend910}
          containers:
            - name: main
              image: registry.example.com/ascend-k8sdeviceplugin:v26.1.0
  fix: {"accelerator: huawei-Ascend910": "workerselector: dls-worker-node"}

ascend-clusterd:
  summary: MindCluster's Volcano needs ClusterD, unless useClusterInfoManager is "false".
  why: By default the NPU plugin reads the nodes' devices from ClusterD's ConfigMaps. Without them it schedules no NPU job.
  source: Ascend/mind-cluster v26.1.0, component/ascend-for-volcano/plugin/factory.go
  wrong: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: volcano-npu_v26.1.0}]
        configurations:
          - {name: init-params, arguments: {useClusterInfoManager: "true"}}
  fix: {'"true"': '"false"'}

ascend-server:
  summary: A pool's model, devices and policy must agree with its server type.
  why: The server type fixes the chip, how many a node can have, and how they are linked.
  source: Ascend/mind-cluster v26.1.0, docs/zh/scheduling/06_api/15_yaml_configuration.md
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.32"
    delivery: {tool: helm}
    pools:
      npu: {accelerator: ascend, model: Ascend910, server: half, nodes: 1, devices: 8}
  fix: {"half": "module"}
