intel-gpu-image:
  summary: The operator's webhook refuses the GPU plugin's image.
  why: >-
    The image must be named intel-gpu-plugin, and have either a digest alone or a full version that is no older than the
    operator's. `latest`, and a tag with a digest after it, are refused.
  source: intel/intel-device-plugins-for-kubernetes v0.36.0, pkg/apis/deviceplugin/v1/webhook_common.go
  wrong: |
    apiVersion: deviceplugin.intel.com/v1
    kind: GpuDevicePlugin
    metadata: {name: gpus}
    spec: {image: "intel/intel-gpu-plugin:latest"}
  fix: {"latest": "0.36.0"}

intel-gpu-allocation-policy:
  summary: An allocation policy is set on GPUs that are not shared.
  why: >-
    The webhook accepts `balanced` and `packed` only with `sharedDevNum` above 1. Before 0.35 it also refuses
    `sharedDevNum: 1` with no policy.
  source: intel/intel-device-plugins-for-kubernetes v0.34.1 and v0.36.0, pkg/apis/deviceplugin/v1/gpudeviceplugin_webhook.go
  wrong: |
    apiVersion: deviceplugin.intel.com/v1
    kind: GpuDevicePlugin
    metadata: {name: gpus}
    spec: {sharedDevNum: 1, preferredAllocationPolicy: balanced}
  fix: {"sharedDevNum: 1": "sharedDevNum: 4"}

intel-gpu-device-ids:
  summary: The operator's webhook refuses `allowIDs` or `denyIDs`.
  why: >-
    Only one of the two may be set, as a comma-separated list of lower-case IDs such as 0x56a0. In chart values, YAML
    turns an unquoted ID into a decimal number.
  source: intel/intel-device-plugins-for-kubernetes v0.36.0, pkg/apis/deviceplugin/v1/gpudeviceplugin_webhook.go
  wrong: |
    apiVersion: deviceplugin.intel.com/v1
    kind: GpuDevicePlugin
    metadata: {name: gpus}
    spec: {allowIDs: "0x56A0"}
  fix: {"56A0": "56a0"}

intel-gpu-namespace:
  summary: A GpuDevicePlugin has a namespace.
  why: The kind is cluster-scoped. The API server drops the namespace, and the plugin's pods run beside the operator.
  source: intel/intel-device-plugins-for-kubernetes v0.36.0, pkg/controllers/gpu/controller.go
  wrong: |
    apiVersion: deviceplugin.intel.com/v1
    kind: GpuDevicePlugin
    metadata: {name: gpus, namespace: media}
    spec: {sharedDevNum: 4}
  fix: {", namespace: media": ""}

intel-gpu-operator-version:
  summary: The operator's release is too old for a setting.
  why: Several plugins need 0.29, tolerations and the xe driver 0.30, ID lists 0.34, `bypathMode` 0.35 and `monitoringMode` 0.36.
  source: intel/intel-device-plugins-for-kubernetes v0.26.0 to v0.36.0, pkg/apis/deviceplugin/v1 and cmd/gpu_plugin
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.30"
    delivery: {tool: helm}
    accelerators:
      intel-gpu: {version: 0.29.0}
    pools:
      arc: {accelerator: intel-gpu, nodes: 1, devices: 1, driver: xe}
  fix: {"0.29.0": "0.30.0"}

intel-gpu-operator-devices:
  summary: The operator's `manager.devices` names an unknown device, or leaves out the GPU.
  why: >-
    The operator exits on a name that it does not know. Once any device is listed, it serves only those, and the webhook
    for GpuDevicePlugins has nothing behind it.
  source: intel/intel-device-plugins-for-kubernetes v0.36.0, cmd/operator/main.go
  wrong: |
    # chart: intel-device-plugins-operator 0.36.0
    manager:
      devices: {gpus: true}
  fix: {"gpus": "gpu"}

intel-gpu-pod-security:
  summary: The operator's namespace forbids host paths.
  why: The operator starts each plugin in its own namespace, and a plugin mounts /dev/dri and the kubelet's socket folder.
  source: intel/intel-device-plugins-for-kubernetes v0.36.0, deployments/gpu_plugin/base/intel-gpu-plugin.yaml
  wrong: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: intel, labels: {pod-security.kubernetes.io/enforce: baseline}}
    ---
    apiVersion: helm.cattle.io/v1
    kind: HelmChart
    metadata: {name: intel, namespace: kube-system}
    spec: {repo: "https://intel.github.io/helm-charts/", chart: intel-device-plugins-operator, version: 0.36.0, targetNamespace: intel}
  fix: {"baseline": "privileged"}

intel-gpu-plugins-overlap:
  summary: Two GpuDevicePlugins run on the same nodes.
  why: Each gets a DaemonSet of its own, and both register the same resource with the kubelet, which keeps only one.
  source: Inferred from intel/intel-device-plugins-for-kubernetes v0.36.0, pkg/controllers/gpu/controller.go
  wrong: |
    apiVersion: deviceplugin.intel.com/v1
    kind: GpuDevicePlugin
    metadata: {name: whole}
    spec: {nodeSelector: {kubernetes.io/arch: amd64}}
    ---
    apiVersion: deviceplugin.intel.com/v1
    kind: GpuDevicePlugin
    metadata: {name: shared}
    spec: {sharedDevNum: 4, nodeSelector: {kubernetes.io/arch: amd64, use: media}}
  fix: {"amd64}": "amd64, use: training}"}

intel-gpu-plugin-misses-pool:
  summary: A GpuDevicePlugin selects no node, or does not tolerate the taints of its GPU nodes.
  why: The plugin has no default tolerations, and a node that it does not reach advertises no GPU.
  source: intel/intel-device-plugins-for-kubernetes v0.36.0, pkg/controllers/gpu/controller.go
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      intel-gpu: {install: false}
    pools:
      arc: {accelerator: intel-gpu, nodes: 1, devices: 1, driver: xe, taints: ["gpu:NoSchedule"]}
  wrong: |
    apiVersion: deviceplugin.intel.com/v1
    kind: GpuDevicePlugin
    metadata: {name: gpus}
    spec: {sharedDevNum: 4}
  fix: {"sharedDevNum: 4": "sharedDevNum: 4, tolerations: [{key: gpu, operator: Exists}]"}

intel-gpu-shares-exceed-gpus:
  summary: A container asks for more shares than its node has GPUs.
  why: >-
    With `sharedDevNum`, each GPU is advertised several times. The pod is scheduled, but several shares of one GPU give
    the container that GPU once, and no more of its time or memory.
  source: intel/intel-device-plugins-for-kubernetes v0.36.0, cmd/gpu_plugin/gpu_plugin.go
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      arc: {accelerator: intel-gpu, nodes: 1, devices: 1, driver: xe, sharedDevNum: 4}
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - {name: train, image: "example.com/train:1", resources: {limits: {gpu.intel.com/xe: 2}}}
  fix: {"xe: 2": "xe: 1"}
