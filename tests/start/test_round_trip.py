"""A spec's nodes, read back, give a spec with the same devices and taints."""

import pytest

from tests.start.starting import census
from tests.support import FIXTURES, SHARED, load, run

SPECS = [*sorted((FIXTURES / "specs").glob("*.yaml")), *sorted((SHARED / "specs").glob("*.yaml"))]


def accelerators(path):
    return {pool.get("accelerator") for pool in load(path)[0]["pools"].values()} - {None}


def read_back(folder, nodes):
    result = run("init", "--from-nodes", nodes, cwd=folder)
    assert result.code == 0, result.out + result.err
    assert census(folder, "--spec", "cluster.yaml") == census(folder, "--nodes", nodes)
    return result.out


@pytest.mark.parametrize("spec", SPECS, ids=lambda path: f"{path.parent.parent.name}-{path.stem}")
def test_a_spec_comes_back(tmp_path, spec):
    (tmp_path / "nodes.yaml").write_text(run("plan", "--spec", spec, "--format", "nodes").out)
    assert "is not written as" not in read_back(tmp_path, "nodes.yaml")
    # The DRA driver leaves no mark on a node.
    expected = set() if spec.stem == "nvidia-dra-driver" else accelerators(spec)
    assert accelerators(tmp_path / "cluster.yaml") == expected


@pytest.mark.parametrize("nodes", sorted(SHARED.glob("cases/*/nodes.yaml")), ids=lambda path: path.parent.name)
def test_a_reported_cluster_comes_back(tmp_path, nodes):
    if nodes.parent.name == "toleration-value-differs-from-taint":
        # Its GPU machines lack the device plugin, and a spec describes them once that runs.
        assert "do not advertise 1 nvidia.com/gpu yet" in run("init", "--from-nodes", nodes, cwd=tmp_path).out
    else:
        read_back(tmp_path, nodes)
