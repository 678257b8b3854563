# GKE Standard. GKE's own driver and device plugin serve NVIDIA GPUs, unless the spec chooses another mode.
# Unless another is named, the source is docs.cloud.google.com/kubernetes-engine/docs/how-to/gpus.
distribution: gke
managedControlPlane: true
extendedResourceToleration: true
# NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/google-gke.rst. Its quota is 100 pods, which a few DaemonSets on
# some tens of nodes use up. The quota only has to exist, so this one is out of reach.
criticalPodQuota: 100000
accelerators:
  nvidia: {mode: devicePlugin, install: false, driver: preinstalled}
poolDefaults:
  nvidia:
    # GKE adds it to a GPU pool that is made while the cluster has a pool without GPUs.
    taints: &gpu-taint ["nvidia.com/gpu=present:NoSchedule"]
  # These bring a device plugin of their own. The label, from google-gke.rst, keeps GKE's off the nodes.
  hami: &other-plugin
    taints: *gpu-taint
    labels: &no-gke-plugin {gke-no-default-nvidia-gpu-device-plugin: "true"}
  openxpu: *other-plugin
# From here on, the source is google-gke.rst.
variants:
  - when: {accelerators.nvidia.mode: [null, operator, dra, draDriver]}
    then:
      accelerators:
        nvidia: {install: true}
      poolDefaults:
        nvidia: {labels: *no-gke-plugin}
  - when: {accelerators.nvidia.install: [null, true]}
    then:
      poolDefaults:
        nvidia: {labels: *no-gke-plugin}
  - when: {accelerators.nvidia.mode: [null, operator]}
    then:
      accelerators:
        nvidia:
          values:
            # From GKE 1.33, the toolkit otherwise writes a containerd config that does not work.
            toolkit: {env: [{name: RUNTIME_CONFIG_SOURCE, value: file}]}
            migManager: {env: [{name: WITH_REBOOT, value: "true"}]}
  # Where Google's driver installer writes. The guide also sets cdi.default, which the pinned chart does not read.
  - when: {accelerators.nvidia.mode: [null, operator, dra], accelerators.nvidia.driver: [preinstalled]}
    then:
      accelerators:
        nvidia:
          values:
            hostPaths: {driverInstallDir: /home/kubernetes/bin/nvidia}
            toolkit: {installDir: /home/kubernetes/bin/nvidia}
