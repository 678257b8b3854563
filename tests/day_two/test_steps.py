"""The steps that `diff` prints for each kind of change to a pool."""

import json

import pytest

from tests.support import generate, objects, run, write

GPUS = "accelerator: nvidia, model: NVIDIA-A100-SXM4-80GB, devices: 2, nodes: 2"
AMD = "accelerator: amd, model: MI300X, devices: 8, nodes: [a]"
AMD_DRIVER = "amd: {driver: operator, driverImage: r.example.com/amdgpu, driverVersion: %s}"
INTEL = "accelerator: intel-gpu, nodes: 1, devices: 2, driver: i915"
NPUS = "accelerator: ascend, model: Ascend310P, nodes: 1, devices: 2"
HAMI = "accelerator: hami, nodes: 2, model: Tesla-T4, devices: 2"
XPU = HAMI.replace("hami", "openxpu")
MIG = "mig: {1g.10gb: 7}"
P = "--selector=gitops-accel/pool=p"


def spec(settings="", **pools):
    listed = "".join(f"  {name}: {{{text}}}\n" for name, text in pools.items())
    head = "gitopsAccel: v1\nname: t\nkubernetes: '1.34'\ndelivery: {tool: helm}\n"
    return f"{head}accelerators: {{{settings}}}\npools:\n  system: {{nodes: 1}}\n{listed}"


def steps(folder, old, new):
    write(folder, {"old.yaml": old, "new.yaml": new})
    result = run("diff", "old.yaml", "new.yaml", "--format", "json", cwd=folder)
    assert result.code == 0, result
    return json.loads(result.out)["steps"]


