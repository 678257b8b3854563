"""What the recorded comparison with kube-scheduler does not reach: specs, `nodeName`, and the bounds of estimates."""

import pytest

from tests.scheduling.builders import listed, node, place, pod
from tests.scheduling.generator import HOSTNAME, REQUIRED, ZONE, manifest

SPEC = """
gitopsAccel: v1
name: lab
kubernetes: "1.34"
delivery: {tool: flux, repoURL: "https://git.example.com/lab.git", path: lab}
pools:
  gpu:
    accelerator: nvidia
    model: NVIDIA-L4
    nodes: 2
    devices: 4
    cpu: 16
    labels: {example.com/fabric: infiniband}
"""
GPU = {"nvidia.com/gpu": 1}
OWN = {"labelSelector": {"matchLabels": {"app": "web"}}}
ZONES = listed(node("a-1", {ZONE: "a"}), node("a-2", {ZONE: "a"}), node("b-1", {ZONE: "b"}))


def spread(key, **more):
    return {**OWN, "topologyKey": key, "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule", **more}


def affinity(kind, key, **more):
    return {kind: {REQUIRED: [{**OWN, "topologyKey": key, **more}]}}


@pytest.mark.parametrize(
    ("item", "rule"),
    [
        (pod({"nvidia.com/gpu.shared": 1}), "unknown-resource-name"),
        (pod({"nvidia.com/gpu": 5}), "request-exceeds-node"),
        (pod(GPU | {"cpu": 17}), "request-exceeds-node"),
        (pod(GPU, nodeSelector={"example.com/fabric": "ethernet"}), "selector-matches-no-pool"),
        (pod(GPU, nodeSelector={"nvidia.com/gpu.product": "Tesla-T4"}), "selector-matches-no-pool"),
    ],
)
def test_a_spec_knows_its_devices_sizes_and_labels(tmp_path, item, rule):
    placement, errors = place(tmp_path, item, spec=SPEC)
    assert (placement.copies, errors) == (0, [rule])


@pytest.mark.parametrize(
    ("item", "unknown"),
    [
        (pod(GPU | {"memory": "9Ti"}), "memory"),
        (pod(GPU | {"example.com/fpga": 1}), "example.com/fpga"),
        (pod(GPU, nodeSelector={ZONE: "a"}), ZONE),
        (pod(GPU, affinity=affinity("podAntiAffinity", ZONE)), ZONE),
        (pod(GPU, affinity=affinity("podAffinity", ZONE)), ZONE),
        (pod(GPU, topologySpreadConstraints=[spread(HOSTNAME, minDomains=3)]), "topology spread"),
    ],
)
def test_what_a_spec_does_not_know_makes_an_estimate_and_no_error(tmp_path, item, unknown):
    placement, errors = place(tmp_path, item, spec=SPEC)
    assert (placement.copies, errors) == (8, [])
    assert unknown in " ".join(placement.caveats)


def test_a_pod_without_a_device_may_run_on_nodes_that_a_spec_leaves_out(tmp_path):
    placement, errors = place(tmp_path, pod({"cpu": 17}), spec=SPEC)
    assert (placement.copies, placement.most, errors) == (0, None, [])


def test_a_pool_that_autoscales_counts_at_its_largest(tmp_path):
    placement, errors = place(tmp_path, pod(GPU), spec=SPEC.replace("nodes: 2", "nodes: {min: 0, max: 5}"))
    assert (placement.copies, errors) == (20, [])


@pytest.mark.parametrize(
    ("nodes", "name", "expected"),
    [("2", "any", (4, [])), ("[a, b]", "b", (4, [])), ("[a, b]", "c", (0, ["selector-matches-no-pool"]))],
)
def test_node_name_in_a_spec(tmp_path, nodes, name, expected):
    placement, errors = place(tmp_path, pod(GPU, nodeName=name), spec=SPEC.replace("nodes: 2", f"nodes: {nodes}"))
    assert (placement.copies, errors) == expected


