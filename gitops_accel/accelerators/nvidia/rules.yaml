nvidia-unknown-model:
  summary: A pool's model is not a product name in the table of cards.
  why: >-
    The model gives the label nvidia.com/gpu.product and the MIG profiles. A respelt or shortened name of a known card
    is an error. Any other name may be a card that the table lacks, so it is a warning.
  source: NVIDIA/open-gpu-kernel-modules df1c9a3de2be, README.md
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        model: NVIDIA-T4
        devices: 1
  fix: {"NVIDIA-T4": "Tesla-T4"}

nvidia-devices-missing:
  summary: A pool does not say how many GPUs a node has.
  why: >-
    What a node advertises follows from that number. It comes from devices, or from the pool's instance type.
  source: NVIDIA/k8s-device-plugin v0.20.0, internal/rm/device_map.go
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        model: NVIDIA-L4
  fix: {"model: NVIDIA-L4": "model: NVIDIA-L4\n    devices: 1"}

nvidia-unknown-instance-type:
  summary: A pool's instanceType is not in the table of instance types.
  why: >-
    The type's GPUs and sizes are then unknown. It is only a warning where the pool gives devices itself.
  source: ewcloud/ewccli c9fdca73bea2, ewccli/configuration.py
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    platform: ewc
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        instanceType: vm.A6000.3
  fix: {"A6000.3": "A6000.4"}

nvidia-disk-too-small:
  summary: A GPU node has less disk than the platform needs.
  why: >-
    The operator's images and the workloads' fill a small disk. Where disk is left out and the instance type's own is
    too small, it is a warning, as the nodes may have a custom disk.
  source: The European Weather Cloud's guide to GPU workloads on its Kubernetes Service
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    platform: ewc
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        instanceType: vm.A6000.4
        disk: 40Gi
  fix: {"40Gi": "80Gi"}

nvidia-retired-config:
  summary: An earlier config cannot be kept working, or one that is in use is listed to be dropped.
  why: >-
    A tree keeps earlier sharing configs and MIG layouts for the nodes that still name them. The MIG strategy holds for
    the whole cluster, so a change of it can stop those nodes all the same.
  source: NVIDIA/k8s-device-plugin v0.20.0, cmd/config-manager/main.go and internal/rm/device_map.go
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators: {nvidia: {dropConfigs: [time-sliced-4]}}
    pools:
      gpu: {accelerator: nvidia, nodes: 1, devices: 1, timeSlicing: {replicas: 4}}
  fix: {"[time-sliced-4]": "[time-sliced-2]"}

nvidia-mig-devices:
  summary: A MIG layout names a GPU that the node lacks, or names one twice.
  why: A layout per GPU picks GPUs by index, from 0, and each GPU can be split in only one way.
  source: NVIDIA/mig-parted v0.15.0, api/spec/v1/spec.go
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        model: NVIDIA-A100-SXM4-80GB
        devices: 2
        mig: [{devices: [2], profiles: {1g.10gb: 7}}]
  fix: {"[2]": "[1]"}

nvidia-pool-driver:
  summary: A pool's own driver setting cannot be carried out.
  why: >-
    Only the operator installs a driver. It gives a pool its own version through an NVIDIADriver beside the chart's
    default one, so the chart must make that default, and the pool must not have a driver of its own.
  source: NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/gpu-driver-configuration.rst
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      gpu: {accelerator: nvidia, nodes: 1, devices: 1, driver: preinstalled, driverVersion: 595.91.07}
  fix: {"preinstalled": "operator"}

nvidia-node-image:
  summary: A pool's machine image does not suit the way in which it gets its driver.
  why: >-
    Where the driver is preinstalled, a node from an image without one serves no GPU. It is a warning, as a start-up
    script may add the driver.
  source: The European Weather Cloud's guide to GPU workloads, and ewcloud/ewccli 0acd26aae0ab, ewccli/configuration.py
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    platform: ewc
    pools:
      gpu: {accelerator: nvidia, nodes: 1, instanceType: vm.A6000.4, image: Ubuntu-22.04}
  fix: {"Ubuntu-22.04": "Ubuntu 22.04 NVIDIA_AI"}

