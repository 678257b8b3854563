"""Intel GPUs, served by the Intel Device Plugins Operator."""

from gitops_accel.source.data import load_data

NAME = "intel-gpu"
FACTS = load_data(__file__)
PLUGIN_KIND = "deviceplugin.intel.com/GpuDevicePlugin"
OPERATOR_CHART, PLUGIN_CHART = "intel-device-plugins-operator", "intel-device-plugins-gpu"
