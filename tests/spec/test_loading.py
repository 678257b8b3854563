import json

import pytest

from tests.support import findings, places, plan, run, write

SPEC = """\
gitopsAccel: v1
name: lab
kubernetes: 1.30
delivery: {tool: helm}
pools:
  gpu:
    accelerator: nvidia
    model: NVIDIA-A100-SXM4-80GB
    nodes: 2
    devices: 4
    labels: {team: vision, tier: gold}
    taints: ["a=b:NoSchedule"]
    mig: {1g.10gb: 7}
"""


def planned(folder, *overlays):
    write(folder, {"cluster.yaml": SPEC, **{f"{index}.yaml": text for index, text in enumerate(overlays)}})
    flags = [part for index in range(len(overlays)) for part in ("--overlay", f"{index}.yaml")]
    return json.loads(run("plan", "--spec", "cluster.yaml", *flags, "--format", "json", cwd=folder).out)


def test_an_unquoted_version_keeps_its_zero(tmp_path):
    write(tmp_path, {"cluster.yaml": SPEC})
    assert "kubeletVersion: v1.30.0" in run("plan", "--spec", "cluster.yaml", "--format", "nodes", cwd=tmp_path).out


def test_maps_merge_lists_replace_and_null_removes(tmp_path):
    first = 'pools: {gpu: {nodes: 5, labels: {tier: null, zone: a}, taints: ["c:NoExecute"]}}'
    (pool,) = planned(tmp_path, first, "pools: {gpu: {nodes: 6}}")["pools"]
    assert pool["nodes"] == 6
    assert [pool["labels"].get(key) for key in ("team", "tier", "zone")] == ["vision", None, "a"]
    assert pool["taints"] == [{"key": "c", "effect": "NoExecute"}]


def test_a_mig_layout_is_replaced_whole(tmp_path):
    (pool,) = planned(tmp_path, "pools: {gpu: {mig: {3g.40gb: 2}}}")["pools"]
    assert pool["allocatable"] == {"nvidia.com/mig-3g.40gb": "8"}


def test_a_finding_points_into_the_file_that_set_the_value(tmp_path):
    found = planned(tmp_path, "pools:\n  gpu:\n    nodes: many\n", "pools: {gpu: {cpu: 4}}")["findings"]
    errors = [item for item in found if item["severity"] == "error"]
    assert [(item["path"], item["line"], item["column"]) for item in errors] == [("0.yaml", 3, 12)]


def test_all_errors_come_at_once_and_nothing_is_written(tmp_path):
    spec = """
    gitopsAccel: v1
    name: lab
    kubernetes: "1.12"
    delivery: {tool: flx}
    pools:
      GPU_pool: {nodes: [a], memory: 64}
      second:
        nodes: [a]
        taint: []
        labels: {xpu: true}
        taints: ["a=b:NoSchedul"]
      third: {accelerator: nvida, nodes: 1, devices: 2}
    """
    found = findings(tmp_path, spec)
    assert [(item["line"], item["column"], item["hint"]) for item in found] == [
        (3, 13, "use a version from 1.18 to 1.37"),
        (4, 18, "did you mean flux?"),
        (6, 3, "call it gpu-pool"),
        (6, 34, "write it as 64Gi or 500G"),
        (8, 13, "a node is in one pool only: remove one of the two"),
        (9, 5, "did you mean taints?"),
        (10, 19, 'quote it: "true"'),
        (11, 14, "did you mean NoSchedule?"),
        (12, 24, "did you mean nvidia?"),
    ]
    assert run("generate", "input.yaml", "-o", "out", cwd=tmp_path).code == 1
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ("accelerator:", "acelerator:", "did you mean accelerator?"),
        ("devices:", "device:", "did you mean devices?"),
        ("name: lab", "name: lab\nrevision: main", "revision belongs under delivery"),
        ("nodes: 2", "nodes: 2\n    ipus: 4", "ipus belongs in a pool of graphcore-ipu-pod"),
        ("tool: helm", "tool: helm, path: ../up", "write it from the repository's root, such as clusters/research"),
        ("  gpu:", "  y:", "quote it, or choose another"),
        ("nodes: 2", "nodes: 2\n    nodes: 3", "remove one of the two, or merge them"),
    ],
)
def test_one_mistake_gives_one_error(tmp_path, old, new, hint):
    assert [item["hint"] for item in findings(tmp_path, SPEC.replace(old, new)) if item["severity"] == "error"] == [
        hint
    ]


def test_a_controller_needs_a_repository(tmp_path):
    found = findings(tmp_path, SPEC.replace("tool: helm", "tool: argocd").replace("1.30", "1.34"))
    assert [item["message"] for item in found] == ["delivery needs path", "delivery needs repoURL"]
    assert places(found)[0] == ("invalid-spec", "error", 4, 1)


def test_a_selector_stands_in_for_the_pool_label_only_if_it_is_unique(tmp_path):
    pools = plan(
        tmp_path,
        SPEC + "  a: {nodes: 1, selector: {cloud/pool: a}}\n  b: {nodes: 1, selector: {team: vision}}\n",
    )
    assert pools["a"]["labels"] == {"cloud/pool": "a"}
    assert pools["b"]["labels"] == {"team": "vision", "gitops-accel/pool": "b"}


def test_a_pool_that_loses_its_accelerator_gets_one_error(tmp_path):
    (found,) = findings(tmp_path, SPEC.replace("accelerator: nvidia", "accelerator: null"))
    assert "in a pool of nvidia" in found["hint"]
