import json

import pytest

from gitops_accel.pipeline.registry import resource_catalog
from tests.support import FIXTURES, findings, places

MIXED = (FIXTURES / "specs/mixed.yaml").read_text()


def pod(resources, **spec):
    fields = "".join(f"  {key}: {value}\n" for key, value in spec.items())
    return (
        "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - name: a\n    image: a\n"
        f"    resources: {resources}\n{fields}"
    )


def about(folder, text, **model):
    return [item for item in findings(folder, text, **model) if item["path"] == "input.yaml"]


@pytest.mark.parametrize(
    ("name", "severity", "meant"),
    [
        ("nvidia.com/gpus", "error", "nvidia.com/gpu"),
        ("nvidia.com/GPU", "error", "nvidia.com/gpu"),
        ("nvida.com/gpu", "error", "nvidia.com/gpu"),
        ("nvidia.com/gup", "error", "nvidia.com/gpu"),
        ("nvidia.com/gpu-shared", "error", "nvidia.com/gpu.shared"),
        ("NVIDIA.com/gpu", "error", "nvidia.com/gpu"),
        ("gpu", "error", "nvidia.com/gpu"),
        ("requests.nvidia.com/gpu", "error", "nvidia.com/gpu"),
        ("nvidia.com/mig-1g.10gb+me", "error", "nvidia.com/mig-1g.10gb.me"),
        ("graphcore.ai/ipu", "error", "c600.graphcore.ai/ipu"),
        ("huawei.com/ascend910", "error", "huawei.com/Ascend910"),
        ("yoyoworks.com/xpu-share", "error", "yoyoworks.com/xpu-shares"),
        ("nvidia.com/xgpu", "warning", "nvidia.com/gpu"),
        ("intel.com/i915", "warning", "gpu.intel.com/i915"),
        ("memroy", "error", "memory"),
    ],
)
def test_near_misses(tmp_path, name, severity, meant):
    (found,) = about(tmp_path, pod(f"{{limits: {{{name}: 1}}}}"))
    assert (found["severity"], found["line"], found["column"]) == (severity, 8, 26)
    assert found["hint"] == f"did you mean {meant}?"


def test_real_and_private_names_are_left_alone(tmp_path):
    names = [*resource_catalog().names, "example.com/foo", "intel.com/sriov_netdevice", "nvidia.com/hostdev"]
    found = about(tmp_path, pod(json.dumps({"limits": dict.fromkeys(names, 1)})))
    assert [item for item in found if item["rule"].endswith("resource-name")] == []


@pytest.mark.parametrize(
    ("resources", "expected"),
    [
        ("{limits: {nvidia.com/gpu: 500m}}", [("fractional-device", "error", 8, 42)]),
        ("{limits: {nvidia.com/gpu: 0.5}, requests: {nvidia.com/gpu: 0.5}}", [("fractional-device", "error", 8, 42)]),
        ("{requests: {nvidia.com/gpu: 1}}", [("request-unlike-limit", "error", 8, 28)]),
        ("{requests: {nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 2}}", [("request-unlike-limit", "error", 8, 44)]),
        ("{requests: {nvidia.com/gpu: 1}, limits: {nvidia.com/gpus: 1}}", [("unknown-resource-name", "error", 8, 57)]),
        ("{requests: {nvidia.com/gpu: 1000m}, limits: {nvidia.com/gpu: '1'}}", []),
    ],
)
def test_amounts(tmp_path, resources, expected):
    assert places(about(tmp_path, pod(resources))) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("huawei.com/ascend-1980", ["unknown-resource-name"]),
        ("amd.com/gpu", ["unknown-resource-name"]),
        ("rdma/hca", []),
    ],
)
def test_a_spec_is_complete_for_accelerators_only(tmp_path, name, expected):
    assert [item["rule"] for item in about(tmp_path, pod(f"{{limits: {{{name}: 1}}}}"), spec=MIXED)] == expected


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("{xpu: yes}", [("unquoted-label-value", "error", 9, 23)]),
        ("{nvidia.com/gpu.count: 8}", [("unquoted-label-value", "error", 9, 40)]),
        ("{xpu=true: ''}", [("invalid-node-label", "error", 9, 18)]),
        ("{nvidia.com/gpu.product: NVIDIA-L40}", [("selector-matches-no-pool", "error", 9, 42)]),
        ("{topology.kubernetes.io/zone: a}", []),
        ("{node-role.kubernetes.io/control-plane: ''}", []),
    ],
)
def test_selectors(tmp_path, selector, expected):
    assert places(about(tmp_path, pod("{}", nodeSelector=selector), spec=MIXED)) == expected


@pytest.mark.parametrize(
    ("name", "spec", "hints"),
    [
        ("volcano", None, []),
        ("my-scheduler", None, []),
        ("Volcano", None, ["did you mean volcano?"]),
        ("default", None, ["did you mean default-scheduler?"]),
        ("volcano", MIXED, []),
        ("vulcano", None, ["did you mean volcano?"]),
        ("yunikorn", MIXED + "schedulers: [yunikorn]\n", []),
    ],
)
def test_scheduler_names(tmp_path, name, spec, hints):
    assert [item["hint"] for item in about(tmp_path, pod("{}", schedulerName=name), spec=spec)] == hints
