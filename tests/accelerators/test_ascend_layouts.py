import pytest
import yaml

from gitops_accel.accelerators.ascend import FACTS, layouts
from gitops_accel.core.resources import ResourceCatalog
from tests.accelerators.fit_support import node, pod, verdicts
from tests.accelerators.test_ascend import spec as any_spec
from tests.support import FIXTURES, findings, generate, objects, plan

OWN = {"volcano": {"build": "mindcluster"}}
DYNAMIC = {"model": "Ascend310P", "vnpu": {"dynamic": True}}
KIND = "ring-controller.atlas"


def spec(settings=None, pool=None, extra=""):
    return any_spec(settings, pool, "1.32", extra)


def split(sizes, model="Ascend310P", **fields):
    return {"model": model, "vnpu": {"sizes": sizes}, **fields}


def pod_specs(tree, kind):
    return {item["metadata"]["name"]: item["spec"]["template"]["spec"] for item in objects(tree, kind)}


def scheduler_config(tree):
    (text,) = filter(None, (item["data"].get("volcano-scheduler.conf") for item in objects(tree, "ConfigMap")))
    return yaml.safe_load(text)


@pytest.mark.parametrize(
    ("settings", "pool", "advertised", "asked", "flag"),
    [
        ({}, {"model": "Ascend310"}, {"Ascend310": "8"}, 1, ""),
        ({}, split({"2c": 2, "4c.3cpu": 1}), {"Ascend310P-2c": "16", "Ascend310P-4c.3cpu": "8"}, 1, ""),
        (
            {},
            {"cores": 32, "vnpu": {"sizes": {"8c": 4}, "devices": 3}},
            {"Ascend910": "5", "Ascend910-8c": "12"},
            1,
            "",
        ),
        (
            {},
            {"model": "Ascend310P", "cards": {"V": 2, "IPro": 6}},
            {"Ascend310P-V": "2", "Ascend310P-IPro": "6"},
            1,
            " -use310PMixedInsert=true",
        ),
        (OWN, DYNAMIC, {"npu-core": "64"}, 1, " -volcanoType=true -presetVirtualDevice=false"),
        (
            OWN,
            DYNAMIC | {"model": "Ascend910B", "cores": 20},
            {"npu-core": "160"},
            5,
            " -volcanoType=true -presetVirtualDevice=false",
        ),
    ],
)
def test_what_is_advertised_is_tested(tmp_path, settings, pool, advertised, asked, flag):
    text = spec(settings, pool)
    expected = {f"huawei.com/{name}": count for name, count in advertised.items()}
    assert {key: n for key, n in plan(tmp_path, text)["npu"]["allocatable"].items() if "/" in key} == expected
    tree = generate(tmp_path, text)
    limits = [item["containers"][0]["resources"]["limits"] for item in pod_specs(tree, "Job").values()]
    assert sorted(limits, key=str) == sorted(({name: asked} for name in expected), key=str)
    (plugin,) = pod_specs(tree, "DaemonSet").values()
    assert plugin["containers"][0]["args"][0].endswith(f"=11251{flag}")


def test_every_size_is_a_known_name():
    catalog = ResourceCatalog([FACTS])
    for model, by_cores in layouts.table()["static"].items():
        for size in (size for sizes in by_cores.values() for size in sizes):
            assert catalog.find(f"{FACTS['models'][model]['mindcluster']}-{size}"), size


@pytest.mark.parametrize(
    ("settings", "pool", "rule", "severity", "words"),
    [
        ({}, split({"8c": 1}), "layout", "error", "has no size 8c"),
        ({}, split({"vir02": 1}), "layout", "error", "use 2c"),
        ({}, split({"4c": 3}), "layout", "error", "take 12 AI cores"),
        ({}, split({"2c": 4}), "layout", "warning", "take 8 AI CPUs"),
        ({}, split({"6c.1cpu.16g": 1}, "Ascend910B", cores=20), "layout", "error", "has no size"),
        ({}, split({"2c": 1}, "Ascend910"), "layout", "error", "set cores to 30 or 32"),
        ({}, split({"2c": 1}, "Ascend310"), "layout", "error", "no static virtual NPUs"),
        ({}, {"model": "Ascend310P", "vnpu": {"sizes": {"2c": 1}, "devices": 9}}, "layout", "error", "a node has 8"),
        ({"stack": "huawei-cloud"}, split({"2c": 1}, "Ascend910"), "layout", "error", "needs MindCluster's"),
        ({}, DYNAMIC, "layout", "error", "need MindCluster's Volcano"),
        (OWN, {"vnpu": {"dynamic": True}}, "layout", "error", "no dynamic virtual NPUs"),
        ({}, {"cards": {"V": 8}}, "layout", "error", "Ascend310P only"),
        ({}, {"model": "Ascend310P", "cards": {"V": 2}}, "layout", "error", "devices is 8"),
        (OWN, {"model": "Ascend310P", "cards": {"V": 8}}, "layout", "error", "refuses mixed-card mode"),
        (OWN, {"model": "Ascend950"}, "volcano-settings", "error", "no default policy"),
        (OWN | {"version": "v26.0.1"}, {}, "volcano-settings", "warning", "not 26.0"),
        ({"volcano": {"clusterd": True}}, {}, "unused-setting", "warning", "build is not mindcluster"),
    ],
)
def test_mistakes_in_a_spec(tmp_path, settings, pool, rule, severity, words):
    (found,) = findings(tmp_path, spec(settings, pool))
    assert (found["rule"], found["severity"]) == (f"ascend-{rule}", severity)
    assert words in found["message"] + found["hint"]


