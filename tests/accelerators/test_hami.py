import json
import shutil
import subprocess

import pytest

from gitops_accel.source.parser import parse
from tests.accelerators.fit_support import copies, node, pod, spec, verdicts
from tests.support import SHARED, findings, generate, load, objects, plan

GPU, MEMORY, CORES = "nvidia.com/gpu", "nvidia.com/gpumem", "nvidia.com/gpucores"
PERCENT = "nvidia.com/gpumem-percentage"
T4 = {"accelerator": "hami", "nodes": 1, "model": "Tesla-T4", "devices": 2}
WHOLE = T4 | {"accelerator": "nvidia"}
SHARE = {GPU: 1, MEMORY: 4096}
SPEC, MIXED = spec(t4=T4), spec(t4=T4, whole=WHOLE)
TOO_LARGE, OTHER, PRIVILEGED = "hami-request-exceeds-gpu", "hami-other-scheduler", "hami-privileged-container"
CHART = SHARED.parent / "ext" / "charts" / "hami"
CARD = {"count": 10, "devmem": 15360, "devcore": 100, "type": "NVIDIA-Tesla T4", "mode": "hami-core"}


def registered(text):
    body = json.loads(node("gpu", {GPU: "20"}).removeprefix("---"))
    body["metadata"]["annotations"] = {"hami.io/node-nvidia-register": text}
    return f"---\n{json.dumps(body)}\n"


NODES = registered(json.dumps([CARD, CARD])) + node("general")
each_model = pytest.mark.parametrize("model", [{"spec": SPEC}, {"nodes": NODES}], ids=["spec", "nodes"])


def privileged(text, index=0):
    return text.replace(f"name: c{index},", f"name: c{index}, securityContext: {{privileged: true}},")


def release(values, chart="hami", version="2.10.0"):
    source = {"chart": chart, "version": version, "sourceRef": {"kind": "HelmRepository", "name": chart}}
    body = {"apiVersion": "helm.toolkit.fluxcd.io/v2", "kind": "HelmRelease", "metadata": {"name": chart}}
    return f"---\n{json.dumps(body | {'spec': {'interval': '1m', 'chart': {'spec': source}, 'values': values}})}\n"


def values_file(tree):
    return tree / "values" / "hami.yaml"


def test_nodes_advertise_splits_and_keep_nvidias_plugin_off(tmp_path):
    pool = plan(tmp_path, spec(accelerators={"hami": {"splitCount": 4}}, t4=T4))["t4"]
    assert pool["allocatable"] == {GPU: "8"}
    assert pool["labels"].items() >= {"gpu": "on", "nvidia.com/gpu.deploy.operands": "false"}.items()
    settings = {"driver": "gpu-operator", "values": {"devicePlugin": {"deviceSplitCount": 3}}}
    pool = plan(tmp_path, spec(accelerators={"hami": settings}, t4=T4))["t4"]
    assert pool["allocatable"] == {GPU: "6"}
    assert [key for key in pool["labels"] if "deploy" in key] == ["nvidia.com/gpu.deploy.device-plugin"]


@pytest.mark.parametrize(("text", "webhook"), [(SPEC, True), (MIXED, False)])
def test_the_webhook_is_off_where_it_would_take_other_pools_pods(tmp_path, text, webhook):
    scheduler = load(values_file(generate(tmp_path, text)))[0]["scheduler"]
    assert scheduler["admissionWebhook"] == {"enabled": webhook}
    assert scheduler["kubeScheduler"]["image"] == {
        "registry": "registry.k8s.io",
        "repository": "kube-scheduler",
        "tag": "v1.34.0",
    }


@pytest.mark.skipif(not (CHART.is_dir() and shutil.which("helm")), reason="needs helm and the unpacked chart")
@pytest.mark.parametrize("pools", [{}, {"whole": WHOLE}])
def test_the_real_chart_pulls_only_listed_images_and_tolerates_the_pool(tmp_path, pools):
    taint = {"taints": ["gpu:NoSchedule"]}
    text = spec(t4=T4 | taint, **{name: pool | taint for name, pool in pools.items()})
    tree = generate(tmp_path, text + "registryMirror: mirror.example.com/all\n")
    command = ["helm", "template", "hami", CHART, "--kube-version", "1.34.2", "-f", values_file(tree)]
    rendered = parse(subprocess.run(command, capture_output=True, text=True, check=True).stdout).documents
    pods = [item["spec"]["template"]["spec"] for item in rendered if item and "template" in item.get("spec", {})]
    assert len(pods) == (2 if pools else 4)
    listed = (tree / "images.txt").read_text().split()
    for item in pods:
        assert item["tolerations"] == [{"key": "gpu", "operator": "Exists", "effect": "NoSchedule"}]
        for container in item["containers"]:
            assert container["image"].startswith("mirror.example.com/all/")
            assert container["image"] in listed


