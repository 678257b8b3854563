# GKE Standard, with the GPU Operator over Google's driver installer.
# NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/google-gke.rst
platform: gke
absentLabels: null
accelerators:
  nvidia:
    install: true
    values:
      # The guide also sets cdi.default, which the pinned chart no longer reads.
      cdi: {enabled: true}
      hostPaths: {driverInstallDir: /home/kubernetes/bin/nvidia}
      toolkit:
        installDir: /home/kubernetes/bin/nvidia
        # From GKE 1.33, the toolkit otherwise writes a containerd config that does not work.
        env: [{name: RUNTIME_CONFIG_SOURCE, value: file}]
      migManager:
        env: [{name: WITH_REBOOT, value: "true"}]
poolDefaults:
  nvidia:
    # Keeps GKE's own device plugin off the nodes.
    labels: {gke-no-default-nvidia-gpu-device-plugin: "true"}