nvidia-bad-size:
  summary: A size in the NVIDIA settings is not a quantity above zero.
  why: >-
    minimumDisk and the sizes of instance types are Kubernetes quantities, which have no unit GB.
  source: kubernetes/apimachinery, pkg/api/resource/quantity.go
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      nvidia: {minimumDisk: 60GB}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        model: NVIDIA-L4
        devices: 1
  fix: {"60GB": "60G"}

nvidia-vgpu-driver:
  summary: The operator is to install its public driver on vGPU guests.
  why: >-
    A guest needs the vGPU guest driver, which such a platform puts in its node image.
  source: The European Weather Cloud's guide to GPU workloads on its Kubernetes Service
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    platform: ewc
    accelerators:
      nvidia: {driver: operator}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        instanceType: vm.A6000.4
  fix: {"driver: operator": "driver: preinstalled"}

nvidia-mig-unsupported:
  summary: A pool has a MIG layout, but its GPUs have no MIG.
  why: >-
    Only some cards can be partitioned, and the operator runs no MIG manager on a vGPU guest.
  source: NVIDIA/gpu-operator v26.7.0, controllers/state_manager.go
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        model: NVIDIA-L4
        devices: 1
        mig: {1g.6gb: 2}
  fix: {"mig: {1g.6gb: 2}": "timeSlicing: {replicas: 2}"}

nvidia-mig-profile:
  summary: A MIG profile is not one of the card's.
  why: >-
    Profile names hold the instance's memory, so they differ from card to card. The MIG manager cannot apply another
    card's profile.
  source: NVIDIA/gpu-operator v26.7.0, assets/state-mig-manager/0400_configmap.yaml
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        model: NVIDIA-A100-SXM4-40GB
        devices: 1
        mig: {3g.40gb: 2}
  fix: {"3g.40gb": "3g.20gb"}

nvidia-mig-does-not-fit:
  summary: A MIG layout needs more slices than one GPU has.
  why: >-
    Each instance takes compute slices and memory slices, and neither sum may exceed the card's.
  source: NVIDIA/gpu-operator v26.7.0, assets/state-mig-manager/0400_configmap.yaml
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        model: NVIDIA-A100-SXM4-40GB
        devices: 1
        mig: {1g.10gb: 7}
  fix: {"1g.10gb: 7": "1g.10gb: 4"}

nvidia-mig-strategy:
  summary: A MIG layout, or MPS, does not work under the cluster's MIG strategy.
  why: >-
    The strategy is the same on every node. Under single, the device plugin fails on a node with two profiles.
    Under mixed, it refuses MPS.
  source: NVIDIA/k8s-device-plugin v0.20.0, internal/rm/device_map.go
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      nvidia: {migStrategy: single}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        model: NVIDIA-A100-SXM4-40GB
        devices: 1
        mig: {1g.5gb: 2, 3g.20gb: 1}
  fix: {"single": "mixed"}

nvidia-mig-unchecked:
  summary: A MIG layout could not be checked in full.
  why: >-
    The check needs the card's model, and does not know where variants such as +me or +gfx can be placed.
  source: NVIDIA/gpu-operator v26.7.0, assets/state-mig-manager/0400_configmap.yaml
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        devices: 1
        mig: {1g.5gb: 7}
  fix: {"devices: 1": "devices: 1\n    model: NVIDIA-A100-SXM4-40GB"}

nvidia-product-label-too-long:
  summary: A product label would be longer than a label value may be.
  why: >-
    MIG and sharing add endings to the product name. Past 63 characters the label cannot have that value.
  source: NVIDIA/k8s-device-plugin v0.20.0, internal/lm/resource.go
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        model: NVIDIA-RTX-PRO-6000-Blackwell-Server-Edition
        devices: 1
        mig: {1g.24gb+gfx: 4}
        timeSlicing: {replicas: 2}
  fix: {"replicas: 2": "replicas: 2, rename: true"}

