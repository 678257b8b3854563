import pytest

from gitops_accel.source.parser import parse
from tests.accelerators.nvidia_support import GPU, LAYOUT, MIG, spec
from tests.support import findings, generate, load, plan

A100 = "model: NVIDIA-A100-SXM4-80GB, devices: 4"
SPLIT = "mig: [{devices: [2], profiles: {3g.40gb: 2}}, {devices: [1, 0], profiles: {1g.10gb: 7}}]"
DRIVER = "nvidia.com/gpu.deploy.driver"


def values(tree):
    return load(tree / "values" / "gpu-operator.yaml")[0]


def test_a_layout_per_gpu(tmp_path):
    text = spec(f"{A100}, {SPLIT}")
    pool = plan(tmp_path, text)["p0"]
    assert pool["allocatable"] == {GPU: "1", MIG: "14", "nvidia.com/mig-3g.40gb": "2"}
    assert [pool["labels"][key] for key in (f"{GPU}.count", f"{GPU}.replicas", f"{MIG}.count")] == ["4", "1", "14"]
    file = parse(values(generate(tmp_path, text))["migManager"]["config"]["data"]["config.yaml"]).documents[0]
    assert file["mig-configs"][pool["labels"][LAYOUT]] == [
        {"devices": [0, 1], "mig-enabled": True, "mig-devices": {"1g.10gb": 7}},
        {"devices": [2], "mig-enabled": True, "mig-devices": {"3g.40gb": 2}},
        {"devices": [3], "mig-enabled": False},
    ]


def test_a_layout_has_one_name_however_it_is_written(tmp_path):
    halves = "mig: [{devices: [0, 1], profiles: {1g.10gb: 7}}, {devices: [2, 3], profiles: {1g.10gb: 7}}]"
    pools = plan(tmp_path, spec(f"{A100}, {halves}", f"{A100}, mig: {{1g.10gb: 7}}", f"{A100}, {SPLIT}"))
    assert [pool["labels"][LAYOUT] for pool in pools.values()] == [
        "mig-7x1g.10gb", "mig-7x1g.10gb", "mig-gpu0.1-7x1g.10gb-gpu2-2x3g.40gb-1whole"
    ]  # fmt: skip


@pytest.mark.parametrize(("cluster", "first", "second"), [("operator", "", "driver: preinstalled"),
    ("preinstalled", "driver: operator", "")])  # fmt: skip
def test_only_a_pool_with_its_own_driver_is_labelled(tmp_path, cluster, first, second):
    text = spec(f"{A100}, {first}", f"{A100}, {second}", settings=f"driver: {cluster}")
    assert [pool["labels"].get(DRIVER) for pool in plan(tmp_path, text).values()] == [None, "false"]
    assert values(generate(tmp_path, text))["driver"] == {"enabled": True}


def test_no_driver_is_installed_where_every_pool_has_one(tmp_path):
    assert values(generate(tmp_path, spec(f"{A100}, driver: preinstalled")))["driver"] == {"enabled": False}


def test_a_driver_version_per_pool(tmp_path):
    tree = generate(tmp_path, spec(A100, f"{A100}, driverVersion: 580.82.07") + "registryMirror: r.example.com\n")
    found = values(tree)
    assert found["driver"]["nvidiaDriverCRD"] == {"enabled": True}
    (template,) = found["extraObjects"]
    assert '"default": false, "version": "580.82.07", "nodeSelector": {"gitops-accel/pool": "p1"}' in template
    assert any("r.example.com/nvidia/driver:580.82.07" in path.read_text() for path in tree.glob("*.*"))


@pytest.mark.parametrize(
    ("pool", "settings", "rule"),
    [
        ("mig: [{devices: [4], profiles: {1g.10gb: 7}}]", "", "nvidia-mig-devices"),
        ("mig: [{devices: [0, 0], profiles: {1g.10gb: 7}}]", "", "nvidia-mig-devices"),
        ("mig: [{devices: [0], profiles: {1g.10gb: 8}}]", "", "nvidia-mig-does-not-fit"),
        ("mig: [{devices: [0], profiles: {1g.5gb: 1}}]", "", "nvidia-mig-profile"),
        ("mig: [{devices: [0], profiles: {1g.10gb: 7}}]", "migStrategy: single", "nvidia-mig-strategy"),
        ("mig: [{devices: all, profiles: {1g.10gb: 7}}]", "", "invalid-spec"),
        ("mig: [7]", "", "invalid-spec"),
        ('driverVersion: "580`"', "", "invalid-spec"),
        ("driverVersion: 580.82.07", "driver: preinstalled", "nvidia-pool-driver"),
        ("driverVersion: 580.82.07", "version: v26.3.3", "nvidia-pool-driver"),
        ("driverVersion: 580.82.07", "values: {extraObjects: []}", "nvidia-pool-driver"),
        ("driver: operator", "mode: devicePlugin", "nvidia-pool-driver"),
    ],
)
def test_mistakes(tmp_path, pool, settings, rule):
    found = findings(tmp_path, spec(f"{A100}, {pool}", settings=settings))
    assert [(item["rule"], item["severity"]) for item in found] == [(rule, "error")]


@pytest.mark.parametrize(
    ("image", "expected"),
    [
        ("ubuntu 22.04 nvidia_ai", []),
        (
            "Ubuntu-22.04-20251007115800",
            ["the image Ubuntu-22.04-20251007115800 has no NVIDIA driver, and nothing here installs one"],
        ),
        ("ours", ["it is not known whether the image ours has the NVIDIA driver"]),
    ],
)
def test_an_image_on_ewc(tmp_path, image, expected):
    found = findings(tmp_path, spec(f"instanceType: vm.A6000.4, image: {image}") + "platform: ewc\n")
    assert [item["message"] for item in found] == expected
