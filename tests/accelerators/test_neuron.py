"""Neuron pools, the chart's values, and the counts that pods may ask for."""

import json

import pytest

from tests.support import FIXTURES, SHARED, findings, generate, load, needs_shared, objects, places, plan, run

DEVICE, CORE, TYPE = "aws.amazon.com/neuron", "aws.amazon.com/neuroncore", "node.kubernetes.io/instance-type"
TRN1 = "instanceType: trn1.32xlarge"


def spec(pool=TRN1, settings="", more=""):
    head = 'gitopsAccel: v1\nname: lab\nkubernetes: "1.32"\ndelivery: {tool: helm}\n'
    return (
        f"{head}accelerators:\n  neuron: {{{settings}}}\npools:\n  a: {{accelerator: neuron, nodes: 2, {pool}}}\n{more}"
    )


def pod(*counts, resource=DEVICE, instance=None, **more):
    containers = [
        {"name": f"c{index}", "image": "a:1", "resources": {"limits": {resource: count}}}
        for index, count in enumerate(counts)
    ]
    body = {"containers": containers, "nodeSelector": {TYPE: instance} if instance else {}, **more}
    return json.dumps({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": body}, indent=1)


def release(values):
    body = {"chart": "oci://public.ecr.aws/neuron/neuron-helm-chart", "version": "1.11.0", "valuesContent": values}
    return json.dumps({"apiVersion": "helm.cattle.io/v1", "kind": "HelmChart", "metadata": {"name": "n"}, "spec": body})


def verdicts(found):
    return [f"{item['severity']} {item['rule']}" for item in found if item["severity"] != "note"]


def values_of(tree):
    return load(tree / "values" / "neuron.yaml")[0]


@pytest.mark.parametrize(
    ("pool", "devices", "cores"),
    [
        ("instanceType: inf1.6xlarge", "4", "16"),
        ("instanceType: ml.inf2.48xlarge", "12", "24"),
        ("instanceType: trn2.48xlarge, cores: 64", "16", "64"),
        ("instanceType: trn9.large, devices: 2, cores: 8", "2", "8"),
    ],
)
def test_what_nodes_advertise(tmp_path, pool, devices, cores):
    allocatable = plan(tmp_path, spec(pool))["a"]["allocatable"]
    assert (allocatable[DEVICE], allocatable[CORE]) == (devices, cores)


@pytest.mark.parametrize(
    ("pool", "message", "hint"),
    [
        ("instanceType: trn2.48xlarge", "the cores of trn2.48xlarge are not known", "64 logical"),
        ("instanceType: inf2.24xlage", "the devices and cores of inf2.24xlage are not known", "mean inf2.24xlarge?"),
        ("instanceType: inf2.xlarge, devices: 2", "inf2.xlarge has 1 device, not 2", "remove devices"),
        ("instanceType: trn2.48xlarge, cores: 8", "8 cores do not divide among 16 devices", "whole node"),
    ],
)
def test_figures_that_are_missing_or_wrong(tmp_path, pool, message, hint):
    (found,) = findings(tmp_path, spec(pool))
    assert (found["rule"], found["severity"], found["message"]) == ("neuron-instance-type", "error", message)
    assert hint in found["hint"]


def test_other_pools_may_have_any_instance_type(tmp_path):
    cluster = spec(more="  cpu: {nodes: 1}\n")
    text = pod(1, resource="cpu", instance="m5.large").replace(f'"{TYPE}"', f'"gitops-accel/pool": "cpu", "{TYPE}"')
    assert verdicts(findings(tmp_path, text, spec=cluster)) == []


def test_values_follow_the_pools_and_the_mirror(tmp_path):
    settings = "scheduler: true, schedulerName: neuron"
    tree = generate(tmp_path, spec(f"{TRN1}, taints: ['a=b:NoSchedule']", settings, "registryMirror: m.example.com\n"))
    values, toleration = values_of(tree), {"key": "a", "operator": "Equal", "value": "b", "effect": "NoSchedule"}
    own = values["scheduler"]["customScheduler"]
    assert values["neuronInstances"] == ["trn1.32xlarge"]
    assert values["devicePlugin"]["tolerations"][-1] == toleration
    assert values["scheduler"]["tolerations"] == own["tolerations"] == [toleration]
    assert own["image"] == {"repository": "m.example.com/eks-distro/kubernetes/kube-scheduler"}
    pods = [job["spec"]["template"]["spec"] for job in objects(tree, "Job")]
    assert [item["containers"][0]["resources"]["limits"] for item in pods] == [{CORE: 1}, {DEVICE: 1}]
    assert {item["schedulerName"] for item in pods} == {own["fullnameOverride"]} == {"neuron"}


def test_only_tests_are_generated_where_the_cluster_has_the_plugin(tmp_path):
    tree = generate(tmp_path, spec(settings="install: false"))
    assert not (tree / "values").exists() and len(objects(tree, "Job")) == 2


MINE = {"schedulerName": "my-scheduler"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (pod(1), None),
        (pod(16), None),
        (pod(4, **MINE), None),
        (pod(1, 1), None),
        (pod(2, **MINE), "error neuron-device-count"),
        (pod(2), "warning neuron-device-count"),
        (pod(4), "warning neuron-needs-scheduler"),
        (pod(2, resource=CORE), "warning neuron-needs-scheduler"),
        (pod(32, resource=CORE), None),
        (pod(17, **MINE), "error request-exceeds-node"),
    ],
)
@pytest.mark.parametrize("source", ["spec", "nodes"])
def test_legal_counts(tmp_path, source, text, expected):
    cluster = spec(settings="scheduler: true")
    if source == "spec":
        found = findings(tmp_path, text, spec=cluster)
    else:
        (tmp_path / "spec").write_text(cluster)
        nodes = run("plan", "--spec", tmp_path / "spec", "--format", "nodes").out
        found = findings(tmp_path, {"a.yaml": text, "b.yaml": release("scheduler: {enabled: true}")}, nodes=nodes)
    assert verdicts(found) == ([expected] if expected else [])


def test_a_count_that_another_pool_gives_is_fine(tmp_path):
    cluster = spec(
        settings="scheduler: true", more="  b: {accelerator: neuron, nodes: 1, instanceType: inf2.24xlarge}\n"
    )
    assert verdicts(findings(tmp_path, pod(2, **MINE), spec=cluster)) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (pod(2), None),
        (pod(1, 1, instance="inf2.xlarge"), "error request-exceeds-node"),
        (pod(3, resource=CORE, instance="inf2.8xlarge"), "error request-exceeds-node"),
        (pod(64, resource=CORE, instance="trn2.48xlarge"), None),
        (pod(7, instance="trn1n.32xlarge", **MINE), "warning neuron-device-count"),
        (pod(1, resource=f"{DEVICE}device"), "warning neuron-retired-resource"),
    ],
)
def test_a_pod_without_a_model(tmp_path, text, expected):
    assert verdicts(findings(tmp_path, text)) == ([expected] if expected else [])