nvidia-pool-opted-out:
  summary: An NVIDIA pool has the label that keeps the operator off its nodes.
  why: >-
    No device plugin runs there, so the nodes advertise no GPU.
  source: NVIDIA/gpu-operator v26.7.0, controllers/state_manager.go
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        model: NVIDIA-L4
        devices: 1
        labels: {nvidia.com/gpu.deploy.operands: "false"}
  fix: {"\"false\"": "\"true\""}

nvidia-overridden-setting:
  summary: A Helm value or a label overrides what the spec's own fields decide.
  why: >-
    Tests and checks follow the spec's fields. Sharing or MIG that is set up behind them makes the nodes advertise
    something else.
  source: NVIDIA/gpu-operator v26.7.0, deployments/gpu-operator/values.yaml
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      nvidia: {values: {devicePlugin: {enabled: false}}}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        model: NVIDIA-L4
        devices: 1
  fix: {"enabled: false": "enabled: true"}

nvidia-not-configured:
  summary: With install false, timeSlicing and mig configure nothing.
  why: >-
    The operator and its configs belong to someone else. The fields still say what the nodes advertise, so they must
    match that operator.
  source: NVIDIA/k8s-device-plugin v0.20.0, cmd/config-manager/main.go
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      nvidia: {install: false}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        model: NVIDIA-L4
        devices: 1
        timeSlicing: {replicas: 4}
  fix: {"install: false": "install: true"}

nvidia-unsupported-kubernetes:
  summary: NVIDIA does not support this GPU Operator release on the spec's Kubernetes.
  why: >-
    The chart installs on other versions too, but NVIDIA does not test them.
  source: NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/platform-support.rst
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.29"
    delivery: {tool: helm}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        model: NVIDIA-L4
        devices: 1
  fix: {"1.29": "1.34"}

nvidia-unknown-product:
  summary: A pod selects a respelt or shortened GPU product name.
  why: >-
    The label nvidia.com/gpu.product holds the driver's name for the card, with hyphens for spaces. A selector must
    match it exactly.
  source: NVIDIA/k8s-device-plugin v0.20.0, internal/lm/resource.go
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: infer}
    spec:
      nodeSelector: {nvidia.com/gpu.product: NVIDIA-T4}
      containers:
        - {name: main, image: example.com/infer:1, resources: {limits: {nvidia.com/gpu: 1}}}
  fix: {"NVIDIA-T4": "Tesla-T4"}

