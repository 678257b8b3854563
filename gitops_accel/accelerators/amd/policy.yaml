# ROCm/container-toolkit, README.md
deviceVariables: [{name: AMD_VISIBLE_DEVICES}]
# ROCm/k8s-device-plugin v1.31.0.9, internal/pkg/plugin/plugin.go
devicePaths: [/dev/kfd, /dev/dri]
