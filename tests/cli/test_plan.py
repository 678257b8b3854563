import json

from tests.cli.clusters import L4, spec, workload
from tests.support import FIXTURES, run, write

TWO = spec(a=f"{L4}, nodes: [n1, n2], labels: {{team: a}}", b=f"{L4}, nodes: {{min: 1, max: 6}}")
GPU = "nvidia.com/gpu"


def planned(folder, manifests, cluster=TWO, code=0):
    write(folder, {"cluster.yaml": cluster, "apps/a.yaml": manifests})
    result = run("plan", "apps", "--spec", "cluster.yaml", "--format", "json", cwd=folder)
    assert result.code == code, result
    return json.loads(result.out)


def text(folder):
    return run("plan", "apps", "--spec", "cluster.yaml", cwd=folder).out


def gpus(entries):
    return next(entry for entry in entries if entry["resource"] == GPU)


def test_a_workload_has_its_pools_and_the_reasons_of_the_others(tmp_path):
    report = planned(tmp_path, workload("w", 3, nodeSelector={"team": "a"}))
    assert report["workloads"] == [
        {
            "kind": "Deployment", "name": "w", "namespace": "default", "role": "", "path": "apps/a.yaml", "line": 3,
            "replicas": 3, "replicasKnown": True, "perNode": False, "fit": 4, "exact": True, "caveats": [],
            "pools": {"a": 4}, "refusals": {"b": "has no label team"},
        }
    ]  # fmt: skip
    pools = [(pool["nodes"], pool["autoscaling"], pool["members"]) for pool in report["pools"]]
    assert pools == [(2, None, ["n1", "n2"]), (6, {"min": 1, "max": 6}, [])]


def test_demand_is_pinned_to_one_pool_or_spread_over_several(tmp_path):
    report = planned(tmp_path, workload("one", 3, nodeSelector={"team": "a"}) + workload("any", 8))
    assert [gpus(pool["resources"]) for pool in report["pools"]] == [
        {"resource": GPU, "capacity": "4", "pinned": "3", "spread": "2", "exact": False},
        {"resource": GPU, "capacity": "12", "pinned": "0", "spread": "6", "exact": False},
    ]
    assert (gpus(report["totals"])["demand"], gpus(report["totals"])["exceeded"]) == ("11", False)
    assert report["shortfalls"] == []


def test_a_pool_can_be_short_while_the_cluster_is_not(tmp_path):
    report = planned(
        tmp_path, workload("x", 3, nodeSelector={"team": "a"}) + workload("y", 3, nodeSelector={"team": "a"})
    )
    assert report["shortfalls"] == [{"resource": GPU, "capacity": "4", "demand": "6", "pools": ["a"]}]
    assert "  workloads that only a can run ask for 6 nvidia.com/gpu, of 4\n" in text(tmp_path)


def test_neither_an_excess_nor_a_pod_that_fits_nowhere_fails(tmp_path):
    report = planned(tmp_path, workload("many", 20) + workload("big", 1, {GPU: 3}))
    assert [item["fit"] for item in report["workloads"]] == [16, 0]
    assert report["workloads"][1]["refusals"] == dict.fromkeys("ab", "has 2 nvidia.com/gpu per node")
    assert gpus(report["totals"]) == {
        "resource": GPU, "capacity": "16", "demand": "23", "unplaced": "3", "exceeded": True, "exact": True
    }  # fmt: skip
    assert "  all workloads ask for 23 nvidia.com/gpu, of 16\n" in text(tmp_path)
    assert text(tmp_path).endswith("2 workloads: 0 fit, 1 in part, 1 nowhere\n")


def test_counts_are_always_integers(tmp_path):
    daemon, unknown = planned(tmp_path, workload("d", kind="DaemonSet") + workload("u", "lots"))["workloads"]
    assert (daemon["replicas"], daemon["fit"], daemon["perNode"]) == (8, 8, True)
    assert (unknown["replicas"], unknown["replicasKnown"]) == (1, False)


def test_what_is_unknown_or_unreadable_makes_an_estimate(tmp_path):
    report = planned(tmp_path, workload("m", 1, {GPU: 1, "memory": "1Gi"}) + workload("q", 1, {GPU: 1, "cpu": "x"}))
    assert [(item["exact"], item["caveats"]) for item in report["workloads"]] == [
        (False, ["the model does not know memory"]),
        (False, ["leaves out cpu, whose amount is not a quantity"]),
    ]
    assert [item["capacity"] for item in report["totals"] if item["resource"] == "memory"] == [None]
    assert "~16 [1]" in text(tmp_path)


def test_a_broken_file_is_said_and_the_rest_is_planned(tmp_path):
    write(tmp_path, {"apps/broken.yaml": "apiVersion: v1\nkind: [Pod\n"})
    report = planned(tmp_path, workload("w"), code=1)
    assert [(item["rule"], item["path"]) for item in report["findings"]] == [("yaml-syntax", "apps/broken.yaml")]
    assert len(report["workloads"]) == 1
    assert "error[yaml-syntax]" in text(tmp_path)


def test_the_config_adds_kinds(tmp_path):
    custom = workload("w").replace("apps/v1", "example.com/v1")
    assert planned(tmp_path, custom)["notices"] == ["no workload was found in these paths"]
    write(tmp_path, {".gitops-accel.yaml": "workloads: {example.com/Deployment: [{template: spec.template}]}"})
    assert [item["fit"] for item in planned(tmp_path, custom)["workloads"]] == [16]


def test_the_models_own_node_list_gives_the_same_fit(tmp_path):
    folder = FIXTURES / "manifests" / "rename"
    write(tmp_path, {"nodes.yaml": run("plan", "--spec", folder / "before.yaml", "--format", "nodes").out})
    report = json.loads(run("plan", folder / "apps", "--nodes", tmp_path / "nodes.yaml", "--format", "json").out)
    assert [item["fit"] for item in report["workloads"]] == [24, 24, 2]


def test_standard_input_is_read_once():
    result = run("plan", "-", "--nodes", "-")
    assert (result.code, "only once" in result.err) == (2, True)