@pytest.mark.parametrize(
    "pool", [{"vnpu": 3}, split([1]), split({"2c": "x"}), split({"2c": 1}, cores="8"), {"cards": []}]
)
def test_wrong_shapes(tmp_path, pool):
    assert {item["rule"] for item in findings(tmp_path, spec({}, pool))} == {"invalid-spec"}


@pytest.mark.parametrize("name", ["ascend-vnpu", "ascend-inference"])
def test_the_examples_are_clean(tmp_path, name):
    assert findings(tmp_path, (FIXTURES / "specs" / f"{name}.yaml").read_text()) == []


def test_mindclusters_volcano_replaces_the_charts_pods(tmp_path):
    own = {"volcano": {"build": "mindcluster", "initParams": {"grace-over-time": 60}}}
    tree = generate(tmp_path, spec(own, DYNAMIC, "registryMirror: mirror.example.com\n"))
    custom = yaml.safe_load((tree / "values/volcano.yaml").read_text())["custom"]
    assert custom == {"scheduler_enable": False, "controller_enable": False}
    scheduler = pod_specs(tree, "Deployment")["mindcluster-scheduler"]
    assert scheduler["nodeSelector"] == {"masterselector": "dls-master-node"}
    assert scheduler["containers"][0]["image"].startswith("mirror.example.com/ascendhub/vc-scheduler:v1.12.0-v26.1.0")
    config = scheduler_config(tree)
    assert {"name": "volcano-npu_v26.1.0"} in config["tiers"][0]["plugins"]
    expected = {"grace-over-time": "60", "presetVirtualDevice": "false", "useClusterInfoManager": "false"}
    assert expected.items() <= config["configurations"][0]["arguments"].items()
    script = (tree / "install.sh").read_text()
    assert "1.12.4" in script
    assert script.index("volcano-scheduler") < script.index("volcano-queues")


def test_a_build_that_is_there_already_is_left_alone(tmp_path):
    tree = generate(tmp_path, spec(OWN, extra="addons: {volcano: {install: false}}\n"))
    assert objects(tree, "Deployment") == []
    assert "-volcanoType=true" in pod_specs(tree, "DaemonSet")["ascend-device-plugin"]["containers"][0]["args"][0]


@pytest.mark.parametrize(
    ("count", "scheduler", "expected"),
    [
        (3, "volcano", [("ascend-npu-count", "error", 7)]),
        (4, "volcano", []),
        (4, "default-scheduler", [("ascend-volcano-mismatch", "warning", 7)]),
        (8, "default-scheduler", []),
    ],
)
def test_counts_follow_from_the_spec(tmp_path, count, scheduler, expected):
    assert verdicts(tmp_path, pod({"huawei.com/Ascend910": count}, schedulerName=scheduler), spec=spec(OWN)) == expected


@pytest.mark.parametrize(
    ("count", "place", "expected"),
    [
        (4, "labels", []),
        (16, "labels", []),
        (3, "labels", [("ascend-npu-count", "error", 7)]),
        (12, "labels", [("ascend-npu-count", "error", 7)]),
        (4, "annotations", [("ascend-key-ignored", "warning", 4)]),
        (4, None, [("ascend-dynamic-vnpu", "warning", 7)]),
    ],
)
def test_cores_per_pod(tmp_path, count, place, expected):
    text = pod(
        {"huawei.com/npu-core": count}, annotations={KIND: "ascend-310P"} if place else {}, schedulerName="volcano"
    )
    text = text.replace("annotations", place or "annotations")
    assert verdicts(tmp_path, text, spec=spec(OWN, DYNAMIC)) == expected
    config = (
        "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: v}\ndata: {c: 'actions: a tiers: volcano-npu_v1'}\n"
    )
    nodes = node("n", {"huawei.com/npu-core": "64"}, {"servertype": "Ascend310P-8"})
    assert verdicts(tmp_path, text + config, nodes=nodes) == expected
