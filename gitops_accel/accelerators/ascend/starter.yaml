name: npu
pool: {model: Ascend910B, devices: 8}
comments:
  model: Ascend910, Ascend910B, Ascend310, Ascend310P or Ascend950.
  devices: Chips in each node.
settingOptions:
  - "stack: huawei-cloud  # the platform supplies the device plugin, with other resource names"
labels: [accelerator, accelerator-type, servertype, workerselector, infer-card-type, huawei.com/*, mind-cluster/*]
