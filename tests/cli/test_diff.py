import json
import subprocess

import pytest

from tests.cli.clusters import L4, spec, workload
from tests.support import FIXTURES, run, write

A100 = "accelerator: nvidia, model: NVIDIA-A100-SXM4-40GB, devices: 2, nodes: 1"


def diff(folder, *arguments):
    result = run("diff", *arguments, "--format", "json", cwd=folder)
    assert result.code in (0, 1), result.err
    report = json.loads(result.out)
    assert result.code == int(bool(report.get("stranded") or report["findings"]))
    return report


def changed(folder, old, new, manifests=""):
    write(folder, {"old.yaml": old, "new.yaml": new, "a.yaml": manifests})
    return diff(folder, "old.yaml", "new.yaml", "a.yaml")


def names(entries):
    return [entry["name"] for entry in entries]


def test_a_rename_strands_the_same_lines_in_diff_and_validate():
    folder = FIXTURES / "manifests" / "rename"
    expected = [("apps/notebooks.yaml", 19, 15), ("apps/notebooks.yaml", 36, 19)]
    stranded = diff(folder, "before.yaml", "after.yaml", "apps")["stranded"]
    assert names(stranded) == ["jupyter", "embed"]
    assert [(item["path"], item["line"], item["column"]) for item in stranded] == expected
    assert run("validate", "apps", "--spec", "before.yaml", cwd=folder).code == 0
    found = json.loads(run("validate", "apps", "--spec", "after.yaml", "--format", "json", cwd=folder).out)["findings"]
    assert [(item["path"], item["line"], item["column"]) for item in found if item["severity"] == "error"] == expected
    assert (
        "stops fitting: CronJob research/embed: no pool advertises nvidia.com/gpu to this pod\n"
        "  --> apps/notebooks.yaml:36:19\n"
        "  notebooks  advertises nvidia.com/gpu.shared (renamed at after.yaml:16)\n"
    ) in run("diff", "before.yaml", "after.yaml", "apps", cwd=folder).out
    assert names(diff(folder, "after.yaml", "before.yaml", "apps")["startFitting"]) == ["jupyter", "embed"]


def test_pools_resources_labels_and_taints(tmp_path):
    old = spec(a=f"{L4}, nodes: 2, labels: {{team: x}}", gone="nodes: 1")
    new = spec(a=f'{L4}, nodes: 3, labels: {{team: z}}, taints: ["k:NoSchedule"], memory: 1Gi', fresh="nodes: 1")
    report = changed(tmp_path, old, new)
    assert [(pool["name"], pool["status"]) for pool in report["pools"]] == [
        ("a", "changed"), ("fresh", "added"), ("gone", "removed")
    ]  # fmt: skip
    pool = report["pools"][0]
    assert (pool["old"]["nodes"], pool["new"]["nodes"], pool["drain"]) == (2, 3, None)
    assert pool["labels"] == [{"name": "team", "old": "x", "new": "z"}]
    assert pool["resources"] == [{"name": "memory", "old": None, "new": "1Gi"}]
    assert pool["taints"] == {"added": [{"key": "k", "effect": "NoSchedule"}], "removed": []}
    assert report["resources"] == [{"name": "nvidia.com/gpu", "old": "4", "new": "6"}]


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (A100, f"{A100}, mig: {{3g.20gb: 2}}", "from whole GPUs to 2 x MIG 3g.20gb"),
        (f"{A100}, mig: {{1g.5gb: 7}}", f"{A100}, mig: {{3g.20gb: 2}}", "from 7 x MIG 1g.5gb to 2 x MIG 3g.20gb"),
        (A100, A100.replace("nvidia", "openxpu") + ", gpuMemoryMiB: 40960", "from nvidia to openxpu"),
        (A100, f"{A100}, timeSlicing: {{replicas: 2}}", None),
    ],
)
def test_drains(tmp_path, old, new, why):
    (pool,) = changed(tmp_path, spec(a=old), spec(a=new))["pools"]
    assert why in pool["drain"] if why else pool["drain"] is None


def test_fewer_nodes_blame_only_what_had_room(tmp_path):
    manifests = (
        workload("four", 4) + workload("two", 2) + workload("nine", 9) + workload("big", 1, {"nvidia.com/gpu": 3})
    )
    report = changed(tmp_path, spec(a=f"{L4}, nodes: 2"), spec(a=f"{L4}, nodes: 1"), manifests)
    (lost,) = report["stranded"]
    assert (lost["name"], lost["line"], lost["oldFit"], lost["newFit"]) == ("four", 6, 4, 2)
    assert lost["details"] == [{"label": "a", "text": "holds 2, and held 4"}]
    assert names(report["stillShort"]) == ["nine", "big"]