def test_the_job_asks_for_a_share(tmp_path):
    (job,) = objects(generate(tmp_path, spec(accelerators={"hami": {"install": False}}, t4=T4)), "Job")
    template = job["spec"]["template"]["spec"]
    assert (job["metadata"]["namespace"], template["schedulerName"]) == ("hami-tests", "hami-scheduler")
    assert template["containers"][0]["resources"]["limits"] == {GPU: 1, MEMORY: 1024, CORES: 10}


@each_model
@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        ([{GPU: 1}], 2),
        ([SHARE], 6),
        ([{MEMORY: 4096}], 6),
        ([{GPU: 2, MEMORY: 4096}], 3),
        ([{GPU: 1, MEMORY: 100}], 20),
        ([{GPU: 1, MEMORY: 100, CORES: 30}], 6),
        ([{GPU: 1, PERCENT: 50}], 4),
        ([SHARE, SHARE], 3),
    ],
)
def test_copies(tmp_path, model, limits, expected):
    assert list(copies(tmp_path, pod(*limits), **model).values()) == [expected]


@each_model
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (pod(SHARE, annotations={"nvidia.com/use-gputype": "a100, tesla t4"}), []),
        (pod({GPU: 3, MEMORY: 100}), [(TOO_LARGE, "error", 7)]),
        (pod({GPU: 1, MEMORY: 20000}), [(TOO_LARGE, "error", 7)]),
        (pod(*[{GPU: 1, MEMORY: 8000}] * 3), [(TOO_LARGE, "error", 9)]),
        (pod({GPU: 1, MEMORY: "4Gi"}), [("hami-memory-unit", "error", 7)]),
        (pod(SHARE, annotations={"nvidia.com/use-gputype": "A100"}), [("hami-gpu-type", "error", 4)]),
        (pod(SHARE, annotations={"nvidia.com/nouse-gputype": "T4"}), [("hami-gpu-type", "error", 4)]),
        (pod({GPU: 1}, schedulerName="volcano"), [(OTHER, "error", 8)]),
    ],
)
def test_fit(tmp_path, model, text, expected):
    model = {key: value + 'schedulers: ["volcano"]\n' * (key == "spec") for key, value in model.items()}
    assert verdicts(tmp_path, text, **model) == expected


def test_a_little_more_than_the_tables_memory_is_only_doubtful(tmp_path):
    text = pod({GPU: 1, MEMORY: 16000})
    assert verdicts(tmp_path, text, spec=SPEC) == [(TOO_LARGE, "warning", 7)]
    assert verdicts(tmp_path, text, spec=spec(t4=T4 | {"gpuMemoryMiB": 15360})) == [(TOO_LARGE, "error", 7)]
    assert verdicts(tmp_path, text, spec=spec(accelerators={"hami": {"memoryScaling": 1.5}}, t4=T4)) == []


@pytest.mark.parametrize("text", ["GPU-1,10,15360,100,NVIDIA-Tesla T4,0,true:", "[]", "[1]", '{"a": 1}', "null"])
def test_an_unreadable_register_sets_no_limit(tmp_path, text):
    assert verdicts(tmp_path, pod({GPU: 3, MEMORY: 99999}), nodes=registered(text)) == []


def test_nodes_without_the_label(tmp_path):
    assert verdicts(tmp_path, pod(SHARE), nodes=node("a", {GPU: "1"})) == [("hami-node-not-served", "warning", 7)]
    assert verdicts(tmp_path, pod(SHARE), nodes=node("a", {GPU: "1"}, {"gpu": "on"})) == []
    assert verdicts(tmp_path, pod({GPU: 1}), nodes=node("a", {GPU: "1"})) == []