nvidia-taint-not-tolerated:
  summary: The GPU Operator's or the device plugin's pods do not tolerate a GPU pool's taint.
  why: >-
    Node Feature Discovery's worker must label a node, and the operands must run on it, before it advertises a GPU.
    Each has its own list of tolerations, and a list in your values replaces the generated one.
  source: NVIDIA/gpu-operator v26.7.0, deployments/gpu-operator/values.yaml
  wrong: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: gpu-operator, namespace: gpu-operator}
    spec:
      interval: 1h
      chart:
        spec:
          chart: gpu-operator
          version: v26.7.0
          sourceRef: {kind: HelmRepository, name: nvidia}
      values:
        daemonsets:
          tolerations: [{key: nvidia.com/gpu, operator: Exists}]
        node-feature-discovery:
          worker:
            tolerations: [{operator: Exists}]
  fix: {"key: nvidia.com/gpu": "key: dedicated"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      gpu:
        accelerator: nvidia
        nodes: 1
        model: NVIDIA-L4
        devices: 1
        taints: ["dedicated=ml:NoSchedule"]

nvidia-one-replica-per-container:
  summary: Under MPS or failRequestsGreaterThanOne, a container gets at most one replica of a shared GPU.
  why: >-
    The scheduler places the pod, and the device plugin then refuses it on the node. It is a warning where another pool
    suits the pod, and where a node list shows MPS but not whether its default was changed.
  source: NVIDIA/k8s-device-plugin v0.20.0, api/config/v1 and internal/rm
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: main
          image: registry.example.com/train:1.0
          resources:
            limits: {nvidia.com/gpu: 2}
  fix: {"gpu: 2": "gpu: 1"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      shared:
        accelerator: nvidia
        model: Tesla-T4
        nodes: 1
        devices: 1
        timeSlicing: {replicas: 4, failRequestsGreaterThanOne: true}

nvidia-several-time-slices:
  summary: Several replicas of a time-sliced GPU promise no more compute than one.
  why: A replica is access to a GPU, not a part of it, and several may be of the same GPU. The extra ones only keep other pods off.
  source: NVIDIA/k8s-device-plugin v0.20.0, README.md
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: main
          image: registry.example.com/train:1.0
          resources:
            limits: {nvidia.com/gpu: 2}
  fix: {"gpu: 2": "gpu: 1"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      shared:
        accelerator: nvidia
        model: Tesla-T4
        nodes: 1
        devices: 1
        timeSlicing: {replicas: 4}

nvidia-config-key:
  summary: A key of the device plugin's or the MIG manager's config is unknown, misplaced or ignored.
  why: The device plugin skips such a key, so the setting has no effect. The MIG manager refuses the file.
  source: NVIDIA/k8s-device-plugin v0.20.0, api/config/v1; NVIDIA/mig-parted v0.15.0, api/spec/v1/spec.go
  wrong: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: plugin}
    data:
      any: |
        version: v1
        sharing: {timeSlicing: {renameDefault: true, resources: [{name: nvidia.com/gpu, replicas: 2}]}}
  fix: {renameDefault: renameByDefault}

nvidia-config-value:
  summary: A value in the device plugin's or the MIG manager's config has the wrong type or range.
  why: The program refuses the config, and the node does not advertise what was meant.
  source: NVIDIA/k8s-device-plugin v0.20.0, api/config/v1; NVIDIA/mig-parted v0.15.0, api/spec/v1/spec.go
  wrong: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: plugin}
    data:
      any: |
        version: v1
        sharing: {timeSlicing: {resources: [{name: nvidia.com/gpu, replicas: 1}]}}
  fix: {"replicas: 1": "replicas: 2"}

nvidia-config-reference:
  summary: Values or a node label name a ConfigMap, a key or a config that is not there.
  why: Those nodes do not get the sharing or the layout that was meant.
  source: NVIDIA/k8s-device-plugin v0.20.0 and NVIDIA/gpu-operator v26.7.0, the charts' templates
  wrong: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: plugin, namespace: gpu}
    spec:
      interval: 1h
      chart:
        spec: {chart: nvidia-device-plugin, version: 0.20.0, sourceRef: {kind: HelmRepository, name: nvdp}}
      values:
        config: {default: sharing}
  fix: {"default:": "name:"}

nvidia-chart-refuses:
  summary: The chart does not render with these values.
  why: Its templates fail on purpose, so nothing is installed.
  source: NVIDIA/k8s-device-plugin v0.20.0 and NVIDIA/gpu-operator v26.7.0, the charts' templates
  wrong: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: plugin, namespace: gpu}
    spec:
      interval: 1h
      chart:
        spec: {chart: nvidia-device-plugin, version: 0.20.0, sourceRef: {kind: HelmRepository, name: nvdp}}
      values:
        config: {name: sharing, map: {any: "version: v1"}}
  fix: {"name: sharing, ": ""}

nvidia-not-advertised:
  summary: The device plugin's values give no node the resource that a pod asks for.
  why: >-
    A rename replaces nvidia.com/gpu with nvidia.com/gpu.shared, and only the strategy mixed has nvidia.com/mig-* names.
    The pod waits for ever, unless something outside the files advertises the resource.
  source: NVIDIA/k8s-device-plugin v0.20.0, internal/rm/device_map.go
  wrong: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: plugin, namespace: gpu}
    spec:
      interval: 1h
      chart:
        spec: {chart: nvidia-device-plugin, version: 0.20.0, sourceRef: {kind: HelmRepository, name: nvdp}}
      values: {migStrategy: single}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers: [{name: main, image: "train:1", resources: {limits: {nvidia.com/mig-1g.10gb: 1}}}]
  fix: {single: mixed}

