title: Huawei Ascend
signs: [huawei.com/, ascend, clusterd, volcano-npu]
sources:
  - Ascend/mind-cluster v26.1.0, component/ascend-device-plugin and docs/zh/scheduling
  - Ascend/mind-cluster v7.3.2, component/ascend-device-plugin/build
  - Huawei UCS user guide, "Creating an NPU-accelerated Application"
  - vllm-project/vllm-ascend 00727e8ed579, docs/source/user_guide/deployment_guide/using_volcano_kthena.md
  - volcano-sh/volcano v1.15.1, docs/user-guide/how_to_use_vnpu.md
  - Project-HAMi/HAMi v2.6.0 and v2.10.0, charts/hami
unconfirmed:
  - Huawei Cloud's resource names for 310P and 950 chips and for virtual NPUs.
  - That Huawei Cloud advertises 910B chips as huawei.com/ascend-1980, which only third-party charts show.
  - The values of Huawei Cloud's node label accelerator/huawei-npu, and whether npu-smi reaches containers there.
  - Which counts of NPUs Huawei Cloud's scheduler gives one pod.
  - That MindCluster's plugin image can be pulled anonymously, and for which CPU architectures.
  - That MindCluster's published Volcano images register the plugin name that its build script gives.

resources:
  - {name: huawei.com/ascend-1980, owner: Huawei Cloud's NPU add-on, family: ascend-910}
  - {name: huawei.com/ascend-310, owner: Huawei Cloud's NPU add-on, family: ascend-310}
  - {name: huawei.com/Ascend910, owner: &mindcluster MindCluster's device plugin, family: ascend-910}
  - {name: huawei.com/Ascend310, owner: *mindcluster, family: ascend-310}
  - {name: huawei.com/Ascend310P, owner: *mindcluster, family: ascend-310p}
  - {name: huawei.com/Ascend310P-V, owner: &mixed MindCluster's device plugin in mixed-card mode, family: ascend-310p}
  - {name: huawei.com/Ascend310P-VPro, owner: *mixed, family: ascend-310p}
  - {name: huawei.com/Ascend310P-IPro, owner: *mixed, family: ascend-310p}
  - {name: huawei.com/npu, owner: *mindcluster}
  - {name: huawei.com/npu-core, owner: MindCluster's device plugin with dynamic virtual NPUs}
  - name: huawei.com/Ascend910-2c
    owner: &static MindCluster's device plugin with static virtual NPUs
    pattern: 'huawei\.com/Ascend910-((2|4|8|16)c|3c\.1cpu\.8g|5c\.1cpu\.(8|16)g|6c\.1cpu\.16g|10c\.3cpu\.(16g|16g\.ndvpp|32g)|10c\.4cpu\.16g\.dvpp|12c\.3cpu\.32g)'
  - name: huawei.com/Ascend310P-2c
    owner: *static
    pattern: 'huawei\.com/Ascend310P-((1|2|4)c|2c\.1cpu|4c\.3cpu(\.ndvpp)?|4c\.4cpu\.dvpp)'
  - {name: huawei.com/Ascend910A, owner: &hami HAMi's Ascend device plugin, family: ascend-910}
  - {name: huawei.com/Ascend910B, owner: HAMi's Ascend device plugin as of HAMi 2.6, family: ascend-910}
  - {name: huawei.com/Ascend910B2, owner: *hami, family: ascend-910}
  - {name: huawei.com/Ascend910B3, owner: *hami, family: ascend-910}
  - {name: huawei.com/Ascend910B4, owner: *hami, family: ascend-910}
  - {name: huawei.com/Ascend910B4-1, owner: *hami, family: ascend-910}
  - {name: huawei.com/Ascend910C, owner: *hami, family: ascend-910}
  - name: huawei.com/Ascend910B3-memory
    owner: *hami
    left_to: hami-scheduler
    pattern: 'huawei\.com/Ascend((910(A|B[234]|B4-1|C)|310P)-(memory|core)|910B-memory)'
mistakenResources:
  huawei.com/ascend-910: huawei.com/Ascend910
  huawei.com/ascend-910b: huawei.com/Ascend910
  huawei.com/ascend-310p: huawei.com/Ascend310P
  huawei.com/Ascend1980: huawei.com/ascend-1980
  huawei.com/Ascend950: huawei.com/npu
  # Sizes of another chip: that chip's name.
  huawei.com/Ascend310P-8c: huawei.com/Ascend910-8c
  huawei.com/Ascend310P-16c: huawei.com/Ascend910-16c
  huawei.com/Ascend310P-3c.1cpu.8g: huawei.com/Ascend910-3c.1cpu.8g
  huawei.com/Ascend310P-5c.1cpu.8g: huawei.com/Ascend910-5c.1cpu.8g
  huawei.com/Ascend310P-5c.1cpu.16g: huawei.com/Ascend910-5c.1cpu.16g
  huawei.com/Ascend310P-6c.1cpu.16g: huawei.com/Ascend910-6c.1cpu.16g
  huawei.com/Ascend310P-10c.3cpu.16g: huawei.com/Ascend910-10c.3cpu.16g
  huawei.com/Ascend310P-10c.3cpu.16g.ndvpp: huawei.com/Ascend910-10c.3cpu.16g.ndvpp
  huawei.com/Ascend310P-10c.4cpu.16g.dvpp: huawei.com/Ascend910-10c.4cpu.16g.dvpp
  huawei.com/Ascend310P-10c.3cpu.32g: huawei.com/Ascend910-10c.3cpu.32g
  huawei.com/Ascend310P-12c.3cpu.32g: huawei.com/Ascend910-12c.3cpu.32g
  huawei.com/Ascend910-1c: huawei.com/Ascend310P-1c
  huawei.com/Ascend910-2c.1cpu: huawei.com/Ascend310P-2c.1cpu
  huawei.com/Ascend910-4c.3cpu: huawei.com/Ascend310P-4c.3cpu
  huawei.com/Ascend910-4c.3cpu.ndvpp: huawei.com/Ascend310P-4c.3cpu.ndvpp
  huawei.com/Ascend910-4c.4cpu.dvpp: huawei.com/Ascend310P-4c.4cpu.dvpp
  huawei.com/Ascend310-1c: huawei.com/Ascend310P-1c
  huawei.com/Ascend310-2c: huawei.com/Ascend310P-2c
  huawei.com/Ascend310-4c: huawei.com/Ascend310P-4c
mistakenLabels:
  huawei.com/npu.chip.name: node.kubernetes.io/npu.chip.name
nodeLabels:
  - workerselector
  - masterselector
  - node.kubernetes.io/npu.chip.name
  - mind-cluster/npu-chip-memory
  - huawei.com/driver.version
  - accelerator/huawei-npu
poolLabels: [accelerator, accelerator-type, servertype, node.kubernetes.io/npu.chip.name, accelerator/huawei-npu]
staticVnpuOwner: *static
coresResource: huawei.com/npu-core

# Each model's resource name under each stack, and its value of MindCluster's `accelerator` label.
models:
  Ascend910: {mindcluster: huawei.com/Ascend910, huawei-cloud: huawei.com/ascend-1980, label: huawei-Ascend910}
  Ascend910B: {mindcluster: huawei.com/Ascend910, huawei-cloud: huawei.com/ascend-1980, label: huawei-Ascend910}
  Ascend310: {mindcluster: huawei.com/Ascend310, huawei-cloud: huawei.com/ascend-310, label: huawei-Ascend310}
  Ascend310P: {mindcluster: huawei.com/Ascend310P, label: huawei-Ascend310P}
  Ascend950: {mindcluster: huawei.com/npu, label: huawei-npu, since: "26.0"}
# By the value of the label accelerator-type: docs/en/scheduling/developer_guide/installation_deployment/manual_installation/
# 01_preparing_for_installation.md. Without `policy`: module is the scheduler's default, and a super-pod needs a block
# size. `mayHaveMore`: the manual has 2 cards, but the scheduler takes up to 8 (internal/npu/factory.go).
servers:
  module: {model: Ascend910, devices: 8}
  half: {model: Ascend910, devices: 4, policy: chip4-node4}
  card: {model: Ascend910, devices: 2, policy: chip1-node2, mayHaveMore: true}
  module-910b-8: {model: Ascend910B, devices: 8, policy: chip8-node8}
  module-910b-16: {model: Ascend910B, devices: 16, policy: chip8-node16}
  module-a3-16: {model: Ascend910B, devices: 16, policy: chip2-node16}
  module-a3-16-super-pod: {model: Ascend910B, devices: 16}
chipLabel: node.kubernetes.io/npu.chip.name
cloudLabel: accelerator/huawei-npu
plugin:
  image: swr.cn-south-1.myhuaweicloud.com/ascendhub/ascend-k8sdeviceplugin
  version: v26.1.0
  kubernetes: {first: "1.17", last: "1.34"}
  # From this line on it labels the node itself, finds the container runtime and has a health endpoint.
  unifiedSince: "26.1"
  healthPort: 11251
  workerLabel: {workerselector: dls-worker-node}
  modelLabel: accelerator
  # It writes these with values that depend on the card.
  ownLabels: [node.kubernetes.io/npu.chip.name, mind-cluster/*, huawei.com/driver.version, huawei.com/topotree.*, infer-card-type]
  # It or an administrator writes these.
  sharedLabels: [servertype, accelerator-type]
# MindCluster's build of Volcano: component/ascend-for-volcano/internal/npu, and docs/zh/scheduling/06_api/15_yaml_configuration.md
volcano:
  pluginPrefix: volcano-npu_
  # docker/ascend-for-volcano and component/ascend-for-volcano/build/{build.sh,volcano-v1.12.0.yaml}
  chartVersion: 1.12.4
  schedulerImage: swr.cn-south-1.myhuaweicloud.com/ascendhub/vc-scheduler
  controllerImage: swr.cn-south-1.myhuaweicloud.com/ascendhub/vc-controller-manager
  tag: v1.12.0-v26.1.0-alpinelatest
  masterLabel: {masterselector: dls-master-node}
  initParams: {grace-over-time: "900", nslb-version: "1.0", shared-tor-num: "2", self-maintain-available-card: "true",
    super-pod-size: "48", reserve-nodes: "2", forceEnqueue: "true", prefer-previous-node: "true"}
  # What the NPU plugin reads from a pod, or from the job that makes its PodGroup.
  jobAnnotations: [huawei.com/schedule_policy, sp-block, ra-block, sp-fit]
  jobLabels: [ring-controller.atlas, vnpu-level, vnpu-dvpp]
  resources: [huawei.com/Ascend910, huawei.com/npu]
  needsAnnotation: huawei.com/npu
  annotation: huawei.com/schedule_policy
  superPodAnnotation: sp-block
  superPodPolicy: chip2-node16-sp
  selector: accelerator-type
  # With no annotation or selector, on any chip. It was made for defaultModel.
  default: module
  defaultModel: Ascend910
  anyOfEight: chip8-node8
  # NPUs per pod. `inGang` is the manual's narrower list for jobs of several pods.
  # Not `confirmed` where only the manual has the counts.
  policies:
    module: {counts: [1, 2, 4, 8]}
    chip4-node8: {counts: [1, 2, 4, 8], confirmed: false}
    chip4-node4: {counts: [1, 2, 4]}
    chip1-node2: {counts: [1, 2], inGang: [2], confirmed: false}
    chip8-node8: {counts: [1, 2, 3, 4, 5, 6, 7, 8]}
    chip1-node8: {counts: [1, 2, 3, 4, 5, 6, 7, 8]}
    chip8-node16: {counts: [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16]}
    chip2-node16: &a3 {counts: [1, 2, 4, 6, 8, 10, 12, 14, 16], inGang: [2, 4, 6, 8, 10, 12, 14, 16]}
    module-a3-16: *a3
    chip2-node16-sp: {counts: [1, 2, 4, 6, 8, 10, 12, 14, 16], inGang: [16]}
  bySelector:
    module: module
    half: chip4-node4
    card: chip1-node2
    module-910b-8: chip8-node8
    module-910b-16: chip8-node16
    module-a3-16: chip2-node16
    module-a3-16-super-pod: chip2-node16-sp
# What marks an image as MindCluster's.
imageMarks: [ascend-k8sdeviceplugin, /ascendhub/, "/clusterd:"]
testImage: docker.io/library/ubuntu:22.04
# Ascend/mind-cluster, component/ascend-device-plugin
agents: [{image: ascend-k8sdeviceplugin, serves: [huawei.com], claims: Ascend NPUs, accelerator: ascend}]

# What `diff` says of a new version.
changes:
  source: this folder's DaemonSet, which has the default update strategy and loads no driver
  effects:
    - key: version
      text: >-
        the device plugin's pods are replaced, a node at a time; the driver and Ascend Docker Runtime are the host's,
        so upgrade the runtime first
