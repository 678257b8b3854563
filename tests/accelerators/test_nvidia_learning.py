import json

import pytest

from tests.accelerators.nvidia_support import (
    GPU,
    LAYOUT,
    MIG,
    PLUGIN,
    SHARING,
    config_map,
    expect,
    layouts,
    node,
    pod,
    release,
    sharing,
)
from tests.support import run, write

ABSENT, ONE, UNKNOWN = "nvidia-not-advertised", "nvidia-one-replica-per-container", "unknown-resource-name"
WIRED = "devicePlugin: {config: {name: configs, default: any}}"
CUSTOM, MIXED = "migManager: {config: {name: layouts}}", "mig: {strategy: mixed}"
RENAMED, STRICT = sharing("renameByDefault: true"), sharing("failRequestsGreaterThanOne: true")
SLICED = node({GPU: "8"}, {f"{GPU}.product": "NVIDIA-A100-SXM4-80GB-SHARED", f"{GPU}.replicas": "4"})
SPLIT = node({GPU: "0", MIG: "14"}, {LAYOUT: "all-1g.10gb", "nvidia.com/mig.strategy": "mixed"})
SINGLE = node(
    {GPU: "14"}, {LAYOUT: "all-1g.10gb", f"{GPU}.count": "14", f"{GPU}.product": "NVIDIA-A100-SXM4-80GB-MIG-1g.10gb"}
)


def test_a_rename_takes_the_plain_name_away(tmp_path):
    setup = [release(WIRED), config_map({"any": RENAMED})]
    (found,) = expect(tmp_path, [pod(GPU), *setup], (ABSENT, "warning", GPU))
    assert found["hint"] == "request nvidia.com/gpu.shared"
    expect(tmp_path, [pod(f"{GPU}.shared"), *setup])


def test_a_label_may_choose_another_config(tmp_path):
    setup = [release(WIRED), config_map({"any": RENAMED, "whole": "version: v1"})]
    expect(tmp_path, [pod(GPU), *setup])
    expect(tmp_path, [pod(GPU, selector={SHARING: "any"}), *setup], (ABSENT, "warning", f"{GPU}: 1"))
    expect(tmp_path, [pod(GPU), release("devicePlugin: {config: {name: configs}}"), config_map({"any": RENAMED})])


def test_shared_needs_a_rename(tmp_path):
    expect(tmp_path, [pod(f"{GPU}.shared"), release()], (ABSENT, "warning", GPU))
    expect(tmp_path, [pod(f"{GPU}.shared"), release(WIRED)])
    expect(tmp_path, [pod(f"{GPU}.shared"), release("devicePlugin: {enabled: false}")])


def test_unseen_values_leave_a_note(tmp_path):
    unseen = release(spec="  valuesFrom: [{kind: Secret, name: more}]\n")
    expect(tmp_path, [pod(MIG), unseen], (ABSENT, "note", MIG))


def test_mig_names_need_the_mixed_strategy_and_a_layout(tmp_path):
    expect(tmp_path, [pod(MIG), release()], (ABSENT, "warning", MIG))
    expect(tmp_path, [pod(MIG), release(MIXED)])
    expect(tmp_path, [pod(MIG), release(MIXED, CUSTOM), layouts("{3g.40gb: 2}")], (ABSENT, "warning", MIG))
    by_config = config_map({"any": "version: v1\nflags: {migStrategy: mixed}"})
    expect(tmp_path, [pod(MIG), release("config: {name: configs}", **PLUGIN), by_config])
    overruled = ("nvidia-mig-strategy", "warning", "mixed")
    expect(tmp_path, [pod(MIG), release(WIRED), by_config], (ABSENT, "warning", MIG), overruled)