@pytest.mark.parametrize("model", [{}, {"spec": spec(settings="install: false")}])
@pytest.mark.parametrize(
    ("values", "name", "count"),
    [
        ("{}", "my-scheduler", 1),
        ("scheduler: {enabled: true}", "my-scheduler", 0),
        ("scheduler: {enabled: true}", "neuron-scheduler", 1),
    ],
)
def test_a_named_scheduler_must_be_enabled(tmp_path, model, values, name, count):
    found = findings(tmp_path, {"a.yaml": pod(1, schedulerName=name), "b.yaml": release(values)}, **model)
    assert verdicts(found) == [f"warning {'unknown-scheduler' if model else 'neuron-scheduler-name'}"] * count


def test_no_scheduler_name_is_needed_where_the_default_one_has_the_extender(tmp_path):
    values = "scheduler: {enabled: true, customScheduler: {enabled: false}, defaultScheduler: {enabled: true}}"
    assert verdicts(findings(tmp_path, {"a.yaml": pod(4, instance="trn1.32xlarge"), "b.yaml": release(values)})) == []


@pytest.mark.parametrize(
    ("version", "values", "expected"),
    [
        ("1.11.0", "futureKey: 1", []),
        ("1.0.0", "futureKey: 1", [("helm-value-unknown", "warning", 2, 1)]),
        ("1.11.0", "scheduler: {enable: true}", [("helm-value-unknown", "warning", 2, 13)]),
        ("1.11.0", "draDriver: {enabled: true}", []),
        ("1.11.0", "ultraserverOperator: {enabled: true}", [("neuron-chart-switches", "error", 2, 32)]),
        ("1.12.0", "ultraserverOperator: {enabled: true}", [("neuron-chart-switches", "warning", 2, 32)]),
    ],
)
def test_values(tmp_path, version, values, expected):
    assert places(findings(tmp_path, f"# chart: neuron-helm-chart {version}\n{values}\n")) == expected


@pytest.mark.parametrize(
    "values",
    [
        "neuronInstances: [inf2.xlarge]",
        "devicePlugin: {tolerations: []}",
        "devicePlugin: {enabled: false}",
        "devicePlugin: {nodeSelector: {gitops-accel/pool: b}}",
    ],
)
def test_values_that_keep_the_plugin_off_a_pool_stop_generation(tmp_path, values):
    (tmp_path / "spec.yaml").write_text(spec(f"{TRN1}, taints: ['a=b:NoSchedule']", f"values: {{{values}}}"))
    result = run("generate", "spec.yaml", "-o", "out", cwd=tmp_path)
    assert result.code == 1 and "error[neuron-plugin-misses-pool]" in result.out and "spec.yaml:6:" in result.out


def test_a_written_release_must_tolerate_the_pools_taints(tmp_path):
    (found,) = findings(tmp_path, release("{}"), spec=(FIXTURES / "specs" / "neuron.yaml").read_text())
    assert (found["severity"], found["message"]) == (
        "warning",
        "the Neuron device plugin does not run on pool training: it does not tolerate dedicated=training:NoSchedule",
    )


@needs_shared
def test_the_old_charts_own_values_are_clean(tmp_path):
    text = (SHARED / "upstream" / "aws-neuron" / "values-1.0.0.yaml").read_text()
    assert findings(tmp_path, f"# chart: neuron-helm-chart 1.0.0\n{text}") == []