@pytest.mark.parametrize(("effect", "expected"), [("NoSchedule", (4, [])), ("NoExecute", (0, ["untolerated-taint"]))])
def test_node_name_meets_only_the_kubelet_s_checks(tmp_path, effect, expected):
    nodes = listed(node("a", spec={"taints": [{"key": "spot", "effect": effect}]}), node("b"))
    item = pod({"cpu": 1}, nodeName="a", affinity=affinity("podAntiAffinity", HOSTNAME))
    placement, errors = place(tmp_path, item, nodes=nodes)
    assert (placement.copies, errors) == expected


@pytest.mark.parametrize(
    ("fields", "copies", "is_exact"),
    [
        ({"topologySpreadConstraints": [spread(ZONE)]}, 9, True),
        ({"topologySpreadConstraints": [spread(ZONE, minDomains=3)]}, 2, True),
        ({"topologySpreadConstraints": [spread(ZONE), spread(HOSTNAME)]}, 9, False),
        ({"affinity": affinity("podAffinity", HOSTNAME)}, 4, True),
        ({"affinity": affinity("podAffinity", ZONE)}, 8, False),
        ({"affinity": affinity("podAffinity", ZONE, labelSelector={"matchLabels": {"app": "db"}})}, 12, False),
        ({"affinity": affinity("podAntiAffinity", ZONE, namespaceSelector={"matchLabels": {"a": "b"}})}, 12, False),
    ],
)
def test_a_count_is_exact_only_where_order_and_other_objects_do_not_matter(tmp_path, fields, copies, is_exact):
    placement, errors = place(tmp_path, pod({"cpu": 1}, **fields), nodes=ZONES)
    assert (placement.copies, placement.most, not placement.caveats, errors) == (copies, copies, is_exact, [])


def test_anti_affinity_sees_the_label_that_a_job_puts_on_its_pods(tmp_path):
    apart = affinity("podAntiAffinity", HOSTNAME, labelSelector={"matchLabels": {"job-name": "train"}})
    template = {"spec": pod(affinity=apart, restartPolicy="Never")["spec"]}
    assert place(tmp_path, manifest("Job", "train", "batch/v1", spec={"template": template}), nodes=ZONES)[0].most == 3


def limit_range(name="defaults", namespace="ml", **limit):
    spec = {"limits": [{"type": "Container", **limit}]}
    return manifest("LimitRange", name, metadata={"namespace": namespace}, spec=spec)


@pytest.mark.parametrize(
    ("objects", "copies"),
    [
        ([pod(), limit_range(default={"cpu": 4}, defaultRequest={"cpu": 2})], 6),
        ([pod(), limit_range(max={"cpu": 4}, min={"cpu": 1})], 3),
        ([pod({"cpu": 1}), limit_range(defaultRequest={"cpu": 2})], 12),
        ([pod(), limit_range(namespace="other", default={"cpu": 4})], 330),
        ([pod(), limit_range(default={"cpu": 5}), limit_range("second", default={"cpu": 2})], 6),
    ],
)
def test_a_limit_range_supplies_requests_in_its_namespace(tmp_path, objects, copies):
    placement, errors = place(tmp_path, *objects, nodes=ZONES)
    assert (placement.copies, errors, bool(placement.caveats)) == (copies, [], len(objects) > 2)


def test_a_limit_range_supplies_the_memory_that_huge_pages_need(tmp_path):
    item, nodes = pod({"hugepages-2Mi": "2Mi"}), listed(node("a", **{"hugepages-2Mi": "4Mi"}))
    assert place(tmp_path, item, nodes=nodes)[1] == ["missing-field"]
    assert place(tmp_path, item, limit_range(default={"memory": "1Gi"}), nodes=nodes)[1] == []


@pytest.mark.parametrize(("kubelet", "copies"), [("v1.24.3", 3), ("v1.34.3", 1)])
def test_a_namespace_selector_that_only_excludes_is_read_as_that_version_reads_it(tmp_path, kubelet, copies):
    others = {"matchExpressions": [{"key": "team", "operator": "NotIn", "values": ["x"]}]}
    item = pod(affinity=affinity("podAntiAffinity", HOSTNAME, namespaceSelector=others))
    namespace = manifest("Namespace", "ml", metadata={"labels": {"team": "x"}})
    assert place(tmp_path, item, namespace, nodes=listed(node("a", kubelet=kubelet, pods="3")))[0].copies == copies
