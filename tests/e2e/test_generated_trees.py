"""Every example tree, judged by the real kustomize, API server and scheduler."""

import pytest

from gitops_accel.core.naming import POOL_LABEL
from tests import support
from tests.e2e.control_plane import ControlPlane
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
DEVICE_PLUGINS = {"graphcore-c600": "ipu", "openxpu": "xpu", "ascend": "ascend"}
# The server would prefer another form of name, but Argo CD has chosen this one.
ARGO_FINALIZER = "resources-finalizer.argocd.argoproj.io"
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
def plane(tree, upstream, tmp_path_factory):
    """A server of the tree's own, with its CRDs, namespaces and Nodes, and a scheduler under every name in use."""
    flags = strict_pod_security_flags(tree.server_version, tmp_path_factory.mktemp("admission"))
    with ControlPlane(tree.server_version, flags) as plane:
        plane.install_crds(*crds_for(tree, upstream))
        for obj in (*tree.of_kind("Namespace"), NVIDIA_RUNTIME):
            plane.client.apply(obj).expect_ok()
        for namespace in ("flux-system", "argocd"):
            plane.ensure_namespace(namespace)
        for nodes in tree.nodes.values():
            for node in nodes:
                plane.client.create(node)
        names = {pod_of(obj, "any")["spec"].get("schedulerName") for obj in tree.of_kind(*POD_TEMPLATES)}
        with plane.scheduler(names=(names - {None}) | {"default-scheduler"}):
            yield plane


def node_names(tree, pool):
    return [node["metadata"]["name"] for node in tree.nodes[pool]]


def schedule(plane, pod):
    return plane.wait_for_scheduling(plane.client.create(pod))


def test_kustomize_builds_every_manifest_and_no_node(tree):
    # The patch for the control plane's static pod is put in place by hand.
    written = {identity(obj) for obj in support.objects(tree.folder) if obj["kind"] != "Pod"}
    assert written == {identity(obj) for obj in tree.objects}
    assert tree.of_kind("Namespace") and not tree.of_kind("Node")


def test_the_server_accepts_every_object_without_a_warning(tree, plane):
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
        elsewhere = schedule(plane, restrict_to_nodes(pod_of(workload, "elsewhere"), "NotIn", own))
        assert elsewhere.node is None, identity(workload)
        verdict = schedule(plane, pod_of(workload, "home"))
        assert verdict.node in own, (identity(workload), verdict)
        tested.add(pool)
    assert tested == set(tree.nodes) - tree.pools_of(None)


def test_device_plugins_reach_each_of_their_pools_once_and_no_other(tree, plane):
    reached = {accelerator: [] for accelerator in DEVICE_PLUGINS}
    for daemon_set in tree.of_kind("DaemonSet"):
        (accelerator,) = (name for name, word in DEVICE_PLUGINS.items() if word in daemon_set["metadata"]["name"])
        for pool in tree.nodes:
            pod = restrict_to_nodes(pod_of(daemon_set, pool), "In", node_names(tree, pool)[:1])
            if schedule(plane, pod).node:
                reached[accelerator].append(pool)

    expected = {accelerator: sorted(tree.pools_of(accelerator)) for accelerator in DEVICE_PLUGINS}
    if "huawei.com/ascend-" in str(tree.nodes):  # the names of Huawei Cloud, which supplies the plugin
        expected["ascend"] = []
    assert {accelerator: sorted(pools) for accelerator, pools in reached.items()} == expected
