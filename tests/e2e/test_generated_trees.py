"""Every example tree, judged by the real kustomize, API server and scheduler."""

from contextlib import ExitStack

import pytest

from gitops_accel.core.naming import POOL_LABEL
from tests import support
from tests.e2e.claims import driver_objects, with_claims
from tests.e2e.trees import (
    POD_TEMPLATES,
    all_cases,
    build_tree,
    crds_for,
    identity,
    pod_of,
    restrict_to_nodes,
    strict_pod_security_flags,
)

# The accelerators whose device plugin is in the tree, not in a chart, and a word in that DaemonSet's name.
DEVICE_PLUGINS = {"graphcore-c600": "ipu", "openxpu": "xpu", "ascend": "ascend", "gaudi": "gaudi"}
# The server would prefer another form of name, but Argo CD has chosen this one.
ARGO_FINALIZER = "resources-finalizer.argocd.argoproj.io"
STANDING_NAMESPACES = {"default", "kube-system", "kube-public", "kube-node-lease", "flux-system", "argocd"}
# The GPU Operator makes this when it starts.
NVIDIA_RUNTIME = {
    "apiVersion": "node.k8s.io/v1",
    "kind": "RuntimeClass",
    "metadata": {"name": "nvidia"},
    "handler": "nvidia",
}


@pytest.fixture(scope="module", params=all_cases(), ids=lambda case: case.name)
def tree(request, tmp_path_factory):
    return build_tree(request.param, tmp_path_factory.mktemp("tree"))


@pytest.fixture(scope="module")
def plane(tree, control_plane, upstream, tmp_path_factory):
    """A server with the tree's CRDs, namespaces and Nodes, and a scheduler under every name in use.

    Trees take turns on it, and each leaves only its CRDs behind.
    """
    flags = strict_pod_security_flags(tree.server_version, tmp_path_factory.getbasetemp())
    plane = control_plane(tree.server_version, *flags)
    plane.install_crds(*crds_for(tree, upstream))
    plane.client.apply(NVIDIA_RUNTIME).expect_ok()
    for namespace in ("flux-system", "argocd"):
        plane.ensure_namespace(namespace)
    theirs = [{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}} for name in tree.team_namespaces]
    with ExitStack() as stack:
        for obj in sorted(tree.objects + theirs, key=lambda obj: obj["kind"] != "Namespace"):
            stack.callback(plane.client.delete, obj)
        for namespace in tree.of_kind("Namespace") + theirs:
            plane.client.apply(namespace).expect_ok()
        for namespace in {obj["metadata"]["namespace"] for obj in tree.of_kind(*POD_TEMPLATES)}:
            stack.callback(plane.client.delete_all, "v1", "Pod", namespace)
        for nodes in tree.nodes.values():
            for node in nodes:
                stack.callback(plane.client.delete, plane.client.create(node))
        for obj in driver_objects(tree):
            stack.callback(plane.client.delete, plane.client.create(obj))
        names = {pod_of(obj, "any")["spec"].get("schedulerName") for obj in tree.of_kind(*POD_TEMPLATES)}
        with plane.scheduler(names=(names - {None}) | {"default-scheduler"}):
            yield plane


def node_names(tree, pool):
    return [node["metadata"]["name"] for node in tree.nodes[pool]]


def schedule(plane, pod):
    # HAMi's scheduler leaves these to its extender, which needs real GPUs.
    for container in pod["spec"]["containers"] if pod["spec"].get("schedulerName") == "hami-scheduler" else ():
        container["resources"] = {"limits": {"nvidia.com/gpu": container["resources"]["limits"]["nvidia.com/gpu"]}}
    return plane.wait_for_scheduling(plane.client.create(pod))


def test_kustomize_builds_every_manifest_and_no_node(tree):
    # The patch for the control plane's static pod is put in place by hand.
    written = {identity(obj) for obj in support.objects(tree.folder) if obj["kind"] != "Pod"}
    assert written == {identity(obj) for obj in tree.objects}
    assert tree.of_kind("Namespace") and not tree.of_kind("Node")


