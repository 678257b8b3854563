import pytest

from tests.accelerators.fit_support import pod, spec, verdicts
from tests.support import findings, generate, objects, plan

NPU = "huawei.com/Ascend910"
POLICY = "huawei.com/schedule_policy"
OWN_VOLCANO = {"volcano": {"build": "mindcluster"}}


def cluster(server, model="Ascend910B", settings=None, **pool):
    npu = {"accelerator": "ascend", "model": model, "nodes": 1, "server": server} | pool
    return spec("1.32", accelerators=settings and {"ascend": settings}, npu=npu)


@pytest.mark.parametrize(
    ("server", "model", "count", "policy"),
    [
        ("module", "Ascend910", "8", None),
        ("half", "Ascend910", "4", "chip4-node4"),
        ("card", "Ascend910", "2", "chip1-node2"),
        ("module-910b-8", "Ascend910B", "8", "chip8-node8"),
        ("module-910b-16", "Ascend910B", "16", "chip8-node16"),
        ("module-a3-16", "Ascend910B", "16", "chip2-node16"),
    ],
)
def test_the_server_gives_the_count_the_label_and_the_policy(tmp_path, server, model, count, policy):
    text = cluster(server, model, OWN_VOLCANO)
    pool = plan(tmp_path, text)["npu"]
    assert (pool["allocatable"], pool["labels"]["accelerator-type"]) == ({NPU: count}, server)
    (job,) = objects(generate(tmp_path, text), "Job")
    assert job["spec"]["template"]["metadata"]["annotations"].get(POLICY) == policy


def test_huawei_cloud_gets_the_count_but_not_the_label(tmp_path):
    pool = plan(tmp_path, cluster("module-910b-16", settings={"stack": "huawei-cloud"}))["npu"]
    assert pool["allocatable"] == {"huawei.com/ascend-1980": "16"}
    assert "accelerator-type" not in pool["labels"]


@pytest.mark.parametrize(
    ("server", "count", "settings", "placement", "severity"),
    [
        ("module-910b-8", 3, None, {}, None),
        ("module-a3-16", 6, None, {}, None),
        ("module-a3-16", 3, None, {}, "warning"),
        ("module-910b-16", 9, None, {}, "warning"),
        ("module-a3-16", 3, OWN_VOLCANO, {"annotations": {POLICY: "chip8-node8"}}, "warning"),
        ("module-a3-16", 3, OWN_VOLCANO, {"nodeSelector": {"accelerator-type": "module-a3-16"}}, "error"),
    ],
)
def test_the_server_decides_the_counts(tmp_path, server, count, settings, placement, severity):
    text = pod({NPU: count}, schedulerName="volcano", **placement)
    expected = [("ascend-npu-count", severity, 7)] if severity else []
    assert verdicts(tmp_path, text, spec=cluster(server, settings=settings)) == expected


@pytest.mark.parametrize(
    ("server", "pool", "expected"),
    [
        ("module-910b-8", {"devices": 7}, []),
        ("module-910b-8", {"devices": 16}, [("ascend-server", "error")]),
        ("card", {"model": "Ascend910", "devices": 4}, []),
        ("module", {}, [("ascend-server", "error")]),
        ("module-910b-8", {"policy": "chip4-node8"}, [("ascend-server", "warning")]),
        ("module-910b-8", {"labels": {"accelerator-type": "half"}}, [("invalid-spec", "error")]),
        ("module-910-8", {}, [("invalid-spec", "error")]),
        (["module"], {}, [("invalid-spec", "error")]),
        (None, {}, [("invalid-spec", "error")]),
    ],
)
def test_the_pool_must_agree_with_its_server(tmp_path, server, pool, expected):
    assert [(item["rule"], item["severity"]) for item in findings(tmp_path, cluster(server, **pool))] == expected
