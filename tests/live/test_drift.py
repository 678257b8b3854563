"""A healthy cluster under Flux, and each way for it to drift."""

import pytest

from gitops_accel.live import api
from tests.live.stage import DRIVER, FAILED, PLUGIN, ROLES, container, manifest, merged, owner, pod, user

GPU, SHARED, MIG = "nvidia.com/gpu", "nvidia.com/gpu.shared", "nvidia.com/mig-1g.5gb"
CRASHING = container(
    state={"waiting": {"reason": "CrashLoopBackOff"}}, lastState={"terminated": {"exitCode": 1, "reason": "Error"}}
)
PULLING = container("Pending", state={"waiting": {"reason": "ImagePullBackOff", "message": "not found"}})


def not_ready(reason, message):
    return {"conditions": [{"type": "Ready", "status": "False", "reason": reason, "message": message}]}


@pytest.fixture(scope="module", autouse=True)
def installed(stage):
    stage.install("flux")


def test_a_cluster_that_matches_has_no_gap(cluster):
    result = cluster.run("--strict")
    assert (result.code, result.err) == (0, "")
    assert result.out.startswith(
        "POOL    SPEC    NODES    READY    ALLOCATABLE\n"
        "train   2       2        2        nvidia.com/gpu 16 of 16\n"
        "desks   1 to 2  2        2        nvidia.com/gpu.shared 12 of 12\n"
        "split   1       1        1        nvidia.com/mig-1g.5gb 7 of 7\n\n"
        "COMPONENT     STATUS\nnamespaces    ready\ngpu-operator  ready\n\n"
    )
    assert result.out.count(" passed\n") == 3
    assert result.out.endswith("): no gaps\n")


def test_it_only_lists_in_pages_and_never_asks_for_a_secret(cluster, monkeypatch):
    assert {verb for rule in ROLES[0]["rules"] for verb in rule["verbs"]} == {"get", "list"}
    sent, request = [], api.Api.request
    monkeypatch.setattr(api.Api, "request", lambda self, *call: sent.append(call) or request(self, *call))
    monkeypatch.setattr(api, "PAGE_SIZE", 2)
    cluster.advertise("train-2", {GPU: "0"})
    assert [len(pool["members"]) for pool in cluster.verify()["pools"]] == [2, 2, 1]
    assert {method for method, _ in sent} == {"GET"}
    assert len([path for _, path in sent if "/nodes" in path]) == 3
    assert [path for _, path in sent if "secrets" in path or "train-2" in path] == []


def test_nodes_that_drift_by_themselves(cluster):
    cluster.change("Node", "train-1", spec={"taints": None, "unschedulable": True})
    cluster.advertise("train-2", {GPU: "7"}, capacity={GPU: "8"})
    cluster.remove("Node", "desks-2")
    cluster.label("desks-1", {f"{GPU}.product": "NVIDIA-L4"})
    cluster.put(manifest("v1", "Node", "stray", None, {"labels": {f"{GPU}.present": "true"}}))
    cluster.put(manifest("v1", "Node", "control-plane", None))
    assert [(gap[0], gap[-1]) for gap in cluster.gaps()] == [
        (
            "7 warning node-in-no-pool: node stray: has the label nvidia.com/gpu.present, but is in no pool",
            "help: add a pool for it to the spec, or raise a pool's nodes and run the tree's nodes/POOL.sh on it",
        ),
        (
            "11 warning node-cordoned: node train-1: cordoned, so it takes no new pods",
            "help: when its maintenance is over, run: kubectl uncordon train-1",
        ),
        (
            "12 error devices-unhealthy: node train-2: allocatable nvidia.com/gpu is 7, not 8",
            "help: the plugin withdraws a GPU after a critical Xid error; on the node, run: sudo dmesg | grep -i Xid",
        ),
        (
            "13 warning node-taint-differs: node train-1: no taint workload=training:NoSchedule, "
            "so other pods can fill it",
            "help: run: kubectl taint nodes train-1 --overwrite workload=training:NoSchedule",
        ),
        (
            "16 warning discovered-label-differs: node desks-1: label nvidia.com/gpu.product is NVIDIA-L4, "
            "not NVIDIA-L40S",
            "help: if the node is right, correct the pool in the spec",
        ),
    ]


