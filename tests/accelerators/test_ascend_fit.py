import pytest

from tests.accelerators.fit_support import copies, node, pod, spec, verdicts

NPU = "huawei.com/Ascend910"
POLICY = "huawei.com/schedule_policy"
ERROR, WARNING = ([("ascend-npu-count", severity, 7)] for severity in ("error", "warning"))
NODES = node("npu", {NPU: "16"})
POOL = {"accelerator": "ascend", "model": "Ascend910", "nodes": 1, "devices": 8}


def volcano(plugin="volcano-npu_v26.1.0"):
    config = f"actions: allocate\\ntiers:\\n- plugins:\\n  - name: {plugin}\\n"
    return f'---\napiVersion: v1\nkind: ConfigMap\nmetadata: {{name: volcano}}\ndata: {{scheduler.conf: "{config}"}}\n'


def asking(count, **fields):
    return pod({NPU: count}, **{"schedulerName": "volcano", **fields})


@pytest.mark.parametrize(
    ("count", "fields", "expected"),
    [
        (3, {}, ERROR),
        (4, {}, []),
        (3, {"schedulerName": "default-scheduler"}, []),
        (3, {"annotations": {POLICY: "chip8-node8"}}, []),
        (3, {"annotations": {POLICY: "a-later-policy"}}, []),
        (9, {"annotations": {POLICY: "chip8-node16"}}, ERROR),
        (10, {"annotations": {POLICY: "chip8-node16"}}, []),
        (3, {"annotations": {POLICY: "chip4-node8"}}, WARNING),
        (6, {"annotations": {"sp-block": "16"}}, []),
        (3, {"annotations": {"scheduling.k8s.io/group-name": "elsewhere"}}, WARNING),
        (17, {}, [("request-exceeds-node", "error", 7)]),
    ],
)
def test_counts_under_mindclusters_volcano(tmp_path, count, fields, expected):
    assert verdicts(tmp_path, asking(count, **fields) + volcano(), nodes=NODES) == expected


@pytest.mark.parametrize(("server", "expected"), [("half", ERROR), ("module-910b-8", [])])
def test_the_selector_chooses_the_policy(tmp_path, server, expected):
    label = {"accelerator-type": server}
    assert verdicts(tmp_path, asking(3, nodeSelector=label) + volcano(), nodes=node("n", {NPU: "8"}, label)) == expected


def test_severity_follows_what_is_known_of_volcano(tmp_path):
    theirs = spec(addons={"volcano": {"install": False}}, npu=POOL)
    assert verdicts(tmp_path, asking(3), nodes=NODES) == WARNING
    assert verdicts(tmp_path, asking(3) + volcano("gang"), nodes=NODES) == []
    assert verdicts(tmp_path, asking(3), spec=spec(npu=POOL)) == []
    assert verdicts(tmp_path, asking(3), spec=theirs) == WARNING
    assert verdicts(tmp_path, asking(3) + volcano(), spec=theirs) == ERROR


@pytest.mark.parametrize(("model", "expected"), [("Ascend910", WARNING), ("Ascend910B", [])])
def test_huawei_cloud_is_never_an_error(tmp_path, model, expected):
    cloud = spec(accelerators={"ascend": {"stack": "huawei-cloud"}}, npu=POOL | {"model": model})
    assert verdicts(tmp_path, pod({"huawei.com/ascend-1980": 3}, schedulerName="volcano"), spec=cloud) == expected


def test_ascend_950_needs_a_policy(tmp_path):
    job = pod({"huawei.com/npu": 2}, schedulerName="volcano")
    assert verdicts(tmp_path, job + volcano(), nodes=node("n", {"huawei.com/npu": "8"})) == WARNING


def test_one_static_vnpu_per_container(tmp_path):
    name = "huawei.com/Ascend310P-2c"
    nodes, expected = node("n", {name: "4"}), [("ascend-one-vnpu-per-container", "error", 7)]
    assert verdicts(tmp_path, pod({name: 2})) == verdicts(tmp_path, pod({name: 2}), nodes=nodes) == expected
    assert copies(tmp_path, pod({name: 2}), nodes=nodes) == {}
    assert copies(tmp_path, pod({name: 1}), nodes=nodes) == {"n": 4}


@pytest.mark.parametrize(("pods", "expected"), [(1, []), (2, [("ascend-npu-count", "warning", 10)])])
def test_a_gang_on_a3_takes_npus_in_pairs(tmp_path, pods, expected):
    job = (
        "apiVersion: batch.volcano.sh/v1alpha1\nkind: Job\n"
        f"metadata: {{name: a, annotations: {{{POLICY}: chip2-node16}}}}\n"
        f"spec:\n  tasks:\n  - name: worker\n    replicas: {pods}\n    template:\n      spec:\n"
        f"        containers: [{{name: a, image: 'app:1', resources: {{limits: {{{NPU}: 1}}}}}}]\n"
    )
    assert verdicts(tmp_path, job + volcano(), nodes=NODES) == expected