def test_beside_whole_gpus_a_pod_names_the_scheduler(tmp_path):
    assert verdicts(tmp_path, pod(SHARE), spec=MIXED) == [(OTHER, "error", 7)]
    assert copies(tmp_path, pod(SHARE, schedulerName="hami-scheduler"), spec=MIXED) == {"t4": 6}
    assert verdicts(tmp_path, pod({GPU: 1}), spec=MIXED) == [(OTHER, "warning", 7)]
    assert verdicts(tmp_path, pod({GPU: 1}, nodeSelector={"gitops-accel/pool": "whole"}), spec=MIXED) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (privileged(pod(SHARE)), [(PRIVILEGED, "error", 7)]),
        (
            privileged(pod({"huawei.com/Ascend910B2": 1, "huawei.com/Ascend910B2-memory": 9})),
            [(PRIVILEGED, "error", 7)],
        ),
        (privileged(pod(SHARE, {}), 1), [(PRIVILEGED, "warning", 8)]),
        (privileged(pod(SHARE, {}), 1) + release({}), [(PRIVILEGED, "error", 8)]),
        (privileged(pod(SHARE, {}), 1) + release({}, version="2.9.0"), []),
        (privileged(pod({GPU: 1}, nodeName="a")), []),
        (pod(SHARE, nodeName="a"), [("hami-node-name", "error", 8)]),
        (pod(SHARE, schedulerName="volcano"), [(OTHER, "warning", 8)]),
        (pod(SHARE, schedulerName="default-scheduler"), []),
        (pod(SHARE, schedulerName="mine") + release({"schedulerName": "mine"}), []),
        (pod(SHARE).replace('"annotations": {}', '"labels": {"hami.io/webhook": "ignore"}'), [(OTHER, "warning", 7)]),
        (pod({GPU: 1, MEMORY: "3k"}), []),
        (pod({GPU: 1, MEMORY: "3000M"}), [("hami-memory-unit", "error", 7)]),
        (pod({GPU: 1, MEMORY: "3000m"}), [("hami-memory-unit", "warning", 7)]),
        (pod({GPU: 1, PERCENT: 100, CORES: 100}), []),
        (pod({GPU: 1, PERCENT: 101}), [("hami-percentage", "error", 7)]),
        (pod({GPU: 2, CORES: 200}), [("hami-percentage", "warning", 7)]),
        (pod(SHARE | {PERCENT: 50}), [("hami-percentage", "warning", 7)]),
    ],
)
def test_pod_rules_need_no_cluster(tmp_path, text, expected):
    assert verdicts(tmp_path, text) == expected


@pytest.mark.parametrize(
    ("annotations", "hints"),
    [
        ({"hami.io/gpu-scheduler-policy": "binpack,numa", "hami.io/bind-phase": "success"}, []),
        ({"hami.io/use-gputype": "T4"}, ["did you mean nvidia.com/use-gputype?"]),
        ({"hami.io/node-schedule-policy": "spread"}, ["did you mean hami.io/node-scheduler-policy?"]),
        ({"hami.io/node-scheduler-policy": "Spread"}, ["did you mean spread?"]),
        ({MEMORY: "3000"}, ["move it to the container's resources.limits"]),
    ],
)
def test_annotations(tmp_path, annotations, hints):
    assert [item["hint"] for item in findings(tmp_path, pod(SHARE, annotations=annotations))] == hints


def test_an_annotation_on_the_job_does_not_reach_its_pods(tmp_path):
    text = """
        apiVersion: batch/v1
        kind: Job
        metadata: {name: a, annotations: {nvidia.com/use-gputype: T4}}
        spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: "a:1"}]}}}
    """
    assert [(item["rule"], item["line"], item["hint"]) for item in findings(tmp_path, text)] == [
        ("hami-annotation", 3, "move it to spec.template.metadata.annotations")
    ]


@pytest.mark.parametrize(
    ("text", "labels", "expected"),
    [
        (release({}), {"gpu": "on"}, []),
        (release({}), {}, ["hami-plugin-placement"]),
        (release({"devicePlugin": {"nvidiaNodeSelector": {"a": "b"}}}), {"a": "b"}, ["hami-plugin-placement"]),
        (release({"devicePlugin": {"nvidiaNodeSelector": {"a": "b", "gpu": None}}}), {"a": "b"}, []),
        (release({"devicePlugin": {"deviceSplitCont": 4}}), {"gpu": "on"}, ["helm-value-unknown"]),
        (release({}) + release({}, "gpu-operator", "v26.7.0"), {"gpu": "on"}, ["hami-second-plugin"]),
        (release({}) + release({"devicePlugin": {"enabled": False}}, "gpu-operator", "v26.7.0"), {"gpu": "on"}, []),
    ],
)
def test_releases(tmp_path, text, labels, expected):
    found = findings(tmp_path, text, nodes=node("a", {GPU: "1"}, labels))
    assert [item["rule"] for item in found if item["rule"].startswith(("hami", "helm"))] == expected
