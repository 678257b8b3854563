# From NVIDIA/gpu-operator v26.7.0, deployments/gpu-operator, and its subchart node-feature-discovery 0.19.0.
chart: {repository: "https://helm.ngc.nvidia.com/nvidia", name: gpu-operator, version: v26.7.0}
namespace: gpu-operator
# These two are from NVIDIA/cloud-native-docs 52dcb7b8d956: platform-support.rst and getting-started.rst.
kubernetes: {first: "1.33", last: "1.36"}
testImage: nvcr.io/nvidia/k8s/cuda-sample:vectoradd-cuda12.5.0-ubuntu22.04

crds:
  - clusterpolicies.nvidia.com
  - gpuclusters.nvidia.com
  - nvidiadrivers.nvidia.com
  - computedomaincliques.resource.nvidia.com
  - computedomains.resource.nvidia.com
  - nodefeatures.nfd.k8s-sigs.io
  - nodefeaturegroups.nfd.k8s-sigs.io
  - nodefeaturerules.nfd.k8s-sigs.io
clusterKinds:
  - apiextensions.k8s.io/CustomResourceDefinition
  - rbac.authorization.k8s.io/ClusterRole
  - rbac.authorization.k8s.io/ClusterRoleBinding
  - nvidia.com/ClusterPolicy
  - nvidia.com/GPUCluster
  - nvidia.com/NVIDIADriver
  - nfd.k8s-sigs.io/NodeFeatureRule

