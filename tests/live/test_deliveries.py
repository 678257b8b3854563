"""Argo CD, a hub and plain Helm; a plugin without a chart; DRA."""

import pytest

from tests.live.stage import NAMESPACE, brief, container, manifest, merged, owner, pod
from tests.support import FIXTURES, objects, run, write

ONE_POOL = """\
gitopsAccel: v1
name: live
delivery: {tool: helm}
tests: none
"""


@pytest.fixture(scope="module", autouse=True)
def installed(stage):
    stage.install("argocd")


def overlaid(cluster, folder, text):
    write(folder, {"overlay.yaml": text})
    return cluster.verify("--overlay", folder / "overlay.yaml")


def test_argocd(cluster):
    assert cluster.gaps() == []
    failure = {"type": "ComparisonError", "message": "chart not found"}
    cluster.change("Application", "live-gpu-operator", status={"conditions": [failure]})
    cluster.change("Application", "live-accelerators", status={"health": {"status": "Progressing"}})
    stale = {"sync": {"status": "OutOfSync"}, "resources": [{"kind": "Namespace", "name": "a", "status": "OutOfSync"}]}
    cluster.change("Application", "live-namespaces", status=stale)
    assert [gap[:2] for gap in cluster.gaps()] == [
        [
            "6 error component-not-ready: component gpu-operator: Application verify-sync/live-gpu-operator has a "
            "ComparisonError",
            "cause: chart not found",
        ],
        [
            "9 warning component-differs: Application verify-sync/live-namespaces is OutOfSync",
            "cause: these differ from Git: Namespace a",
        ],
    ]


def test_no_application_is_expected_when_argocd_is_on_a_hub(cluster, tmp_path):
    for name in cluster.names("Application"):
        cluster.remove("Application", name)
    [gap] = cluster.gaps()
    assert gap[0].endswith("the tree is not delivered: Application verify-sync/live-accelerators does not exist")
    report = overlaid(cluster, tmp_path, "delivery: {destination: {name: edge}}")
    assert report["findings"] == []
    assert [item["path"] for item in report["unchecked"]] == ["Application"]


def test_a_plain_helm_release_is_judged_by_its_workloads(cluster, tmp_path):
    helm = "{delivery: {tool: helm, namespace: null}, tests: none}"
    cluster.change("Deployment", "gpu-operator", metadata={"labels": {"helm.sh/chart": "gpu-operator-v24.9.0"}})
    [found] = overlaid(cluster, tmp_path, helm)["findings"]
    assert found["message"].startswith("chart gpu-operator is at v24.9.0, and the tree has ")
    for kind in ("Deployment", "DaemonSet"):
        for name in cluster.names(kind):
            cluster.remove(kind, name)
    assert [brief(item) for item in overlaid(cluster, tmp_path, helm)["findings"]] == [
        [
            "6 error component-missing: component gpu-operator: no workload of the release gpu-operator is in "
            "namespace verify-gpu",
            "help: run the tree's install.sh",
        ]
    ]


@pytest.fixture
def other(cluster, tmp_path, monkeypatch):
    """The same server, for another spec."""
    monkeypatch.setattr(cluster, "folder", tmp_path)
    for name in cluster.names("Node"):
        cluster.remove("Node", name)
    return cluster


def test_a_plugin_that_the_tree_holds_itself(other):
    pools = "pools: {hpu: {accelerator: gaudi, nodes: 1, devices: 8}}"
    other.add_nodes(f"{ONE_POOL}accelerators: {{gaudi: {{namespace: {NAMESPACE}}}}}\n{pools}\n")
    assert run("generate", "cluster.yaml", "-o", "out", cwd=other.folder).code == 0
    [plugin] = objects(other.folder / "out", "DaemonSet")
    counts = {"desiredNumberScheduled": 1, "currentNumberScheduled": 1, "numberReady": 0, "numberMisscheduled": 0}
    other.put(merged(plugin, {"status": counts}))
    other.advertise("hpu-1", {"habana.ai/gaudi": None})
    uid = other.client.get("apps/v1", "DaemonSet", "gaudi-device-plugin", NAMESPACE)["metadata"]["uid"]
    event = {"type": "Warning", "reason": "FailedCreate", "message": "violates PodSecurity"}
    other.put(manifest("v1", "Event", "refused", involvedObject={"uid": uid, "namespace": NAMESPACE}, **event))
    [gap] = other.gaps()
    assert gap[1] == (
        "cause: DaemonSet verify-gpu/gaudi-device-plugin has no pod there: FailedCreate: violates PodSecurity"
    )
    stuck = container("Pending", state={"waiting": {"reason": "CreateContainerError", "message": "no runtime"}})
    other.put(pod("plugin", owner("apps/v1", "DaemonSet", "gaudi-device-plugin"), "hpu-1", stuck))
    [gap] = other.gaps()
    assert gap[1] == "cause: pod verify-gpu/plugin cannot start: CreateContainerError: no runtime"


def test_dra_needs_a_slice_for_each_node(other):
    pools = "pools: {gpus: {accelerator: nvidia, model: NVIDIA-H200, nodes: 2, devices: 8}}"
    other.add_nodes(f"{ONE_POOL}accelerators: {{nvidia: {{mode: dra, install: false}}}}\n{pools}\n")
    spec = {"driver": "gpu.nvidia.com", "nodeName": "gpus-1", "devices": [{"name": "gpu-0"}]}
    spec["pool"] = {"name": "gpus-1", "generation": 1, "resourceSliceCount": 1}
    other.put(manifest("resource.k8s.io/v1", "ResourceSlice", "gpus-1", None, spec=spec))
    [gap] = other.gaps()
    assert gap[0] == "6 error devices-differ: node gpus-2: no ResourceSlice of gpu.nvidia.com lists a device"


def test_a_custom_kind_of_test_is_judged_by_its_own_status(other):
    spec = (FIXTURES / "specs/graphcore-ipu-pod.yaml").read_text()
    write(other.folder, {"cluster.yaml": spec})
    other.plane.ensure_namespace("ipu-operator")
    jobs = objects(FIXTURES / "generated/graphcore-ipu-pod", "IPUJob")
    for job, state in zip(jobs, ("Completed", "Failed", "Running"), strict=True):
        other.put(job | {"status": {"launcherStatus": state}})
    assert [(item["pool"], item["status"], item["reason"]) for item in other.verify()["tests"]] == [
        ("research", "passed", ""),
        ("small", "failed", "launcherStatus is Failed"),
        ("training", "running", "launcherStatus is Running"),
    ]