nvidia-two-device-plugins:
  summary: The GPU Operator and the standalone chart both run a device plugin.
  why: Both register the same resource with the kubelet, so either one's config may be in force.
  source: NVIDIA/gpu-operator v26.7.0, deployments/gpu-operator/values.yaml
  wrong: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: plugin, namespace: gpu}
    spec:
      interval: 1h
      chart:
        spec: {chart: nvidia-device-plugin, version: 0.20.0, sourceRef: {kind: HelmRepository, name: nvdp}}
    ---
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: operator, namespace: gpu}
    spec:
      interval: 1h
      chart:
        spec: {chart: gpu-operator, version: v26.7.0, sourceRef: {kind: HelmRepository, name: nvidia}}
      values: {devicePlugin: {enabled: true}}
  fix: {"enabled: true": "enabled: false"}

nvidia-pod-security:
  summary: The namespace's Pod Security level forbids the pods of the operator or the device plugin.
  why: They mount host paths, which only the level privileged allows, unless the API server exempts the namespace.
  source: NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/getting-started.rst
  wrong: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: gpu, labels: {pod-security.kubernetes.io/enforce: baseline}}
    ---
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: operator, namespace: gpu}
    spec:
      interval: 1h
      chart:
        spec: {chart: gpu-operator, version: v26.7.0, sourceRef: {kind: HelmRepository, name: nvidia}}
  fix: {baseline: privileged}

nvidia-mps:
  summary: A pool's mps cannot work as written.
  why: >-
    MPS serves at most 48 replicas of a GPU, and 16 below compute capability 7.5. The device plugin refuses it on GPUs
    with MIG, and uses one kind of sharing on a node.
  source: NVIDIA/k8s-device-plugin v0.20.0, cmd/mps-control-daemon/mps/device.go and README.md
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      gpu: {accelerator: nvidia, nodes: 1, model: NVIDIA-L4, devices: 1, mps: {replicas: 64}}
  fix: {"64": "48"}

nvidia-mode-conflict:
  summary: A setting needs software that the chosen mode does not install.
  why: >-
    Time-slicing and MPS replicas come from the device plugin, which does not run under DRA. The standalone charts
    install no driver.
  source: NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/dra-intro-install.rst
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators: {nvidia: {mode: dra}}
    pools:
      gpu: {accelerator: nvidia, nodes: 1, model: NVIDIA-L4, devices: 1, timeSlicing: {replicas: 2}}
  fix: {"mode: dra": "mode: operator"}

nvidia-model-description:
  summary: A card that the spec describes has a bad name, or MIG profiles that do not add up.
  why: >-
    The slices of each profile are worked out from its name and from the profile that takes the whole GPU, so that one
    must be listed, and must match memoryMiB.
  source: NVIDIA/gpu-operator v26.7.0, assets/state-mig-manager/0400_configmap.yaml
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      nvidia:
        models:
          Example-GPU: {memoryMiB: 81920, migProfiles: [1g.10gb, 3g.40gb]}
    pools:
      gpu: {accelerator: nvidia, nodes: 1, model: Example-GPU, devices: 1, mig: {3g.40gb: 2}}
  fix: {"3g.40gb]": "3g.40gb, 7g.80gb]"}

nvidia-unknown-device-class:
  summary: A claim names a device class that is close to one of NVIDIA's.
  why: >-
    A pod whose claim names a class that does not exist stays Pending. A DeviceClass among the inputs counts as existing.
  source: kubernetes-sigs/dra-driver-nvidia-gpu v0.4.1, deployments/helm/dra-driver-nvidia-gpu/templates
  wrong: |
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaimTemplate
    metadata: {name: gpus}
    spec:
      spec:
        devices:
          requests:
            - {name: gpu, exactly: {deviceClassName: nvidia.com}}
  fix: {"nvidia.com": "gpu.nvidia.com"}