def test_the_server_accepts_every_object_without_a_warning(tree, plane):
    present = {item["metadata"]["name"] for item in plane.client.list("v1", "Namespace")} - tree.team_namespaces
    assert present == {obj["metadata"]["name"] for obj in tree.of_kind("Namespace")} | STANDING_NAMESPACES
    complaints = []
    for obj in sorted(tree.objects, key=lambda obj: obj["kind"].endswith("Binding")):
        reply = plane.client.apply(obj)
        said = [text for text in reply.warnings if ARGO_FINALIZER not in text] if reply.ok else [reply.message]
        complaints += [f"{identity(obj)}: {text}" for text in said]
    assert not complaints, "\n".join(complaints)


def test_pod_security_admits_every_pod(tree, plane):
    pods = [pod_of(obj, "admitted") for obj in tree.of_kind(*POD_TEMPLATES)]
    assert [reply.message for reply in map(plane.client.dry_run, pods) if not reply.ok] == []

    unlabelled = pods[0] | {"metadata": {"name": "control", "namespace": "default"}}
    unlabelled["spec"]["hostPID"] = True
    assert "hostPID" in plane.client.dry_run(unlabelled).message


def test_each_test_pod_binds_to_its_own_pool_and_to_no_other(tree, plane):
    tested = set()
    for workload in tree.of_kind("Job", "IPUJob"):
        pool = workload["metadata"]["labels"][POOL_LABEL]
        own = node_names(tree, pool)
        stray = with_claims(plane, tree, pod_of(workload, "elsewhere"))
        elsewhere = schedule(plane, restrict_to_nodes(stray, "NotIn", own))
        assert elsewhere.node is None, identity(workload)
        verdict = schedule(plane, with_claims(plane, tree, pod_of(workload, "home")))
        assert verdict.node in own, (identity(workload), verdict)
        tested.add(pool)
    assert tested == set(tree.nodes) - tree.pools_of(None)


def test_device_plugins_reach_each_of_their_pools_once_and_no_other(tree, plane):
    reached = {accelerator: [] for accelerator in DEVICE_PLUGINS}
    for daemon_set in tree.of_kind("DaemonSet"):
        if daemon_set["metadata"]["name"].startswith("custom-"):
            continue
        (accelerator,) = (name for name, word in DEVICE_PLUGINS.items() if word in daemon_set["metadata"]["name"])
        for pool in tree.nodes:
            pod = restrict_to_nodes(pod_of(daemon_set, pool), "In", node_names(tree, pool)[:1])
            if schedule(plane, pod).node:
                reached[accelerator].append(pool)

    expected = {accelerator: sorted(tree.pools_of(accelerator)) for accelerator in DEVICE_PLUGINS}
    if "huawei.com/ascend-" in str(tree.nodes):  # the names of Huawei Cloud, which supplies the plugin
        expected["ascend"] = []
    assert {accelerator: sorted(pools) for accelerator, pools in reached.items()} == expected


def test_custom_plugins_reach_the_pools_that_they_are_tested_on(tree, plane):
    for daemon_set in (obj for obj in tree.of_kind("DaemonSet") if obj["metadata"]["name"].startswith("custom-")):
        namespace = daemon_set["metadata"]["namespace"]
        jobs = [job["metadata"] for job in tree.of_kind("Job") if job["metadata"]["namespace"] == namespace]
        first = {pool: node_names(tree, pool)[:1] for pool in tree.nodes}
        pods = {pool: restrict_to_nodes(pod_of(daemon_set, pool), "In", first[pool]) for pool in first}
        reached = {pool for pool, pod in pods.items() if schedule(plane, pod).node}
        assert reached == {job["labels"][POOL_LABEL] for job in jobs}
