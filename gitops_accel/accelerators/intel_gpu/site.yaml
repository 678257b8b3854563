# Where pull secrets, a proxy and a CA bundle go. pipeline/compiling/site.py names the forms.
# intel/helm-charts, device-plugin-operator 0.36.0, templates/operator.yaml: its values take a password, not a Secret.
# intel/intel-device-plugins-for-kubernetes v0.34.0, cmd/operator/main.go and pkg/controllers/gpu/controller.go.
intel-device-plugins-operator:
  operator:
    deployment: inteldeviceplugins-controller-manager
    container: manager
    variable: DEVICEPLUGIN_SECRET
    since: [0, 34]
    serves: deviceplugin.intel.com/GpuDevicePlugin