def test_a_node_without_the_pool_label_is_one_gap_and_the_command_mends_it(cluster):
    cluster.label("train-2", {"gitops-accel/pool": None})
    [gap] = cluster.gaps()
    assert gap[:2] == [
        "11 error pool-size-differs: pool train has 1 node, and the spec says 2",
        "cause: train-2 would fit the pool, but for the label gitops-accel/pool=train",
    ]
    assert cluster.plane.kubectl(*gap[2].partition("kubectl ")[2].split()).returncode == 0
    assert cluster.gaps() == []


def test_a_node_that_is_down_explains_its_pods_and_its_devices(cluster):
    cluster.change("Node", "train-1", status=not_ready("KubeletNotReady", "PLEG") | {"allocatable": {GPU: "0"}})
    cluster.change("Pod", f"{PLUGIN}-train-1", status=container())
    cluster.change("DaemonSet", PLUGIN, status={"numberReady": 4})
    cluster.change("ClusterPolicy", "cluster-policy", status={"state": "notReady"})
    assert cluster.gaps() == [
        [
            "11 error node-not-ready: node train-1: not Ready",
            "cause: KubeletNotReady: PLEG",
            "effect: ClusterPolicy cluster-policy has state notReady, not ready",
            "help: check the machine and its kubelet: kubectl describe nodes train-1",
        ]
    ]


def test_a_taint_that_keeps_the_plugin_off(cluster):
    cluster.change("Node", "desks-1", spec={"taints": [{"key": "team", "value": "ml", "effect": "NoSchedule"}]})
    cluster.advertise("desks-1", {SHARED: None})
    for name in (DRIVER, PLUGIN):
        cluster.remove("Pod", f"{name}-desks-1")
    assert cluster.gaps() == [
        [
            "19 error devices-differ: node desks-1: allocatable nvidia.com/gpu.shared is 0, not 6",
            f"cause: DaemonSet verify-gpu/{DRIVER} has no pod there, because it does not tolerate the taint "
            "team=ml:NoSchedule",
            "help: run: kubectl taint nodes desks-1 team:NoSchedule-; or add the taint to the pool, then generate "
            "and commit",
        ]
    ]


def test_a_driver_that_crashes_in_two_pools_is_one_gap(cluster):
    for node, resource in (("train-1", GPU), ("train-2", GPU), ("desks-1", SHARED)):
        cluster.advertise(node, {resource: None})
        cluster.change("Pod", f"{DRIVER}-{node}", status=CRASHING)
        cluster.change("Pod", f"{PLUGIN}-{node}", status=container("Pending"))
    for name in (DRIVER, PLUGIN):
        cluster.change("DaemonSet", name, status={"numberReady": 2})
    cluster.change("HelmRelease", "gpu-operator", status=not_ready("InstallFailed", "context deadline exceeded"))
    assert cluster.gaps() == [
        [
            "12 error devices-differ: 2 nodes (train-1 and train-2): allocatable nvidia.com/gpu is 0, not 8",
            f"cause: pod verify-gpu/{DRIVER}-train-1 is in CrashLoopBackOff: container main exited with 1 (Error)",
            "effect: node desks-1: allocatable nvidia.com/gpu.shared is 0, not 6",
            "effect: HelmRelease verify-gpu/gpu-operator is not ready",
            f"help: run: kubectl logs pod/{DRIVER}-train-1 --namespace verify-gpu -c main --previous",
        ]
    ]


