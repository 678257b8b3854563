"""What a release promised still holds. The files under fixtures/released are never changed to make these pass."""

import json
import shutil

import pytest

from scripts.pin_surface import pinned, surface
from tests.support import FIXTURES, run, write
from tests.writing.faults import snapshot

LAB = ("generate", "specs/lab.yaml", "--overlay", "specs/small.yaml", "-o", "clusters/lab")
EDGE = ("generate", "specs/edge.yaml", "-o", "clusters/edge")


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(FIXTURES / "released/0.1", tmp_path / "stored")


def record(stored, cluster):
    return json.loads((stored / "clusters" / cluster / "gitops-accel.record").read_text())


def as_json(stored, *arguments):
    result = run(*arguments, "--format", "json", cwd=stored)
    assert result.code == 0, result.out + result.err
    return json.loads(result.out)


def test_nothing_has_left_the_public_surface():
    assert sorted(pinned() - surface()) == []


def test_a_tree_is_regenerated_with_its_versions_and_retired_configs(stored):
    before = record(stored, "lab")
    spec = stored / "specs/lab.yaml"
    spec.write_text(spec.read_text().replace("replicas: 4", "replicas: 8"))
    result = run(*LAB, cwd=stored)
    assert result.code == 0, result.out
    after = record(stored, "lab")
    assert after["versions"].items() >= before["versions"].items()
    assert after["images"]["nvidia"].items() >= before["images"]["nvidia"].items()
    deployed = "".join(path.read_text() for path in (stored / "clusters/lab/components").rglob("*.yaml"))
    assert [text for text in ("v25.10.1", *(f"time-sliced-{n}" for n in (2, 4, 8))) if text not in deployed] == []


def test_a_staged_removal_goes_on_from_where_it_was(stored):
    assert "this stage removes intel-gpu-plugins;" in run(*EDGE, "--staged", cwd=stored).out
    assert set(record(stored, "edge")["components"]) == {"AppProject", "cert-manager", "intel-device-plugins-operator"}
    assert not (stored / "clusters/edge/components/intel-gpu-plugins").exists()


def test_the_baseline_and_each_kind_of_suppression_still_accept(stored):
    report = as_json(stored, "validate")
    assert [item for item in report["findings"] if item["severity"] != "note"] == []
    assert [report["summary"][key] for key in ("suppressed", "baselined", "staleInBaseline")] == [5, 6, 0]


def test_the_overlay_and_the_configs_own_workloads_still_apply(stored):
    plan = as_json(stored, "plan", "apps/trainer.yaml", "--cluster", "lab")
    assert [(pool["name"], pool["nodes"]) for pool in plan["pools"]] == [("system", 1), ("l4", 1)]
    assert [(item["role"], item["replicas"], item["fit"]) for item in plan["workloads"]] == [("workers", 4, 4)]


@pytest.mark.parametrize(("spec", "pools"), [("everything", 13), ("mixed", 8)])
def test_a_spec_still_loads(spec, pools):
    assert len(as_json(FIXTURES / "released/0.1", "plan", "--spec", f"specs/{spec}.yaml")["pools"]) == pools


@pytest.mark.parametrize(
    ("path", "text", "command", "code"),
    [
        ("clusters/edge/.gitops-accel.lock", '{"version": 2}', (*EDGE, "--force"), 2),
        ("clusters/edge/.gitops-accel.lock", '{"version": 2}', (*EDGE, "--check"), 2),
        ("clusters/edge/gitops-accel.record", '{"format": 2}', (*EDGE, "--force", "--upgrade"), 2),
        ("baseline.json", '{"gitopsAccelBaseline": 2}', ("validate", "old", "--write-baseline"), 2),
        (".gitops-accel.yaml", "version: 2\nnew: key", ("validate", "--fix"), 2),
        (".gitops-accel.yaml", "version: 2\nnew: key", ("init", "-o", "specs/lab.yaml", "--with", "config"), 2),
        ("later.yaml", "gitopsAccel: v2\nnmae: a", ("validate", "later.yaml", "--fix"), 1),
        ("specs/small.yaml", "gitopsAccel: v2", LAB, 1),
    ],
)
def test_a_later_format_asks_for_an_upgrade_and_is_left_alone(stored, path, text, command, code):
    write(stored, {path: text})
    before = snapshot(stored)
    result = run(*command, cwd=stored)
    assert (result.code, (result.out + result.err).count("upgrade gitops-accel")) == (code, 1), result
    assert snapshot(stored) == before