@pytest.mark.parametrize(
    ("config", "version", "refuses"),
    [
        (STRICT, "v26.7.0", True),
        (sharing(), "v26.7.0", False),
        (sharing(kind="mps"), "v26.7.0", True),
        (sharing("failRequestsGreaterThanOne: false", kind="mps"), "v26.7.0", False),
        (sharing("failRequestsGreaterThanOne: false", kind="mps"), "v24.9.2", True),
    ],
)
def test_requests_that_the_plugin_refuses(tmp_path, config, version, refuses):
    setup = [release(WIRED, version=version), config_map({"any": config})]
    expect(tmp_path, [pod(GPU, 3), *setup], *[(ONE, "warning", "3\n")] * refuses)
    expect(tmp_path, [pod(GPU), *setup])
    if refuses:
        expect(tmp_path, [pod(GPU, 3), *setup], (ONE, "error", "3\n"), nodes=node())


def test_a_selector_may_avoid_the_refusing_default(tmp_path):
    setup = [release(WIRED), config_map({"any": STRICT, "whole": "version: v1"})]
    expect(tmp_path, [pod(GPU, 3, {"pool": "big"}), *setup], (ONE, "note", "3\n"))
    expect(tmp_path, [pod(GPU, 3, {SHARING: "whole"}), *setup])


def relabel(name):
    return f"apiVersion: v1\nkind: Node\nmetadata: {{name: a100, labels: {{{LAYOUT}: {name}}}}}\n"


@pytest.mark.parametrize(
    ("documents", "nodes", "after"),
    [
        ([release(WIRED), config_map({"any": RENAMED})], node(), {f"{GPU}.shared": "8"}),
        ([release()], SLICED, {GPU: "2"}),
        ([release(WIRED), config_map({"any": "version: v1"})], SLICED, {GPU: "2"}),
        ([release(WIRED)], SLICED, {GPU: "8"}),
        ([release(), config_map({"any": sharing()})], SLICED, {GPU: "8"}),
        ([release(WIRED), config_map({"any": sharing(replicas=1)})], SLICED, {GPU: "8"}),
        ([release()], SPLIT, {GPU: "14"}),
        ([release(MIXED)], SINGLE, {MIG: "14"}),
        ([release(), relabel("all-disabled")], SINGLE, {GPU: "2"}),
        ([release(MIXED), relabel("all-1g.10gb")], node(), {MIG: "14"}),
        ([release(MIXED, WIRED), config_map({"any": sharing(resource=MIG)})], SPLIT, {MIG: "56"}),
        (
            [release(MIXED, CUSTOM), layouts("{1g.10gb: 2, 3g.40gb: 1}"), relabel("split")],
            SPLIT,
            {MIG: "4", "nvidia.com/mig-3g.40gb": "2"},
        ),
    ],
)
def test_plan_prints_the_pools_after_the_change(tmp_path, documents, nodes, after):
    write(tmp_path, {"input.yaml": "---\n".join(documents), "nodes.yaml": nodes})
    result = run("plan", "input.yaml", "--nodes", "nodes.yaml", "--format", "json", cwd=tmp_path)
    (pool,) = json.loads(result.out)["pools"]
    assert {name: amount for name, amount in pool["allocatable"].items() if "/" in name} == after


def test_a_finding_names_the_change(tmp_path):
    documents = [pod(GPU), release(WIRED), config_map({"any": RENAMED})]
    expect(tmp_path, documents, (UNKNOWN, "error", GPU), nodes=node())
    change = (
        "goes from 2 nvidia.com/gpu to 8 nvidia.com/gpu.shared per node once the change at input.yaml:28 is applied"
    )
    for command in ("validate", "plan"):
        assert change in " ".join(run(command, "input.yaml", "--nodes", "nodes.yaml", cwd=tmp_path).out.split())
    listed = run("plan", "input.yaml", "--nodes", "nodes.yaml", "--format", "nodes", cwd=tmp_path)
    assert "nvidia.com/gpu.shared:" in listed.out


def test_removing_sharing_changes_the_product_label(tmp_path):
    selecting = pod(GPU, selector={f"{GPU}.product": "NVIDIA-A100-SXM4-80GB-SHARED"})
    expect(tmp_path, [selecting], nodes=SLICED)
    expect(tmp_path, [selecting, release()], ("selector-matches-no-pool", "error", '"NVIDIA-A100'), nodes=SLICED)
