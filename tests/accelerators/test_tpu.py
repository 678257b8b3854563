"""TPU pools, their tests, and TPU pods with and without a cluster model."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import FIXTURES, SHARED, findings, generate, needs_shared, objects, places, plan, run, write

MODEL, TOPOLOGY = "cloud.google.com/gke-tpu-accelerator", "cloud.google.com/gke-tpu-topology"
EXAMPLE = (FIXTURES / "specs" / "tpu.yaml").read_text()
V6E = "tpu-v6e-slice"


def spec(pool, more="", kubernetes="1.34"):
    head = f'gitopsAccel: v1\nname: lab\nkubernetes: "{kubernetes}"\ndelivery: {{tool: helm}}\n'
    return f"{head}pools:\n  a: {{accelerator: tpu, {pool}}}\n{more}"


def template(chips=4, model=V6E, topology="2x2", metadata=None, selector=None, **more):
    labels = {key: value for key, value in {MODEL: model, TOPOLOGY: topology, **(selector or {})}.items() if value}
    container = {"name": "a", "image": "a:1", "resources": {"limits": {"google.com/tpu": chips}}}
    return {"metadata": metadata or {}, "spec": {"nodeSelector": labels, "containers": [container], **more}}


def manifest(api_version, kind, body):
    return json.dumps({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}, "spec": body}, indent=1)


def job(pods=1, **options):
    return manifest("batch/v1", "Job", {"parallelism": pods, "template": template(restartPolicy="Never", **options)})


def verdicts(found):
    return [f"{item['severity']} {item['rule']}" for item in found if item["severity"] != "note"]


@pytest.mark.parametrize(
    ("pool", "expected"),
    [
        (f"model: {V6E}, topology: 2x2, nodes: 7", []),
        (f"model: {V6E}, topology: 2x4, nodes: 2", ["error tpu-chips-per-node"]),
        (f"model: {V6E}, topology: 2x4, nodes: 2, devices: 4", []),
        (f"model: {V6E}, topology: 2x4, nodes: 3, devices: 4", ["error tpu-node-count"]),
        (f"model: {V6E}, topology: 4x4, nodes: 2, devices: 8", ["error tpu-chips-per-node"]),
        (f"model: {V6E}, topology: 4x4, nodes: {{min: 2, max: 4}}", ["error tpu-node-count"]),
        (f"model: {V6E}, topology: 2x2x1, nodes: 1", ["error tpu-topology"]),
        (f"model: {V6E}, topology: '', nodes: 1", ["error tpu-topology"]),
        (f"model: {V6E}, topology: 3x3, nodes: 2, devices: 4", ["warning tpu-topology", "error tpu-chips-per-node"]),
        ("model: tpu7x, topology: 4x4x8, nodes: 32", []),
        ("model: tpu7x, topology: 8x4x4, nodes: 32", ["error tpu-topology"]),
        ("model: tpu-v4-podslice, topology: 8x4x4, nodes: 32", []),
        ("model: tpu9, topology: 2x2, nodes: 1", ["error tpu-unknown-model"]),
        ("model: tpu9, topology: 2x2, nodes: 1, devices: 4", ["warning tpu-unknown-model"]),
        ("model: tpu-v5-lite-device, topology: 2x2, nodes: 1", ["error tpu-chips-per-node"]),
        ("model: [], topology: 4, nodes: 1", ["error invalid-spec"] * 2),
    ],
)
def test_a_pools_shape(tmp_path, pool, expected):
    assert verdicts(findings(tmp_path, spec(pool))) == expected


def test_a_wrong_node_count_is_explained_where_it_is_written(tmp_path):
    found = findings(tmp_path, spec(f"nodes: 2, model: {V6E}, topology: 4x4"))
    assert places(found) == [("tpu-node-count", "error", 6, 32)]
    assert found[0]["message"] == "a 4x4 slice with 4 chips per node has 4 nodes, not 2"


def test_a_multi_host_test_needs_indexed_jobs(tmp_path):
    old = spec(f"nodes: 4, model: {V6E}, topology: 4x4", kubernetes="1.20")
    assert verdicts(findings(tmp_path, old)) == ["error tpu-platform"]


def test_nodes_have_gkes_labels_and_one_tpu_taint(tmp_path):
    pool = plan(tmp_path, EXAMPLE)["training"]
    assert (pool["labels"][MODEL], pool["labels"][TOPOLOGY]) == ("tpu-v5p-slice", "2x2x4")
    assert pool["allocatable"]["google.com/tpu"] == "4"
    stated = plan(
        tmp_path, spec(f"nodes: 1, model: {V6E}, topology: 1x1, taints: ['google.com/tpu=present:NoSchedule']")
    )
    assert len(pool["taints"]) == 1 and stated["a"]["taints"] == pool["taints"]


def test_a_slice_is_tested_by_an_indexed_job_behind_a_headless_service(tmp_path):
    tree = generate(tmp_path, EXAMPLE.replace("training", "t" * 63))
    single, several = (item for item in objects(tree, "Job"))
    (service,) = objects(tree, "Service")
    assert "completionMode" not in single["spec"]
    assert [several["spec"][key] for key in ("completionMode", "completions", "parallelism")] == ["Indexed", 4, 4]
    pod = several["spec"]["template"]
    assert (pod["spec"]["subdomain"], service["spec"]["clusterIP"]) == (service["metadata"]["name"], "None")
    assert service["spec"]["selector"].items() <= pod["metadata"]["labels"].items()
    assert len(several["metadata"]["name"] + "-9999") <= 63


@pytest.mark.parametrize(("devices", "hosts", "code"), [(16, 4, 0), (32, 4, 0), (12, 4, 1), (16, 1, 1), (0, 1, 1)])
def test_the_test_fails_unless_jax_reports_the_whole_slice(tmp_path, devices, hosts, code):
    command = objects(generate(tmp_path, EXAMPLE), "Job")[1]["spec"]["template"]["spec"]["containers"][0]["command"]
    write(tmp_path, {"jax.py": f"devices = lambda kind: [kind] * {devices}\nprocess_count = lambda: {hosts}\n"})
    done = subprocess.run(
        [sys.executable, *command[1:]], env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True
    )
    assert (done.returncode, done.stdout.decode()) == (code, f"{devices} TPU devices on {hosts} hosts\n")


def required(key, *values):
    term = {"matchExpressions": [{"key": key, "operator": "In", "values": values}]}
    return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [term]}}}


SLICED = {"annotations": {"cloud.google.com/gke-tpu-slice-topology": "4x4x4"}}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, None),
        ({"topology": None}, "warning tpu-selector-missing"),
        ({"topology": None, "model": None}, "warning tpu-selector-missing"),
        ({"topology": None, "model": None, "selector": {"cloud.google.com/compute-class": "a"}}, None),
        ({"topology": None, "selector": {TOPOLOGY[:-1]: "2x2"}}, "warning misspelt-node-label"),
        ({"topology": None, "affinity": required(TOPOLOGY, "2x2", "2x4")}, None),
        ({"topology": None, "affinity": required(TOPOLOGY, "2x2x1")}, "error tpu-topology"),
        ({"topology": "2X2"}, "error tpu-topology"),
        ({"topology": "v6e-4"}, "error tpu-topology"),
        ({"topology": "4x2"}, "warning tpu-topology"),
        ({"topology": "TPU_TOPOLOGY"}, None),
        ({"model": "tpu-v6e"}, "warning tpu-unknown-model"),
        ({"model": None, "selector": {"cloud.google.com/gke-accelerator": V6E}}, "error tpu-under-gpu-label"),
        ({"chips": 2}, "error tpu-partial-node"),
        ({"chips": 16, "topology": "4x4"}, "error request-exceeds-node"),
        ({"chips": 8, "topology": "2x4"}, None),
        ({"topology": "2x4"}, "warning tpu-pod-count"),
        ({"topology": "2x4", "pods": 2}, None),
        ({"topology": "4x4", "pods": 6}, "warning tpu-pod-count"),
        ({"topology": "4x4", "pods": 0}, None),
        ({"model": "tpu7x", "topology": None, "metadata": SLICED, "pods": 16}, None),
        ({"model": "tpu7x", "topology": None, "metadata": SLICED, "pods": 8}, "warning tpu-pod-count"),
    ],
)
def test_a_pod_without_a_model(tmp_path, options, expected):
    assert verdicts(findings(tmp_path, job(**options))) == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("hosts", "expected"), [(4, []), (1, ["a 4x4 slice with 4 chips per node needs 4 pods, but numOfHosts is 1"])]
)
def test_ray_counts_hosts_and_not_replicas(tmp_path, hosts, expected):
    group = {"groupName": "a", "replicas": 4, "numOfHosts": hosts, "template": template(topology="4x4")}
    found = findings(tmp_path, manifest("ray.io/v1", "RayCluster", {"workerGroupSpecs": [group]}))
    assert [item["message"] for item in found] == expected


@pytest.mark.parametrize(
    ("size", "expected"), [(4, []), (5, ["warning tpu-pod-count"]), (2, ["warning tpu-pod-count"])]
)
def test_a_leader_with_tpus_counts_in_its_group(tmp_path, size, expected):
    group = {"size": size, "leaderTemplate": template(topology="4x4"), "workerTemplate": template(topology="4x4")}
    text = manifest("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", {"replicas": 4, "leaderWorkerTemplate": group})
    assert verdicts(findings(tmp_path, text)) == expected


def test_a_queue_may_supply_the_selectors(tmp_path):
    queued = json.loads(job(topology=None))
    queued["metadata"]["labels"] = {"kueue.x-k8s.io/queue-name": "a"}
    assert verdicts(findings(tmp_path, json.dumps(queued))) == []


def test_a_flavours_labels_are_checked(tmp_path):
    text = manifest("kueue.x-k8s.io/v1beta2", "ResourceFlavor", {"nodeLabels": {MODEL: "tpu7x", TOPOLOGY: "4x4"}})
    assert verdicts(findings(tmp_path, text)) == ["error tpu-topology"]


@pytest.mark.parametrize("source", ["spec", "nodes"])
@pytest.mark.parametrize(
    ("chips", "expected"), [(8, []), (4, ["error tpu-partial-node"]), (16, ["error request-exceeds-node"])]
)
def test_the_pool_settles_the_chips_and_no_toleration_is_needed(tmp_path, source, chips, expected):
    nodes = run("plan", "--spec", FIXTURES / "specs" / "tpu.yaml", "--format", "nodes").out
    model = {"spec": EXAMPLE} if source == "spec" else {"nodes": nodes}
    assert verdicts(findings(tmp_path, job(chips=chips, topology="2x4"), **model)) == expected


def test_the_cluster_overrules_the_table(tmp_path):
    cluster = spec("model: tpu7x, topology: 1x1x1, devices: 1, nodes: 1")
    assert verdicts(findings(tmp_path, job(model="tpu7x", topology="1x1x1", chips=1), spec=cluster)) == []
    assert len(verdicts(findings(tmp_path, job(model="tpu7", topology="1x1x1", chips=1), spec=cluster))) == 1


@needs_shared
def test_googles_own_samples_draw_no_tpu_finding():
    paths = [
        path for path in (SHARED / "corpus" / "gke-samples").rglob("*.yaml") if "google.com/tpu" in path.read_text()
    ]
    found = json.loads(run("validate", *paths, "--format", "json").out)["findings"]
    assert len(paths) > 30
    assert [item for item in found if item["rule"].startswith(("tpu-", "internal", "request-exceeds"))] == []