nvidia-no-dra-driver:
  summary: A claim names an NVIDIA device class, and neither the spec nor the files have the DRA driver.
  why: >-
    The device plugin makes no device classes, so the claim is never allocated. It is a warning for compute domains,
    whose driver can run beside the device plugin, and with install set to false.
  source: NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/dra-intro-install.rst
  wrong: |
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaimTemplate
    metadata: {name: gpus}
    spec:
      spec:
        devices:
          requests:
            - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}
  fix: {"gpu.nvidia.com": "gpu.example.com"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators: {nvidia: {mode: operator}}
    pools:
      gpu: {accelerator: nvidia, nodes: 1, model: NVIDIA-L4, devices: 2}

nvidia-request-under-dra:
  summary: A container requests a resource of the device plugin where DRA serves the GPUs.
  why: >-
    Nodes then advertise no GPU. The request works only through a DeviceClass with that extendedResourceName, which the
    standalone chart makes and the operator does not, and the feature gate DRAExtendedResource, which is on from 1.36.
  source: NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/dra-intro-install.rst
  wrong: |
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaimTemplate
    metadata: {name: gpus}
    spec:
      spec:
        devices:
          requests:
            - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      resourceClaims: [{name: gpu, resourceClaimTemplateName: gpus}]
      containers:
        - {name: main, image: "train:1", resources: {claims: [{name: gpu}], limits: {nvidia.com/gpu: 1}}}
  fix: {", limits: {nvidia.com/gpu: 1}": ""}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators: {nvidia: {mode: dra}}
    pools:
      gpu: {accelerator: nvidia, nodes: 1, model: NVIDIA-L4, devices: 2}

nvidia-claim-does-not-fit:
  summary: A pod claims more GPUs or MIG instances than a node of any pool has.
  why: >-
    All of a pod's devices come from one node. Whole GPUs are of the class gpu.nvidia.com, and MIG instances of
    mig.nvidia.com.
  source: kubernetes-sigs/dra-driver-nvidia-gpu v0.4.1, deployments/helm/dra-driver-nvidia-gpu/templates
  wrong: |
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaimTemplate
    metadata: {name: gpus}
    spec:
      spec:
        devices:
          requests:
            - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 4}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      resourceClaims: [{name: gpu, resourceClaimTemplateName: gpus}]
      containers:
        - {name: main, image: "train:1", resources: {claims: [{name: gpu}]}}
  fix: {"count: 4": "count: 2"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators: {nvidia: {mode: dra}}
    pools:
      gpu: {accelerator: nvidia, nodes: 1, model: NVIDIA-L4, devices: 2}

nvidia-label-not-written:
  summary: A pod selects a label of GPU Feature Discovery, which the spec says does not run.
  why: >-
    Neither a platform's own device plugin nor the DRA driver writes labels such as nvidia.com/gpu.product, so the pod
    stays Pending unless something outside the spec does.
  source: NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/dra-intro-install.rst
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      nodeSelector: {nvidia.com/gpu.product: NVIDIA-L4}
      containers:
        - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
  fix: {"nvidia.com/gpu.product: NVIDIA-L4": "gitops-accel/pool: gpu"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators: {nvidia: {mode: devicePlugin, install: false}}
    pools:
      gpu: {accelerator: nvidia, nodes: 1, model: NVIDIA-L4, devices: 2}

gpu-operator-wrong-for-platform:
  summary: The GPU Operator's values do not suit the distribution that the nodes or the spec show.
  why: >-
    k3s, RKE2 and MicroK8s keep containerd's socket elsewhere, so the toolkit never registers its runtime. Talos takes
    the driver and the toolkit only as system extensions. GKE runs a device plugin of its own unless a label stops it.
  source: >-
    NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/getting-started.rst and google-gke.rst; rancher/rke2-docs,
    docs/add-ons/gpu_operators.md; siderolabs/docs, nvidia-gpu.mdx.
  wrong: |
    gitopsAccel: v1
    name: lab
    platform: k3s
    delivery: {tool: helm}
    pools:
      gpu: {accelerator: nvidia, model: NVIDIA-L4, nodes: 2, devices: 1}
    accelerators:
      nvidia:
        values:
          toolkit:
            env:
              - {name: CONTAINERD_SET_AS_DEFAULT, value: "true"}
  fix: {'"true"}': "\"true\"}\n          - {name: CONTAINERD_SOCKET, value: /run/k3s/containerd/containerd.sock}"}
