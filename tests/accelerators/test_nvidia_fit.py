import pytest

from tests.accelerators.fit_support import copies, node, pod, spec, verdicts
from tests.support import plan

GPU = "nvidia.com/gpu"
ONE = "nvidia-one-replica-per-container"
SLICES = "nvidia-several-time-slices"
WHOLE = {"accelerator": "nvidia", "model": "Tesla-T4", "nodes": 1, "devices": 2}
STRICT = WHOLE | {"timeSlicing": {"replicas": 4, "failRequestsGreaterThanOne": True}}


def test_the_limit_is_per_container(tmp_path):
    assert verdicts(tmp_path, pod({GPU: 1}, {GPU: 2}), spec=spec(t4=STRICT)) == [(ONE, "error", 8)]
    assert copies(tmp_path, pod({GPU: 1}, {GPU: 1}), spec=spec(t4=STRICT)) == {"t4": 4}


def test_a_pod_that_may_land_on_the_strict_pool_is_a_warning(tmp_path):
    both = spec(strict=STRICT, whole=WHOLE)
    assert verdicts(tmp_path, pod({GPU: 2}), spec=both) == [(ONE, "warning", 7)]
    assert verdicts(tmp_path, pod({GPU: 2}, nodeSelector={"gitops-accel/pool": "whole"}), spec=both) == []


def test_plain_time_slicing_is_a_note(tmp_path):
    sliced = spec(t4=WHOLE | {"timeSlicing": {"replicas": 4, "rename": True}})
    assert verdicts(tmp_path, pod({f"{GPU}.shared": 2}), spec=sliced) == [(SLICES, "note", 7)]


@pytest.mark.parametrize(
    ("resource", "labels", "expected"),
    [
        (GPU, {f"{GPU}.sharing-strategy": "mps"}, [(ONE, "warning", 7)]),
        (f"{GPU}.shared", {f"{GPU}.sharing-strategy": "mps"}, [(ONE, "warning", 7)]),
        (GPU, {f"{GPU}.sharing-strategy": "time-slicing"}, [(SLICES, "note", 7)]),
        (GPU, {f"{GPU}.replicas": "4"}, [(SLICES, "note", 7)]),
        (GPU, {f"{GPU}.sharing-strategy": "none"}, []),
        ("nvidia.com/mig-1g.10gb", {f"{GPU}.sharing-strategy": "time-slicing"}, []),
    ],
)
def test_a_node_list_shows_only_the_defaults(tmp_path, resource, labels, expected):
    assert verdicts(tmp_path, pod({resource: 2}), nodes=node("gpu", {resource: "8"}, labels)) == expected


def test_a_spec_has_the_labels_of_discovery_and_the_kubelet(tmp_path):
    pools = spec(t4=WHOLE, arm={"nodes": 1, "labels": {"kubernetes.io/arch": "arm64"}})
    assert plan(tmp_path, pools)["t4"]["labels"]["feature.node.kubernetes.io/pci-10de.present"] == "true"
    assert verdicts(tmp_path, pod({GPU: 1}, nodeSelector={"kubernetes.io/arch": "amd64"}), spec=pools) == []
