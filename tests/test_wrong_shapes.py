"""No value of the wrong shape crashes a command: a slice of `benchmarks.shapes`, and what longer runs found."""

import json
from random import Random

import pytest

from benchmarks import shapes
from benchmarks.shape_cases import Case
from benchmarks.shape_mutants import OPERATIONS, mutate, sites
from gitops_accel.core.check import Checks
from gitops_accel.pipeline import registry
from gitops_accel.source.writer import dump
from tests.scheduling.builders import listed, node, pod
from tests.support import ROOT, findings, run, write

VISITS = {"objects": 5, "spec": 3, "nodes": 1, "tree": 2, "config": 1, "release": 1, "stored": 1}


@pytest.mark.parametrize("group", shapes.SHARES)
def test_a_seeded_slice(group):
    found = shapes.search(seed=1, visits=VISITS[group], groups=[group])
    assert [str(failure) for failure in found.failures.values()] == []
    assert found.runs[group] == VISITS[group] * shapes.RUNS_PER_VISIT


def test_the_search_finds_a_check_that_trusts_a_shape(monkeypatch):
    checks = Checks(registry.all_checks())

    @checks.kind("*")
    def trusting(item, context):
        item.root.value.get("metadata", {}).get("name", "").lower()
        return ()

    monkeypatch.setattr(registry, "all_checks", lambda: checks)
    files = {"a.yaml": "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n"}
    case = Case("objects", "a namespace", files, ["a.yaml"], ["validate a.yaml"])
    with shapes.workplace() as folder:
        found = shapes.Search(folder, lambda *_: None)
        found.visit(case, Random(1))
    (failure,) = found.failures.values()
    assert "trusting crashed: AttributeError" in failure.cause and failure.change.startswith(
        "a.yaml, value at metadata"
    )


def test_mutants_reach_yaml_in_strings_and_absent_keys_and_leave_the_original():
    document = {"data": {"config": "a:\n  b: 1\n"}}
    paths = list(sites(document, {frozenset({"data"}): [("spec", "x")]}))
    assert {("spec", "x"), ("data", "config", "<yaml>", "a", "b")} < set(paths)
    texts = {dump(mutate(document, path, how, Random(1)).document) for path in paths for how in OPERATIONS}
    assert len(texts) > 40 and document == {"data": {"config": "a:\n  b: 1\n"}}


@pytest.mark.parametrize(
    "config",
    [
        'baseline: "a\\0b"',
        'exclude: ["a\\0b/*"]',
        'clusters: {a: {paths: [.], spec: input.yaml, output: "a\\0b"}}',
    ],
)
def test_a_nul_in_a_path_of_the_config(tmp_path, config):
    write(tmp_path, {".gitops-accel.yaml": config})
    (found,) = findings(tmp_path, json.dumps(pod()))
    assert (found["rule"], found["column"]) == ("invalid-config", config.index('"') + 1)
    assert found["message"].endswith("has a NUL character, which no path can hold")


@pytest.mark.parametrize("value", ["9" * 5000, "[" * 3000], ids=["long", "deep"])
def test_json_that_python_will_not_read_in_a_scheduler_config(tmp_path, value):
    text = f'{{"kind": "KubeSchedulerConfiguration", "a": {value},}}'
    config_map = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"a": text}}
    assert [item["rule"] for item in findings(tmp_path, json.dumps(config_map))] == ["yaml-syntax"]


def test_labels_and_annotations_that_python_will_not_read(tmp_path):
    labels = dict.fromkeys(["nvidia.com/gpu.count", "nvidia.com/gpu.memory"], "9" * 5000)
    shared = node("a", labels | {"gpu": "on"}, **{"nvidia.com/gpu": "10"})
    shared["metadata"]["annotations"] = {"hami.io/node-nvidia-register": "[" * 3000}
    intel = node("b", {"gpu.intel.com/device.count": "9" * 5000}, **{"gpu.intel.com/i915": "2"})
    asking = pod({"nvidia.com/gpu": 1, "nvidia.com/gpumem": 1000})
    found = findings(tmp_path, json.dumps(asking), nodes=listed(shared, intel))
    assert [item["message"] for item in found if item["severity"] == "error"] == []
    assert run("init", "--from-nodes", "nodes.yaml", cwd=tmp_path).code == 0


def nodes_of(schema):
    if type(schema) is dict:
        yield schema
    for child in schema.values() if type(schema) is dict else schema if type(schema) is list else ():
        yield from nodes_of(child)


def test_every_count_has_a_maximum():
    """Past 64 bits a whole number is read as a float, which JSON Schema still takes for an integer."""
    config = json.loads((ROOT / "schemas" / "config.schema.json").read_text(encoding="utf-8"))
    counts = [it for it in nodes_of([registry.spec_schema(), config]) if it.get("type") == "integer" or "minimum" in it]
    assert len(counts) > 30
    assert [it for it in counts if not it.keys() & {"maximum", "enum"}] == []


def test_a_size_that_no_float_holds(tmp_path):
    write(tmp_path, {"nodes.yaml": listed(node("a", memory="1e399")), "pod.yaml": json.dumps(pod({"memory": "1e398"}))})
    for name in ("text", "html"):
        result = run("plan", "pod.yaml", "--nodes", "nodes.yaml", "--format", name, cwd=tmp_path)
        assert result.code == 0 and "0" * 300 in result.out


def test_nan_is_within_no_bounds(tmp_path):
    spec = "gitopsAccel: v1\nname: a\ndelivery: {tool: helm}\naccelerators: {hami: {memoryScaling: .nan}}\n"
    found = findings(tmp_path, spec + 'kubernetes: "1.34"\npools: {a: {nodes: 1}}\n')
    errors = [(item["line"], item["message"]) for item in found if item["severity"] == "error"]
    assert errors == [(4, "accelerators.hami.memoryScaling must be at least 0.1")]


@pytest.mark.parametrize("schema", [{"type": "object"}, {"description": "no type"}])
def test_a_crd_whose_schema_lists_no_field(tmp_path, schema):
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}
    spec = {"group": "example.com", "scope": "Cluster", "names": {"kind": "A", "plural": "as"}, "versions": [version]}
    head = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
    crd = json.dumps(head | {"metadata": {"name": "as.example.com"}, "spec": spec})
    item = "apiVersion: example.com/v1\nkind: A\nmetadata: {name: a}\nspec: {b: 1}\n"
    found = findings(tmp_path, {"crd.yaml": crd, "a.yaml": item})
    assert [(it["rule"], it["line"]) for it in found if it["path"] == "a.yaml"] == [("unknown-field", 4)]