# Before, after, the actions in order, and words that the steps hold.
CASES = {
    "driver-version": (
        spec(p=f"{GPUS}, driverVersion: 580.95.05"),
        spec(p=f"{GPUS}, driverVersion: 595.91.07"),
        "hold apply drain relabel wait uncordon",
        "driver-version\\.full}=595.91.07",
    ),
    "first-driver-version-reloads-every-pool": (
        spec(p=GPUS, q=GPUS),
        spec(p=f"{GPUS}, driverVersion: 580.95.05", q=GPUS),
        "hold hold apply" + " drain relabel wait uncordon" * 2,
        "pool=q --overwrite nvidia.com/gpu-driver-upgrade.skip=true",
    ),
    "an-older-operator-hands-no-driver-over": (
        spec("nvidia: {version: v25.10.1}", p=GPUS),
        spec(p=f"{GPUS}, driverVersion: 580.95.05"),
        "drain apply wait uncordon",
        "=upgrade-done",
    ),
    "no-auto-upgrade": (
        *(
            spec(f"nvidia: {{values: {{driver: {{version: {v}, upgradePolicy: {{autoUpgrade: false}}}}}}}}", p=GPUS)
            for v in ("580.95.05", "595.91.07")
        ),
        "apply drain prepare wait uncordon",
        "delete each node's driver pod",
    ),
    "driver-mode": (
        spec(p=GPUS),
        spec(p=f"{GPUS}, driver: preinstalled"),
        "drain apply prepare wait uncordon",
        "install the driver on the nodes",
    ),
    "to-dra": (spec(p=GPUS), spec("nvidia: {mode: dra}", p=GPUS), "drain apply wait uncordon", "=upgrade-done"),
    "mig-strategy": (
        spec("nvidia: {migStrategy: single}", p=f"{GPUS}, {MIG}"),
        spec("nvidia: {migStrategy: mixed}", p=f"{GPUS}, {MIG}"),
        "drain apply wait uncordon",
        "mig-1g\\.10gb}=14",
    ),
    "edit-under-one-name": (
        *(spec(p=f"{GPUS}, timeSlicing: {{replicas: {n}}}, existingConfigs: {{sharing: any}}") for n in (2, 4)),
        "apply prepare wait",
        "the config any changes under the same name",
    ),
    "added": (spec(), spec(p=GPUS), "apply relabel wait", "label nodes NODE... --overwrite gitops-accel/pool=p"),
    "added-node": (spec(p=AMD), spec(p=AMD.replace("[a]", "[a, b]")), "apply relabel wait", "label nodes b "),
    "removed": (
        spec(p=f"{GPUS}, {MIG}"),
        spec(),
        "drain relabel wait uncordon relabel apply",
        f"label nodes {P} --overwrite gitops-accel/pool-",
    ),
    "renamed": (spec(p=GPUS), spec(q=GPUS), "apply relabel", f"{P} --overwrite gitops-accel/pool=q"),
    "label": (spec(p=f"{GPUS}, labels: {{a: b}}"), spec(p=f"{GPUS}, labels: {{c: d}}"), "apply relabel", " a- c=d"),
    "taint-added": (spec(p=GPUS), spec(p=f"{GPUS}, taints: ['x:NoExecute']"), "apply relabel", "NoExecute evicts"),
    "taint-removed": (spec(p=f"{GPUS}, taints: ['x:NoSchedule']"), spec(p=GPUS), "relabel apply", "x:NoSchedule-"),
    "selector-dropped": (
        spec(p=f"{INTEL}, selector: {{k: v}}"),
        spec(p=INTEL),
        "relabel apply",
        "--selector=k=v --overwrite gitops-accel/pool=p",
    ),
    "selector-key": (
        *(spec(p=f"{INTEL}, selector: {{{key}: v}}") for key in "jk"),
        "check apply",
        "get nodes --selector=k=v",
    ),
    "selector-value": (
        *(spec(p=f"{INTEL}, selector: {{k: {value}}}") for value in "vw"),
        "drain uncordon apply wait",
        "drain --selector=k=v",
    ),
    "amd-partition": (
        spec(p=AMD),
        spec(p=f"{AMD}, partition: cpx_nps4"),
        "apply drain taint relabel wait untaint wait uncordon",
        "kubectl taint nodes a amd-dcm=up:NoExecute-",
    ),
    "amd-partition-dropped": (
        spec(p=f"{AMD}, partition: cpx_nps4"),
        spec(p=AMD),
        "check apply relabel wait",
        "stay partitioned",
    ),
    "amd-driver": (
        *(spec(AMD_DRIVER % version, p=AMD) for version in ("6.4.1", "7.0.1")),
        "apply drain relabel wait uncordon",
        "kmm.node.kubernetes.io/version-module.kube-amd-gpu.amd-p=7.0.1",
    ),
    "intel": (spec(p=INTEL), spec(p=f"{INTEL}, sharedDevNum: 4"), "apply wait", "i915}=8"),
    "ascend": (
        spec(p=f"{NPUS}, vnpu: {{sizes: {{2c: 4}}}}"),
        spec(p=f"{NPUS}, vnpu: {{sizes: {{4c: 2}}}}"),
        "drain apply prepare prepare wait uncordon",
        "2 x `vir04`",
    ),
    "hami": (spec(p=HAMI), spec("hami: {splitCount: 4}", p=HAMI), "apply wait", "gpu}=8"),
    "openxpu": (spec(p=XPU), spec("openxpu: {names: openxpu.com}", p=XPU), "drain apply wait uncordon", "xpu-counts"),
    "mig-ends-before-its-manager-goes": (
        spec(p=f"{GPUS}, {MIG}"),
        spec(p=HAMI),
        "drain relabel wait apply relabel wait uncordon",
        "--overwrite nvidia.com/mig.config=all-disabled nvidia.com/mig.config.state-",
    ),
}


@pytest.mark.parametrize(("old", "new", "actions", "words"), CASES.values(), ids=CASES)
def test_the_order(tmp_path, old, new, actions, words):
    found = steps(tmp_path, old, new)
    assert " ".join(step["action"] for step in found) == actions
    assert words in "\n".join(line for step in found for line in (step["text"], *step["commands"]))


def test_amd_keeps_earlier_profiles_and_its_driver_on_a_drained_node(tmp_path):
    for mode in ("cpx_nps4", "dpx_nps2"):
        tree = generate(tmp_path, spec(AMD_DRIVER % "7.0.1", p=f"{AMD}, partition: {mode}"))
    (text,) = (item["data"]["config.json"] for item in objects(tree, "ConfigMap"))
    assert list(json.loads(text)["gpu-config-profiles"]) == ["8-cpx-nps4", "8-dpx-nps2"]
    (toleration,) = objects(tree, "DeviceConfig")[0]["spec"]["driver"]["tolerations"]
    assert toleration["key"] == "node.kubernetes.io/unschedulable"
    write(tree, {"gitops-accel.record": '{"format": 1, "systems": {"amd": {"p": {"a": 1}}}}'})
    result = run("generate", "cluster.yaml", "-o", "out", cwd=tmp_path)
    assert (result.code, "systems.amd.p" in result.err) == (2, True)
