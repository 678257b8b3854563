# Ascend/mind-cluster v26.1.0: docs/en/scheduling/usage/virtual_instance/virtual_instance_with_hdk,
# component/ascend-device-plugin/pkg/common, and component/ascend-for-volcano/{plugin,internal/npu}.
# By model, then by the AI cores of one chip: each static size with its template on the host.
static:
  Ascend310P:
    8: &310p {1c: vir01, 2c: vir02, 2c.1cpu: vir02_1c, 4c: vir04, 4c.3cpu: vir04_3c, 4c.3cpu.ndvpp: vir04_3c_ndvpp,
      4c.4cpu.dvpp: vir04_4c_dvpp}
    10: *310p
  Ascend910:
    30: &910 {2c: vir02, 4c: vir04, 8c: vir08, 16c: vir16}
    32: *910
  Ascend910B:
    20: {5c.1cpu.8g: vir05_1c_8g, 5c.1cpu.16g: vir05_1c_16g, 10c.3cpu.16g: vir10_3c_16g,
      10c.3cpu.16g.ndvpp: vir10_3c_16g_nm, 10c.4cpu.16g.dvpp: vir10_4c_16g_m, 10c.3cpu.32g: vir10_3c_32g}
    24: &training {3c.1cpu.8g: vir03_1c_8g, 6c.1cpu.16g: vir06_1c_16g, 12c.3cpu.32g: vir12_3c_32g}
    25: *training
defaultCores: {Ascend310P: 8}
# A size whose name gives no AI CPUs takes one for each core.
aiCpus: {Ascend310P: 7}
dynamic:
  # By the cores of one chip, the parts of it that a pod can ask for. It can also ask for whole chips.
  parts: {8: [1, 2, 4], 10: [1, 2, 4], 20: [5, 10], 24: [6, 12], 25: [6, 12]}
  # The label that picks the scheduler's handler: our value for each model, and all that it accepts.
  kindLabel: ring-controller.atlas
  kinds: {Ascend310P: ascend-310P, Ascend910B: ascend-910b}
  acceptedKinds: [ascend-310P, ascend-910, ascend-910b, huawei.com.npu]
  # The node label whose value ends in the cores of one chip.
  coresLabel: servertype
