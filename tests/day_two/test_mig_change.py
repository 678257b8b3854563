import json

import pytest

from gitops_accel.source.parser import parse
from tests.accelerators.nvidia_support import spec
from tests.support import FIXTURES, objects, run, write

SCENARIO = FIXTURES / "day-two" / "mig-change"
BEFORE, AFTER = ((SCENARIO / name).read_text() for name in ("before.yaml", "after.yaml"))
A100 = "model: NVIDIA-A100-SXM4-80GB, devices: 2"
P0 = "--selector=gitops-accel/pool=p0"


def generate(folder, text, *flags):
    write(folder, {"cluster.yaml": text})
    return run("generate", "cluster.yaml", "-o", "out", *flags, cwd=folder)


def config_names(folder, text):
    result = generate(folder, text)
    assert result.code == 0, result
    assert generate(folder, text, "--check").code == 0
    values = objects(folder / "out", "HelmRelease")[0]["spec"]["values"]
    layouts = parse(values["migManager"]["config"]["data"]["config.yaml"]).documents[0]["mig-configs"]
    return [*layouts, *values.get("devicePlugin", {}).get("config", {}).get("data", ())]


def steps(folder, old, new):
    write(folder, {"old.yaml": old, "new.yaml": new})
    result = run("diff", "old.yaml", "new.yaml", "--format", "json", cwd=folder)
    return [(step["action"], *step["commands"]) for step in json.loads(result.out)["steps"]]


def test_earlier_configs_stay_until_they_are_dropped(tmp_path):
    assert config_names(tmp_path, BEFORE) == ["all-disabled", "mig-7x1g.10gb", "time-sliced-4"]
    for _ in range(2):
        assert config_names(tmp_path, AFTER) == ["all-disabled", "mig-2x3g.40gb", "mig-7x1g.10gb", "time-sliced-4"]
    assert "-l nvidia.com/mig.config=mig-7x1g.10gb`" in (tmp_path / "out" / "README.md").read_text()
    dropping = AFTER + "accelerators: {nvidia: {dropConfigs: [mig-7x1g.10gb, time-sliced-4]}}\n"
    assert config_names(tmp_path, dropping) == ["all-disabled", "mig-2x3g.40gb"]
    assert generate(tmp_path, AFTER, "--check").code == 0


def test_retiring_a_config_does_not_change_its_text(tmp_path):
    texts = []
    for text in (BEFORE, AFTER):
        generate(tmp_path, text)
        texts.append(objects(tmp_path / "out", "HelmRelease")[0]["spec"]["values"]["devicePlugin"])
    assert texts[0] == texts[1]


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        (spec(f"{A100}, mps: {{replicas: 2}}"), spec(A100), "mps-2-one-each"),
        (
            spec(f"{A100}, mig: {{1g.10gb: 1, 3g.40gb: 1}}"),
            spec(A100, settings="migStrategy: single"),
            "mig-1x1g.10gb-1x3g.40gb",
        ),
    ],
)
def test_a_new_strategy_that_stops_unmoved_nodes_is_a_warning(tmp_path, old, new, name):
    assert generate(tmp_path, old).code == 0
    result = generate(tmp_path, new)
    assert result.code == 0, result
    assert f"nodes that still have {name} serve no GPU" in result.out + result.err


def test_a_misshapen_record_is_refused(tmp_path):
    generate(tmp_path, BEFORE)
    write(tmp_path, {"out/gitops-accel.record": '{"format": 1, "systems": {"nvidia": {"layouts": {"a": 1}}}}'})
    result = generate(tmp_path, AFTER)
    assert result.code == 2
    assert "systems.nvidia.layouts" in result.err


def test_the_steps_are_in_order(tmp_path):
    nodes, pool = "a100-1 a100-2", "--selector=gitops-accel/pool=notebooks"
    assert steps(tmp_path, BEFORE, AFTER) == [
        ("apply",),
        ("drain", f"kubectl drain {nodes} --ignore-daemonsets --delete-emptydir-data"),
        (
            "relabel",
            f"kubectl label nodes {nodes} --overwrite nvidia.com/mig.config=mig-2x3g.40gb nvidia.com/mig.config.state-",
        ),
        (
            "wait",
            rf"kubectl wait nodes {nodes} '--for=jsonpath={{.metadata.labels.nvidia\.com/mig\.config\.state}}=success'"
            " --timeout=15m",
            rf"kubectl wait nodes {nodes} '--for=jsonpath={{.status.allocatable.nvidia\.com/mig-3g\.40gb}}=4'"
            " --timeout=15m",
        ),
        ("uncordon", f"kubectl uncordon {nodes}"),
        ("relabel", f"kubectl label nodes {pool} --overwrite nvidia.com/device-plugin.config-"),
        (
            "wait",
            rf"kubectl wait nodes {pool} '--for=jsonpath={{.status.allocatable.nvidia\.com/gpu}}=1' --timeout=15m",
        ),
    ]
    assert steps(tmp_path, AFTER, AFTER) == []


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("text", "  5. uncordon inference: let pods back\n       kubectl uncordon a100-1 a100-2\n"),
        ("markdown", "5. uncordon inference: let pods back\n\n       kubectl uncordon a100-1 a100-2\n"),
    ],
)
def test_each_format_has_the_commands(form, expected):
    assert expected in run("diff", "before.yaml", "after.yaml", "--format", form, cwd=SCENARIO).out


def test_ending_mig_sets_all_disabled_while_the_manager_is_there(tmp_path):
    old = spec(f"{A100}, mig: {{1g.10gb: 7}}")
    found = steps(tmp_path, old, spec(A100))
    assert [step[0] for step in found] == ["apply", "drain", "relabel", "wait", "uncordon"]
    assert f"{P0} --overwrite nvidia.com/mig.config=all-disabled " in found[2][1]
    gone = steps(tmp_path, old, old.split("accelerators")[0] + "pools: {p0: {nodes: 1}}\n")
    assert [step[0] for step in gone] == ["drain", "relabel", "wait", "uncordon", "apply"]


def test_another_owner_keeps_the_labels(tmp_path):
    pool = f"{A100}, mig: {{1g.10gb: 7}}"
    assert steps(tmp_path, spec(pool), spec(pool, settings="install: false")) == []


def test_only_a_node_that_changes_pool_is_touched(tmp_path):
    old = BEFORE.replace("nodes: 3", "nodes: [l4-1]")
    new = old.replace("a100-1, a100-2", "a100-1").replace("[l4-1]", "[l4-1, a100-2]")
    assert steps(tmp_path, old, new)[2] == (
        "relabel",
        "kubectl label nodes a100-2 --overwrite gitops-accel/pool=notebooks "
        "nvidia.com/device-plugin.config=time-sliced-4 nvidia.com/mig.config=all-disabled nvidia.com/mig.config.state-",
    )


def test_a_pool_is_drained_only_if_its_own_driver_changes(tmp_path):
    own = f"{A100}, driver: preinstalled"
    assert steps(tmp_path, spec(own), spec(own, A100))[:2] == [
        ("relabel", f"kubectl label nodes {P0} --overwrite nvidia.com/gpu.deploy.driver=false"),
        ("apply",),
    ]
    changed = steps(tmp_path, spec(own, A100), spec(A100, A100))
    assert [step[0] for step in changed] == ["apply", "drain", "prepare", "relabel", "wait", "uncordon"]
