# Huawei Cloud UCS. Its NPU add-on supplies the device plugin, under Huawei Cloud's resource names.
accelerators:
  ascend:
    stack: huawei-cloud