def test_each_node_gets_its_own_cause(cluster):
    cluster.advertise("train-1", {GPU: "0"}, capacity={GPU: "8"})
    cluster.change("Pod", f"{PLUGIN}-train-1", status=PULLING)
    cluster.advertise("train-2", {GPU: "32"})
    cluster.label("train-2", {"nvidia.com/device-plugin.config": "old"})
    for node in ("desks-1", "desks-2"):
        cluster.advertise(node, {SHARED: None, GPU: "6"})
    cluster.label("desks-2", {"nvidia.com/device-plugin.config": "old"})
    cluster.advertise("split-a", {MIG: None})
    cluster.label("split-a", {"nvidia.com/mig.config.state": "failed"})
    gaps = cluster.gaps()
    assert [gap[:2] for gap in gaps] == [
        [
            "12 error devices-differ: node train-1: allocatable nvidia.com/gpu is 0, not 8",
            f"cause: pod verify-gpu/{PLUGIN}-train-1 cannot pull example.com/main:1: ImagePullBackOff: not found",
        ],
        [
            "12 warning devices-differ: node train-2: allocatable nvidia.com/gpu is 32, not 8",
            "cause: it still has the label nvidia.com/device-plugin.config=old, which the pool does not",
        ],
        [
            "14 error node-label-differs: node desks-2: label nvidia.com/device-plugin.config is old, "
            "not time-sliced-3-renamed",
            "effect: node desks-2: allocatable nvidia.com/gpu.shared is 0, not 6",
        ],
        [
            "19 error devices-differ: node desks-1: allocatable nvidia.com/gpu.shared is 0, not 6",
            "cause: it advertises 6 nvidia.com/gpu instead, so its plugin does not have the config in which this is "
            "renamed at cluster.yaml:19",
        ],
        [
            "25 error devices-differ: node split-a: allocatable nvidia.com/mig-1g.5gb is 0, not 7",
            "cause: nvidia.com/mig.config.state is failed, not success",
        ],
    ]
    assert gaps[1][-1] == "help: run: kubectl label nodes train-2 --overwrite nvidia.com/device-plugin.config-"


def test_labels_that_hold_the_software_back(cluster):
    for node, labels in {
        "train-1": {"nvidia.com/gpu-driver-upgrade-state": "upgrade-failed"},
        "train-2": {f"{GPU}.present": None},
        "split-a": {"nvidia.com/mig.config.state": "pending"},
    }.items():
        cluster.advertise(node, {GPU: None, MIG: None})
        cluster.label(node, labels)
    gaps = cluster.gaps()
    assert [gap[1] for gap in gaps] == [
        "cause: nvidia.com/gpu-driver-upgrade-state is upgrade-failed: the driver's upgrade failed",
        f"cause: DaemonSet verify-gpu/{PLUGIN} does not select the node: it needs nvidia.com/gpu.present=true",
        "cause: nvidia.com/mig.config.state is pending, not success",
    ]
    assert gaps[2][-1].startswith("help: wait; ")


def test_a_release_that_fails_explains_all_that_follows(cluster):
    for kind in ("DaemonSet", "Deployment", "ClusterPolicy", "Job"):
        for name in cluster.names(kind):
            cluster.remove(kind, name)
    cluster.advertise("split-a", {MIG: None})
    cluster.change("HelmRelease", "gpu-operator", status=not_ready("InstallFailed", "no such chart"))
    cluster.change("Kustomization", "live-gpu-operator", status=not_ready("HealthCheckFailed", "stalled"))
    [gap] = cluster.gaps()
    assert gap[:3] == [
        "6 error component-not-ready: component gpu-operator: HelmRelease verify-gpu/gpu-operator is not ready",
        "cause: InstallFailed: no such chart",
        "effect: node split-a: allocatable nvidia.com/mig-1g.5gb is 0, not 7",
    ]
    assert gap[-1] == "help: mend that, then run: flux reconcile helmrelease gpu-operator --namespace verify-gpu"


def test_flux_at_its_routine_work_is_no_error(cluster):
    revisions = {"lastAppliedRevision": "main@1", "lastAttemptedRevision": "main@1"}
    working = {"conditions": [{"type": "Ready", "status": "Unknown", "reason": "Progressing"}]}
    cluster.change("Kustomization", "live-namespaces", status=revisions | working)
    cluster.change("Kustomization", "live-gpu-operator", status=revisions | not_ready("DependencyNotReady", "wait"))
    assert [gap[0] for gap in cluster.gaps()] == [
        "6 warning component-differs: Kustomization verify-sync/live-gpu-operator has yet to apply the latest revision"
    ]


