import json

import pytest

from gitops_accel.pipeline.modelling.model import Target, load_target
from tests.scheduling.builders import listed, node, place, pod
from tests.scheduling.generator import HOSTNAME, ZONE
from tests.support import FIXTURES, findings, places, run, write

NODE = """
apiVersion: v1
kind: Node
metadata:
  name: a
  labels: {disk: ssd}
spec:
  taints: [{key: spot, effect: NoSchedule}]
status:
  allocatable: {cpu: 4, memory: 16Gi}
"""


def model(folder, text):
    write(folder, {"nodes.yaml": text})
    loaded, errors = load_target(Target(nodes=str(folder / "nodes.yaml")))
    assert errors == []
    return loaded


def test_like_nodes_share_a_pool_that_keeps_their_names_and_labels(tmp_path):
    nodes = listed(
        node("cpu-1", {ZONE: "a", "disk": "ssd"}),
        node("cpu-2", {ZONE: "b", "disk": "ssd"}, memory="16300Mi"),
        node("big", memory="32Gi"),
        node("arm", {"kubernetes.io/arch": "arm64"}),
        node("drained", spec={"unschedulable": True}),
        node("gpu", **{"nvidia.com/gpu": "8"}),
    )
    pools = model(tmp_path, nodes).cluster.pools
    assert [pool.name for pool in pools] == ["cpu", "big", "arm", "drained", "gpu"]
    assert pools[0].node_names == ("cpu-1", "cpu-2")
    assert pools[0].labels == {"disk": "ssd"}
    assert pools[0].members.labels == [{HOSTNAME: "cpu-1", ZONE: "a"}, {HOSTNAME: "cpu-2", ZONE: "b"}]
    assert pools[0].allocatable["memory"] == 16300 * 2**20


def test_each_member_counts_with_its_own_size_and_labels(tmp_path):
    nodes = listed(node("n-1", {ZONE: "a"}), node("n-2", {ZONE: "b"}, memory="16300Mi"))
    assert place(tmp_path, pod({"memory": "8Gi"}), nodes=nodes)[0].copies == 3
    assert place(tmp_path, pod({"memory": "16Gi"}, nodeSelector={ZONE: "b"}), nodes=nodes)[1] == [
        "request-exceeds-node"
    ]


def test_a_tiny_request_is_counted_without_a_step_for_each_copy(tmp_path):
    nodes = listed(node("n-1", pods="1E"), node("n-2", memory="16300Mi", pods="1E"))
    assert place(tmp_path, pod({"memory": "1"}), nodes=nodes)[0].copies == (16384 + 16300) * 2**20


def test_every_form_of_a_list_gives_the_same_pools(tmp_path):
    nodes = [node("n-1"), node("n-2")]
    bare = [{key: item[key] for key in ("metadata", "spec", "status")} for item in nodes]
    api_list = json.dumps({"apiVersion": "v1", "kind": "NodeList", "items": bare}, indent="\t")
    for text in (listed(*nodes), api_list, "\n---\n".join(map(json.dumps, nodes))):
        (pool,) = model(tmp_path, text).cluster.pools
        assert (pool.node_names, pool.allocatable["cpu"]) == (("n-1", "n-2"), 4)


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("kind: Node", "kind: Pod", 1, "this file lists no Node"),
        ("  name: a\n", "", 3, "this node has no name"),
        ("{disk: ssd}", "[disk]", 5, "metadata.labels must be a map, not a list"),
        ("ssd", "true", 5, "metadata.labels.disk must be a string, not a boolean"),
        ("NoSchedule", "NoSchedul", 7, "spec.taints[0] needs a known effect"),
        ("[{key: spot, effect: NoSchedule}]", "spot", 7, "spec.taints must be a list, not a string"),
        ("16Gi", "16GB", 9, "status.allocatable.memory is not a quantity"),
        ("cpu: 4", "cpu: -4", 9, "status.allocatable.cpu is not a quantity"),
        ("16Gi}\n", "16Gi}\n---\nkind: [Node]\n", 11, "kind must be a string, not a list"),
        ("16Gi}\n", "16Gi}\n---\nmetadata: {name: b}\n", 11, "this object has no kind"),
        ("16Gi}\n", "16Gi}\n---\nitems: [a]\n", 11, "items[0] must be a map, not a string"),
        ("16Gi}\n", "16Gi}\n---\nitems: {a: b}\n", 11, "items must be a list, not a map"),
        ("spec:", 'spec:\n  unschedulable: "true"', 7, "spec.unschedulable must be a boolean, not a string"),
        ("  labels: {disk: ssd}", "  annotations: {a: [b]}", 5, "metadata.annotations.a must be a string, not a list"),
        ("status:", "status:\n  nodeInfo: v1.30.1", 9, "status.nodeInfo must be a map, not a string"),
        ("status:", "status:\n  capacity: {cpu: [4]}", 9, "status.capacity.cpu is not a quantity"),
        ("16Gi}\n", "16Gi}\n---" + NODE, 14, "node a is listed twice"),
    ],
)
def test_a_bad_list_is_one_clear_error(tmp_path, old, new, line, message):
    found = findings(tmp_path, json.dumps(pod()), nodes=NODE.replace(old, new))
    assert [(item["rule"], item["path"], item["line"], item["message"]) for item in found] == [
        ("invalid-node-list", "nodes.yaml", line, message)
    ]


@pytest.mark.parametrize("text", ["\n", "[1]", "NAME STATUS\na Ready", "{kind: List, items: [3, null]}", '{"items": ['])
def test_what_is_no_list_is_an_error(tmp_path, text):
    found = findings(tmp_path, json.dumps(pod()), nodes=text)
    assert [severity for _, severity, _, _ in places(found)] == ["error"]


def test_the_version_is_the_newest_kubelet_s(tmp_path):
    nodes = listed(node("a", kubelet="v1.9.1"), node("b", kubelet="v1.30.4-eks-a737599"), node("c", kubelet="?"))
    assert model(tmp_path, nodes).kubernetes == (1, 30)


def test_a_spec_s_nodes_read_back_as_the_same_nodes(tmp_path):
    printed = run("plan", "--spec", FIXTURES / "specs/mixed.yaml", "--format", "nodes").out
    before, _ = load_target(Target(spec=str(FIXTURES / "specs/mixed.yaml")))
    after = model(tmp_path, printed)
    assert after.kubernetes == before.kubernetes
    assert any("memory" not in pool.allocatable for pool in before.cluster.pools)
    for old, new in zip(before.cluster.pools, after.cluster.pools, strict=True):
        assert (new.name, new.nodes, new.taints, new.allocatable) == (old.name, old.nodes, old.taints, old.allocatable)
        assert old.labels.items() <= new.labels.items()


def test_a_node_list_prints_as_it_was_read(tmp_path):
    nodes = [node("n-1", {ZONE: "a"}), node("n-2", memory="16300Mi"), node("odd", cpu="1")]
    del nodes[2]["metadata"]["labels"][HOSTNAME]
    before = model(tmp_path, listed(*nodes)).cluster.pools
    after = model(tmp_path, run("plan", "--nodes", tmp_path / "nodes.yaml", "--format", "nodes").out).cluster.pools
    for old, new in zip(before, after, strict=True):
        assert (new.labels, new.members.labels, new.members.sizes) == (
            old.labels,
            old.members.labels,
            old.members.sizes,
        )
