# GKE Standard, with GKE's own GPU driver and device plugin. gke-operator.yaml has the GPU Operator instead.
# Unless another is named, the source is docs.cloud.google.com/kubernetes-engine/docs/how-to/gpus.
distribution: gke
managedControlPlane: true
extendedResourceToleration: true
# NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/google-gke.rst. Its quota is 100 pods, which a few DaemonSets on
# some tens of nodes use up. The quota only has to exist, so this one is out of reach.
criticalPodQuota: 100000
# GPU Feature Discovery does not run. Pods select cloud.google.com/gke-accelerator.
absentLabels: [nvidia.com/*]
accelerators:
  nvidia:
    install: false
    driver: preinstalled
poolDefaults:
  nvidia:
    # GKE adds it to a GPU pool that is made while the cluster has a pool without GPUs.
    taints: ["nvidia.com/gpu=present:NoSchedule"]