# The chart's own tolerations, by the key that holds them. Helm replaces a list, so ours repeat these.
gpuNodeTolerations:
  daemonsets.tolerations:
    - &gpu {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
  node-feature-discovery.worker.tolerations:
    - &control-plane {key: node-role.kubernetes.io/control-plane, operator: Equal, value: "", effect: NoSchedule}
    - *gpu
# The standalone chart's. NVIDIA/k8s-device-plugin v0.20.0, deployments/helm/nvidia-device-plugin/values.yaml
pluginTolerations:
  tolerations: [{key: CriticalAddonsOnly, operator: Exists}, *gpu]
  nfd.worker.tolerations:
    - {key: node-role.kubernetes.io/master, operator: Equal, value: "", effect: NoSchedule}
    - {key: nvidia.com/gpu, operator: Equal, value: present, effect: NoSchedule}
controllerTolerations:
  operator.tolerations: [*control-plane]
  node-feature-discovery.master.tolerations: [*control-plane]
  node-feature-discovery.gc.tolerations: []

standalone:
  # NVIDIA/k8s-device-plugin v0.20.0, README.md and deployments/helm/nvidia-device-plugin
  devicePlugin:
    title: NVIDIA device plugin
    chart: {repository: "https://nvidia.github.io/k8s-device-plugin", name: nvidia-device-plugin, version: 0.20.0}
    namespace: nvidia-device-plugin
    image: nvcr.io/nvidia/k8s-device-plugin
    clusterKinds: [rbac.authorization.k8s.io/ClusterRole, rbac.authorization.k8s.io/ClusterRoleBinding]
  # kubernetes-sigs/dra-driver-nvidia-gpu v0.4.1, docs/install.md and deployments/helm/dra-driver-nvidia-gpu
  draDriver:
    title: NVIDIA DRA driver
    chart: {repository: "oci://registry.k8s.io/dra-driver-nvidia/charts", name: dra-driver-nvidia-gpu, version: 0.4.1}
    namespace: dra-driver-nvidia-gpu
    image: registry.k8s.io/dra-driver-nvidia/dra-driver-nvidia-gpu
    crds: [computedomaincliques.resource.nvidia.com, computedomains.resource.nvidia.com]
    clusterKinds:
      - apiextensions.k8s.io/CustomResourceDefinition
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/ClusterRoleBinding
      - resource.k8s.io/DeviceClass
      - admissionregistration.k8s.io/ValidatingAdmissionPolicy
      - admissionregistration.k8s.io/ValidatingAdmissionPolicyBinding
      - admissionregistration.k8s.io/ValidatingWebhookConfiguration
    gpuNodeTolerations:
      kubeletPlugin.tolerations: [*gpu]
    controllerTolerations:
      controller.tolerations:
        - {key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}
        - {key: node-role.kubernetes.io/master, operator: Exists, effect: NoSchedule}
        - {key: CriticalAddonsOnly, operator: Exists}

# NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/dra-intro-install.rst, and the DRA driver's docs/prerequisites.md
dra:
  first: "1.32"
  stable: "1.34"
  supportedFrom: 1.34.2
  # The newest first, each with the release that brought it.
  apis: {resource.k8s.io/v1: "1.34", resource.k8s.io/v1beta2: "1.33", resource.k8s.io/v1beta1: "1.32"}
  # The feature gate DRAExtendedResource.
  extendedResources: {first: "1.34", byDefault: "1.36"}
  operatorSince: [26, 7]
  # The blocks of `images` that a GPUCluster and an NVIDIADriver use.
  operatorImages: [operator, validator, driver, driver.manager, dcgm, dcgmExporter, gds, gdrcopy, draDriver]

# The first chart whose default NVIDIADriver yields to those that select nodes (spec.default in its CRD).
poolDriversSince: [26, 7]

# By compute capability. NVIDIA/k8s-device-plugin v0.20.0, cmd/mps-control-daemon/mps/device.go
mpsClients: {since: "7.5", recent: 48, older: 16}

# Older charts bring a plugin that ignores failRequestsGreaterThanOne under MPS (k8s-device-plugin, internal/rm/rm.go).
mpsAlwaysRefusesBefore: {gpu-operator: [26, 3], nvidia-device-plugin: [0, 19]}

# templates/validations.yaml: the chart fails when `switch` is true and all of `with` hold.
guards:
  - switch: cdi.nriPluginEnabled
    since: [26, 3]
    with: {cdi.enabled: &turned-off {is: false, default: true, word: "false"}}
  - {switch: cdi.nriPluginEnabled, since: [26, 7], with: {toolkit.enabled: *turned-off}}
  - switch: devicePlugin.config.create
    since: [26, 7]
    with: {devicePlugin.config.data: &empty {is: false, default: false, word: empty}}
  - {switch: devicePlugin.config.create, since: [26, 7], with: {devicePlugin.config.name: *empty}}
  - switch: gpuCluster.deployCR
    since: [26, 7]
    with: {clusterPolicy.deployCR: &left-on {is: true, default: true, word: "true"}}
  - switch: gpuCluster.deployCR
    since: [26, 7]
    with: {driver.enabled: *left-on, driver.nvidiaDriverCRD.enabled: {is: false, default: false, word: "false"}}

# By the block that holds `repository`, `image` and `version`. Without a tag, an image has the chart's version.
# `if` names a switch that is on by default, and `onlyIf` one that is off.
images:
  operator: {repository: nvcr.io/nvidia, name: gpu-operator}
  validator: {repository: nvcr.io/nvidia, name: gpu-operator}
  nodeStatusExporter: {repository: nvcr.io/nvidia, name: gpu-operator, onlyIf: nodeStatusExporter.enabled}
  driver:
    repository: nvcr.io/nvidia
    name: driver
    tag: 595.91.07
    if: driver.enabled
    remark: add the nodes' OS to the tag, as in -ubuntu22.04
  driver.manager: {repository: nvcr.io/nvidia/cloud-native, name: k8s-driver-manager, tag: v0.12.0, if: driver.enabled}
  toolkit: {repository: nvcr.io/nvidia/k8s, name: container-toolkit, tag: v1.20.0, if: toolkit.enabled}
  devicePlugin: {repository: nvcr.io/nvidia, name: k8s-device-plugin, tag: v0.20.0, if: devicePlugin.enabled}
  gfd: {repository: nvcr.io/nvidia, name: k8s-device-plugin, tag: v0.20.0, if: gfd.enabled}
  dcgm: {repository: nvcr.io/nvidia/cloud-native, name: dcgm, tag: 4.6.0-1-ubuntu24.04, onlyIf: dcgm.enabled}
  dcgmExporter: {repository: nvcr.io/nvidia/k8s, name: dcgm-exporter, tag: 4.6.0-4.8.3-distroless, if: dcgmExporter.enabled}
  migManager: {repository: nvcr.io/nvidia/cloud-native, name: k8s-mig-manager, tag: v0.15.0, if: migManager.enabled}
  gds: {repository: nvcr.io/nvidia/cloud-native, name: nvidia-fs, tag: 2.29.4, onlyIf: gds.enabled}
  gdrcopy: {repository: nvcr.io/nvidia/cloud-native, name: gdrdrv, tag: v2.6, onlyIf: gdrcopy.enabled}
  draDriver: {repository: nvcr.io/nvidia, name: dra-driver-nvidia-gpu, tag: v0.5.0, onlyIf: gpuCluster.deployCR}
  vgpuManager.driverManager: {repository: nvcr.io/nvidia/cloud-native, name: k8s-driver-manager, tag: v0.12.0, onlyIf: vgpuManager.enabled}
  vgpuDeviceManager: {repository: nvcr.io/nvidia/cloud-native, name: vgpu-device-manager, tag: v0.5.0, onlyIf: sandboxWorkloads.enabled}
  vfioManager: {repository: nvcr.io/nvidia/cloud-native, name: k8s-driver-manager, tag: v0.12.0, onlyIf: sandboxWorkloads.enabled}
  vfioManager.driverManager: {repository: nvcr.io/nvidia/cloud-native, name: k8s-driver-manager, tag: v0.12.0, onlyIf: sandboxWorkloads.enabled}
  sandboxDevicePlugin: {repository: nvcr.io/nvidia, name: kubevirt-gpu-device-plugin, tag: v1.6.0, onlyIf: sandboxWorkloads.enabled}
  kataSandboxDevicePlugin: {repository: nvcr.io/nvidia/cloud-native, name: nvidia-sandbox-device-plugin, tag: v0.0.5, onlyIf: sandboxWorkloads.enabled}
  ccManager: {repository: nvcr.io/nvidia/cloud-native, name: k8s-cc-manager, tag: v0.4.3, onlyIf: sandboxWorkloads.enabled}
# The device plugin's chart bundles the same release.
nfdImage: {repository: registry.k8s.io/nfd/node-feature-discovery, tag: v0.19.0}
