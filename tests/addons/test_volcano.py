import json

import pytest

from gitops_accel.addons.volcano.components import build
from gitops_accel.pipeline.compiling.assemble import assemble
from gitops_accel.pipeline.modelling.spec_model import read_model
from gitops_accel.source.document import Source
from gitops_accel.source.parser import parse
from tests.support import findings, generate, objects, places

NPU_TAINT = {"key": "npu", "operator": "Exists", "effect": "NoSchedule"}


def spec(kubernetes="1.34", settings=None, pools="", extra=""):
    return (
        f'gitopsAccel: v1\nname: lab\nkubernetes: "{kubernetes}"\ndelivery: {{tool: helm}}\n'
        f"addons:\n  volcano: {json.dumps(settings or {})}\npools:\n"
        f'  npu: {{accelerator: ascend, model: Ascend910, nodes: 2, devices: 8, taints: ["npu:NoSchedule"]}}\n'
        f"{pools}{extra}"
    )


def model_of(text):
    return read_model(Source("cluster.yaml", text))[0]


def components(text):
    model = model_of(text)
    return {component.name: component for component in assemble(model.spec, model)[0].components}


@pytest.mark.parametrize(
    ("kubernetes", "pinned", "chart", "warned"),
    [
        ("1.18", None, "1.6.0", False),
        ("1.20", None, "1.8.2", False),
        ("1.22", None, "1.12.4", False),
        ("1.23", None, "1.14.2", False),
        ("1.35", None, "1.15.0", False),
        ("1.36", None, "1.15.0", True),
        ("1.30", "1.10", "1.10.2", False),
        ("1.34", "v1.12.1", "1.12.1", True),
        ("1.37", "1.16.0", "1.16.0", False),
    ],
)
def test_the_chart_suits_kubernetes(kubernetes, pinned, chart, warned):
    model = model_of(spec(kubernetes, pinned and {"version": pinned}))
    bundle = build(model.spec, model.cluster, [{}])
    assert bundle.components[0].release.chart.version == chart
    assert [item.rule for item in bundle.findings] == ["volcano-kubernetes-version"] * warned


def test_requests_are_merged_into_one_installation():
    model = model_of(spec())
    requests = [{"binpack": ["b.io/y", "a.io/x"], "queues": {"b": {}}}, {"binpack": ["a.io/x"], "queues": {"a": {}}}]
    chart, queues = build(model.spec, model.cluster, requests).components
    (config,) = parse(chart.release.values["custom"]["scheduler_config_override"]).documents
    assert config["tiers"][1]["plugins"][-1]["arguments"]["binpack.resources"] == "a.io/x, b.io/y"
    assert [queue["metadata"] for queue in queues.objects] == [{"name": "a"}, {"name": "b"}]


def test_tests_wait_for_an_open_queue_which_waits_for_the_chart():
    found = components(spec())
    assert found["volcano-queues"].needs == ("volcano",)
    assert [(item.kind, item.ready) for item in found["volcano-queues"].readiness] == [("Queue", "Open")]
    assert "volcano-queues" in found["ascend-tests"].needs


def test_an_existing_volcano_gets_the_queue_and_keeps_its_namespace(tmp_path):
    tree = generate(tmp_path, spec(settings={"install": False}))
    assert [item["metadata"]["name"] for item in objects(tree, "Queue")] == ["ascend"]
    assert [item["metadata"]["name"] for item in objects(tree, "Namespace")] == ["ascend-system"]


@pytest.mark.parametrize(
    ("pools", "expected"),
    [
        ("", [NPU_TAINT]),
        ("  cpu: {nodes: 1}\n", None),
        ('  cpu: {nodes: 1, taints: ["soft:PreferNoSchedule"]}\n', None),
        ('  cpu: {nodes: 1, taints: ["infra:NoSchedule"]}\n', [{**NPU_TAINT, "key": "infra"}]),
    ],
)
def test_volcano_has_somewhere_to_run(pools, expected):
    assert components(spec(pools=pools))["volcano"].release.values["custom"].get("default_tolerations") == expected


def test_the_oldest_chart_gets_patches_and_no_value_that_it_ignores():
    release = components(spec("1.18"))["volcano"].release
    assert release.values == {}
    assert [item.patch["spec"]["template"]["spec"]["tolerations"] for item in release.post_render] == [[NPU_TAINT]] * 4


@pytest.mark.parametrize(
    ("kubernetes", "key", "value"),
    [
        ("1.34", "image_registry", "m.example.com"),
        ("1.20", "scheduler_image_name", "m.example.com/volcanosh/vc-scheduler"),
    ],
)
def test_the_mirror_goes_where_the_chart_reads_it(kubernetes, key, value):
    release = components(spec(kubernetes, extra="registryMirror: m.example.com\n"))["volcano"].release
    assert release.values["basic"][key] == value


def test_the_test_follows_a_renamed_scheduler(tmp_path):
    (job,) = objects(generate(tmp_path, spec(settings={"values": {"custom": {"scheduler_name": "batch"}}})), "Job")
    assert job["spec"]["template"]["spec"]["schedulerName"] == "batch"


def pod(annotation="note", resource="cpu", scheduler=""):
    return (
        f"apiVersion: v1\nkind: Pod\nmetadata:\n  name: app\n  annotations:\n    {annotation}: team\nspec:\n"
        f"  containers:\n    - name: main\n      image: app:1\n      resources:\n        limits:\n"
        f"          {resource}: 1\n" + (f"  schedulerName: {scheduler}\n" if scheduler else "")
    )


POD_GROUP = "---\napiVersion: scheduling.volcano.sh/v1beta1\nkind: PodGroup\nmetadata: {name: team}\n"


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (pod(resource="volcano.sh/vgpu-number"), (13, 11)),
        (pod("scheduling.volcano.sh/queue-name", "volcano.sh/vgpu-number"), (13, 11)),
        (pod("scheduling.volcano.sh/queue-name", scheduler="default-scheduler"), (6, 5)),
        (pod("scheduling.k8s.io/group-name") + POD_GROUP, (6, 5)),
        (pod("scheduling.k8s.io/group-name"), None),
        (pod(resource="volcano.sh/vgpu-number", scheduler="volcano"), None),
        (pod(resource="volcano.sh/vgpu-number", scheduler="our-batch"), None),
    ],
)
def test_a_pod_that_relies_on_volcano_must_name_it(tmp_path, text, place):
    found = [item for item in places(findings(tmp_path, text)) if item[0].startswith("volcano")]
    assert found == ([("volcano-scheduler-name", "warning", *place)] if place else [])
