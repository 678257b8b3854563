# NVIDIA/cloud-native-docs 52dcb7b8d956, container-toolkit/docker-specialized.md
deviceVariables: [{name: NVIDIA_VISIBLE_DEVICES, harmless: [none, void]}]
# The same, gpu-operator/cdi.rst
deviceAnnotations: [nvidia.cdi.k8s.io/*]
# NVIDIA/k8s-device-plugin v0.20.0, internal/plugin/server.go and internal/rm/nvml_devices.go
deviceMounts: [/var/run/nvidia-container-devices]
devicePaths: [/dev/nvidia*]
