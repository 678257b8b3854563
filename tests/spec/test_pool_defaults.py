import json

import pytest

from tests.support import findings, places, plan, run, write

SPEC = """\
gitopsAccel: v1
name: lab
delivery: {tool: helm}
poolDefaults:
  nvidia:
    model: NVIDIA-L4
    devices: 2
    labels: {team: vision, tier: gold}
    taints: ["gpu:NoSchedule"]
    timeSlicing: {rename: true}
pools:
  plain: {nodes: 1}
  first: {accelerator: nvidia, nodes: 1, timeSlicing: {replicas: 2}}
  second: {accelerator: nvidia, nodes: 1, devices: 1, labels: {tier: null}, taints: [], timeSlicing: null}
kubernetes: "1.34"
"""


def overlaid(folder, *overlays, spec=SPEC):
    write(folder, {"cluster.yaml": spec, **{f"{index}.yaml": text for index, text in enumerate(overlays)}})
    flags = [part for index in range(len(overlays)) for part in ("--overlay", f"{index}.yaml")]
    result = run("plan", "--spec", "cluster.yaml", *flags, "--format", "json", cwd=folder)
    assert result.code == 0, result.out
    return {pool["name"]: pool for pool in json.loads(result.out)["pools"]}


def test_defaults_go_under_the_pools_of_their_accelerator(tmp_path):
    plain, first, second = plan(tmp_path, SPEC).values()
    assert (plain["name"], plain["taints"], plain["labels"].get("team")) == ("plain", [], None)
    assert first["allocatable"] == {"nvidia.com/gpu.shared": "4"}
    assert first["taints"] == [{"key": "gpu", "effect": "NoSchedule"}]
    assert second["allocatable"] == {"nvidia.com/gpu": "1"}
    assert (second["taints"], second["labels"]["team"], second["labels"].get("tier")) == ([], "vision", None)


def test_a_later_default_does_not_beat_a_pool(tmp_path):
    pools = overlaid(tmp_path, "poolDefaults: {nvidia: {devices: 8, taints: null}}")
    assert [pools[name]["labels"]["nvidia.com/gpu.count"] for name in ("first", "second")] == ["8", "1"]
    assert pools["first"]["taints"] == []


def test_a_pool_that_is_removed_and_made_anew_gets_the_defaults(tmp_path):
    anew = "pools: {second: {accelerator: nvidia, nodes: 1, timeSlicing: {replicas: 3}}}"
    assert overlaid(tmp_path, "pools: {second: null}", anew)["second"]["allocatable"] == {"nvidia.com/gpu.shared": "6"}


@pytest.mark.parametrize(
    ("right", "wrong", "place", "hint"),
    [
        ("    labels: {team", "    lables: {team", (8, 5), "did you mean labels?"),
        ("team: vision", "team: 7", (8, 20), 'quote it: "7"'),
        ("team: vision", "team: a b", (8, 20), "change the value"),
        ("gpu:NoSchedule", "gpu:NoSchedul", (9, 14), "did you mean NoSchedule?"),
    ],
)
def test_a_mistake_is_reported_once_where_it_was_written(tmp_path, right, wrong, place, hint):
    found = findings(tmp_path, SPEC.replace(right, wrong))
    assert places(found) == [("invalid-spec", "error", *place)]
    assert found[0]["hint"] == hint


PLAIN = "gitopsAccel: v1\nname: lab\ndelivery: {tool: helm}\npools: {cpu: {nodes: 1}}\n"
VARIANT = "variants: [{when: {name: [lab], kubernetes: [null]}, then: {pools: {cpu: {nodes: 2}}}}]\n"


@pytest.mark.parametrize(
    ("overlay", "nodes"), [("{}", 2), ("name: other", 1), ('kubernetes: "1.33"', 1), ("pools: {cpu: {nodes: 3}}", 3)]
)
def test_a_variant_counts_while_all_its_conditions_hold_and_later_layers_win(tmp_path, overlay, nodes):
    assert overlaid(tmp_path, overlay, spec=PLAIN + VARIANT)["cpu"]["nodes"] == nodes


@pytest.mark.parametrize(
    ("right", "wrong", "column"), [("nodes: 2", "nodes: x", 82), ("kubernetes:", "kubernets:", 33)]
)
def test_a_finding_points_into_the_variant(tmp_path, right, wrong, column):
    assert places(findings(tmp_path, PLAIN + VARIANT.replace(right, wrong))) == [("invalid-spec", "error", 5, column)]


@pytest.mark.parametrize(
    "text",
    [
        "poolDefaults: [a]",
        "poolDefaults: {nvidia: 3}",
        "poolDefaults: {nvida: {}}",
        "poolDefaults: {nvidia: {accelerator: ascend}}",
        "variants: {a: b}",
        "variants: [3]",
        "variants: [{when: {name: lab}, then: {}}]",
        "variants: [{when: {}, then: [a]}]",
        "variants: [{when: {}, then: {platform: gke}}]",
        "criticalPodQuota: true",
    ],
)
def test_a_wrong_shape_is_one_error(tmp_path, text):
    assert [place[:3] for place in places(findings(tmp_path, PLAIN + text))] == [("invalid-spec", "error", 5)]