def test_a_suspended_release_at_another_version_and_an_operator_that_cannot_start(cluster):
    cluster.change("HelmRelease", "gpu-operator", spec={"suspend": True, "chart": {"spec": {"version": "v1.0.0"}}})
    cluster.change("Deployment", "gpu-operator", status={"readyReplicas": 0})
    cluster.put(pod("gpu-operator-abc", {"labels": {"app": "gpu-operator"}}, "train-1", PULLING))
    assert [gap[0].partition(", ")[0] for gap in cluster.gaps()] == [
        "6 warning component-differs: HelmRelease verify-gpu/gpu-operator is suspended",
        "6 warning component-differs: chart gpu-operator is at v1.0.0",
        "6 error component-not-ready: component gpu-operator: Deployment verify-gpu/gpu-operator has 0 of 1 pods ready",
    ]


def test_the_version_in_the_record_is_the_one_expected(cluster, tmp_path):
    version = cluster.held["HelmRelease", "gpu-operator"]["spec"]["chart"]["spec"]["version"]
    record = (cluster.folder / "out/gitops-accel.record").read_text()
    (tmp_path / "gitops-accel.record").write_text(record.replace(version, "v25.10.1"))
    cluster.change("HelmRelease", "gpu-operator", spec={"chart": {"spec": {"version": "v25.10.1"}}})
    report = cluster.verify("--tree", tmp_path)
    # The tests in the cluster passed with the other version.
    assert [item["rule"] for item in report["findings"]] == ["test-not-passed"]
    assert report["notices"] == ["this is with chart gpu-operator v25.10.1, which the tree's record holds"]


def test_synced_tests_that_failed_wait_or_never_ran(cluster):
    desks, split, train = cluster.names("Job")
    cluster.put(cluster.held["Job", train] | {"status": FAILED})
    ended = container("Failed", state={"terminated": {"exitCode": 2, "reason": "Error", "message": "no CUDA device"}})
    cluster.put(pod(f"{train}-a", owner("batch/v1", "Job", train), "train-1", ended))
    cluster.put(merged(cluster.held["Job", desks], {"status": None}))
    waiting = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "0/5 nodes"}
    cluster.put(pod(f"{desks}-a", owner("batch/v1", "Job", desks), None, {"conditions": [waiting]}))
    cluster.remove("Job", split)
    assert [gap[:-1] for gap in cluster.gaps()] == [
        [
            f"8 error test-failed: test Job verify-gpu/{train} failed",
            f"cause: pod verify-gpu/{train}-a failed: container main exited with 2 (Error: no CUDA device)",
        ],
        [
            f"14 warning test-not-passed: test Job verify-gpu/{desks} has not finished",
            f"cause: pod verify-gpu/{desks}-a is not scheduled: Unschedulable: 0/5 nodes",
        ],
        [f"20 warning test-not-passed: test Job verify-gpu/{split} has not run for this tree"],
    ]


def test_another_kubernetes_is_a_warning_that_strict_fails_on(cluster, tmp_path):
    (tmp_path / "old.yaml").write_text('kubernetes: "1.33"\n')
    result = cluster.run("--overlay", tmp_path / "old.yaml", "--strict")
    assert result.code == 1
    assert "warning[kubernetes-version-differs]: the cluster runs Kubernetes 1.34, and the spec says 1.33" in result.out
    assert "error" not in result.out


def test_what_is_forbidden_is_unchecked(cluster):
    rules = [{"apiGroups": [""], "resources": ["nodes"], "verbs": ["list"]}]
    role = manifest("rbac.authorization.k8s.io/v1", "ClusterRole", "verify-nodes", None, rules=rules)
    report = cluster.verify(kubeconfig=user(cluster.plane, "nodes-only", role))
    assert report["findings"] == []
    assert {item["status"] for item in report["components"] + report["tests"]} == {"unchecked"}
    assert {"path": "Job in verify-gpu", "reason": "this user may not list these"} in report["unchecked"]