def test_a_label_that_is_removed_is_absent_but_a_selector_stays(tmp_path):
    manifests, bare = workload("w", nodeSelector={"team": "x"}), spec(a=f"{L4}, nodes: 1")
    labelled, selected = (spec(a=f"{L4}, nodes: 1, {key}: {{team: x}}") for key in ("labels", "selector"))
    assert names(changed(tmp_path, labelled, bare, manifests)["stranded"]) == ["w"]
    assert changed(tmp_path, selected, bare, manifests)["stranded"] == []


def test_a_daemonset_is_stranded_by_a_taint_and_not_by_fewer_nodes(tmp_path):
    def cluster(rest):
        return spec(a=f"{L4}, nodes: 2", b=f"{L4}, {rest}")

    daemon = workload("d", kind="DaemonSet")
    assert changed(tmp_path, cluster("nodes: 2"), cluster("nodes: 1"), daemon)["stranded"] == []
    (lost,) = changed(tmp_path, cluster("nodes: 2"), cluster('nodes: 2, taints: ["k:NoSchedule"]'), daemon)["stranded"]
    assert lost["details"] == [{"label": "b", "text": "the pod does not tolerate k:NoSchedule"}]


def test_a_spec_equals_its_own_node_list(tmp_path):
    cluster = FIXTURES / "specs" / "mixed.yaml"
    write(tmp_path, {"nodes.yaml": run("plan", "--spec", cluster, "--format", "nodes").out})
    report = diff(tmp_path, "nodes.yaml", cluster)
    assert (report["pools"], report["resources"]) == ([], [])


def test_a_broken_side_gives_its_findings(tmp_path):
    (found,) = changed(tmp_path, spec(a="nodes: 1"), spec(a="nodes: many"))["findings"]
    assert (found["rule"], found["path"], found["line"]) == ("invalid-spec", "new.yaml", 5)


@pytest.fixture
def repository(tmp_path):
    write(tmp_path, {"lab/cluster.yaml": spec(a=f"{L4}, nodes: 2"), "lab/size.yaml": "pools: {a: {nodes: 5}}"})
    who = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "Start"]):
        subprocess.run(["git", *command], cwd=tmp_path, check=True)
    return tmp_path / "lab"


def test_a_side_in_git_reads_its_overlays_at_that_revision(repository):
    def counts(*flags):
        report = diff(repository, "HEAD:./cluster.yaml", "cluster.yaml", *flags)
        return [(pool["old"]["nodes"], pool["new"]["nodes"]) for pool in report["pools"]], report["notices"][:-1]

    write(repository, {"size.yaml": "pools: {a: {nodes: 4}}", "later.yaml": "pools: {a: {nodes: 7}}"})
    assert counts() == ([], [])
    assert counts("--overlay", "size.yaml") == ([(5, 4)], [])
    assert counts("--new-overlay", "size.yaml") == ([(2, 4)], [])
    notice = "HEAD:./cluster.yaml is read without the overlay later.yaml, which that revision does not have"
    assert counts("--overlay", "later.yaml") == ([(2, 7)], [notice])


@pytest.mark.parametrize(
    ("side", "said"),
    [
        ("HEAD:missing.yaml", "git says"),
        ("nope:lab/cluster.yaml", "git says"),
        ("HEAD:lab", "it is a folder"),
        ("--batch:x", "cannot start with '-'"),
        ("missing.yaml", "No such file"),
    ],
)
def test_a_side_that_cannot_be_read(repository, side, said):
    result = run("diff", "--", side, "cluster.yaml", cwd=repository)
    assert (result.code, result.out) == (2, "")
    assert result.err.startswith(f"gitops-accel: cannot read {side}: ")
    assert said in result.err


def test_markdown_keeps_users_text_as_text(tmp_path):
    manifests = workload("`<b>\n# @all", nodeSelector={"team": "x"})
    changed(
        tmp_path,
        spec(a=f"{L4}, nodes: 1, labels: {{team: x}}"),
        spec(a=f"{L4}, nodes: 1, labels: {{team: a_z}}"),
        manifests,
    )
    result = run("diff", "old.yaml", "new.yaml", "a.yaml", "--format", "markdown", cwd=tmp_path)
    assert result.code == 1
    assert (
        "\n- `` Deployment `<b>\ufffd# @all `` at `a.yaml:7`: no pool that could run this pod has `team=x`\n"
        in result.out
    )
    assert "\n| label team | x | `a_z` |\n" in result.out
