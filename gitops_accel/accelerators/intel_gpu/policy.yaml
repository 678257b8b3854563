# intel/intel-device-plugins-for-kubernetes v0.36.0, cmd/gpu_plugin/gpu_plugin.go
devicePaths: [/dev/dri, /dev/dxg]
