# xpucube/xpu-device-plugin, commit f849f17, pkg/gpu/nvidia: a share is an amount of GPU memory
measures: [yoyoworks.com/xpu-shares, openxpu.com/xpu-shares]
