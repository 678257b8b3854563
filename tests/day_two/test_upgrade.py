import json
import re
import shutil
import subprocess

import pytest

from tests.support import FIXTURES, generate, objects, run

SCENARIO = FIXTURES / "day-two" / "upgrade"
SPEC = (SCENARIO / "cluster.yaml").read_text()
RECORD = "gitops-accel.record"


@pytest.fixture
def tree(tmp_path):
    (tmp_path / "out").mkdir()
    shutil.copy(SCENARIO / RECORD, tmp_path / "out")
    return generate(tmp_path, SPEC, "--force")


def versions(tree):
    charts = {item["metadata"]["name"]: item["spec"]["chart"]["spec"] for item in objects(tree, "HelmRelease")}
    config = objects(tree, "DeviceConfig")[0]["spec"]
    return charts["gpu-operator"]["version"], config["driver"]["version"], config["commonConfig"]["initContainerImage"]


def changes(folder, *arguments):
    result = run("diff", *arguments, "--format", "json", cwd=folder)
    assert result.code == 0, result.out + result.err
    return {item["what"]: item for item in json.loads(result.out)["versions"]}


def test_versions_stay_until_upgrade(tmp_path, tree):
    assert versions(tree) == ("v25.10.1", "6.4.1", "docker.io/library/busybox:1.35")
    again = run("generate", "cluster.yaml", "-o", "out", "--check", cwd=tmp_path)
    assert (again.code, again.out.count("note[version-held]")) == (0, 3)
    assert "chart gpu-operator stays at v25.10.1, which the tree was built with" in again.out
    generate(tmp_path, SPEC, "--upgrade")
    fresh = generate(tmp_path / "fresh", SPEC)
    assert versions(tree) == versions(fresh)
    assert (tree / RECORD).read_text() == (fresh / RECORD).read_text()


def test_the_spec_wins_over_the_record(tmp_path, tree):
    spec = SPEC.replace("  amd:\n", "  nvidia: {version: v26.3.0}\n  amd:\n    driverVersion: 7.0.1\n")
    assert versions(generate(tmp_path, spec))[:2] == ("v26.3.0", "7.0.1")
    assert versions(generate(tmp_path, spec, "--upgrade"))[:2] == ("v26.3.0", "7.0.1")


def test_another_chart_does_not_inherit_the_version(tmp_path, tree):
    generate(tmp_path, SPEC.replace("  amd:\n", "  nvidia: {mode: devicePlugin}\n  amd:\n"))
    assert "25.10.1" not in (tree / RECORD).read_text()


def test_an_image_that_the_spec_names_moves_both_ways(tmp_path):
    def image(spec):
        jobs = objects(generate(tmp_path, spec) / "components" / "amd-tests", "Job")
        return jobs[0]["spec"]["template"]["spec"]["containers"][0]["image"]

    default = image(SPEC)
    own = default.rpartition(":")[0] + ":6.4"
    assert image(SPEC.replace("  amd:\n", f"  amd:\n    test: {{image: '{own}'}}\n")) == own
    assert image(SPEC) == default


def test_every_system_keeps_its_versions(tmp_path):
    spec = (FIXTURES / "specs" / "everything.yaml").read_text()
    tree = generate(tmp_path, spec)
    record = json.loads((tree / RECORD).read_text())
    assert len(record["versions"]) >= 12
    for pin in record["versions"].values():
        pin["version"] = re.sub(r"\d+$", "77", pin["version"])
    tags = [(own, key) for own in record["images"].values() for key in own if " at " in key]
    for own, key in tags:
        own[key] += "-old"
    (tree / RECORD).write_text(json.dumps(record))
    generate(tmp_path, spec, "--force")
    assert json.loads((tree / RECORD).read_text())["versions"] == record["versions"]
    text = json.dumps(objects(tree))
    assert [pin for pin in record["versions"].values() if pin["version"] not in text] == []
    assert [key for own, key in tags if f"{key.split()[0]}:{own[key]}" not in text] == []
    assert run("generate", "cluster.yaml", "-o", "out", "--check", cwd=tmp_path).code == 0


def test_diff_previews_an_upgrade(tmp_path, tree):
    sides = ("cluster.yaml", "cluster.yaml", "--tree", "out")
    assert changes(tmp_path, *sides) == {}
    found = changes(tmp_path, *sides, "--upgrade")
    hazards = {what for what, item in found.items() if item["restartsDriver"] and item["evictsPods"]}
    assert hazards == {"chart gpu-operator", "driver amdgpu"}
    assert found["image docker.io/library/busybox"]["old"] == "1.35"
    assert found["chart gpu-operator"]["crds"].startswith("clusterpolicies.nvidia.com, ")
    markdown = run("diff", *sides, "--upgrade", "--format", "markdown", cwd=tmp_path).out
    assert "#### Versions" in markdown
    assert "| driver | `6.4.1` | " in markdown


def test_a_chart_without_its_driver_evicts_nothing(tmp_path, tree):
    generate(tmp_path, SPEC.replace("  amd:\n", "  nvidia: {driver: preinstalled}\n  amd:\n"))
    found = changes(tmp_path, "cluster.yaml", "cluster.yaml", "--tree", "out", "--upgrade")
    assert not found["chart gpu-operator"]["evictsPods"]


def test_diff_reads_each_side_s_record_at_its_revision(tmp_path, tree):
    (tmp_path / "clusters").mkdir()
    tree.rename(tmp_path / "clusters" / "lab")
    for words in (["init"], ["add", "."], ["-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-m", "x"]):
        subprocess.run(["git", *words], cwd=tmp_path, check=True, capture_output=True)
    assert run("generate", "cluster.yaml", "-o", "clusters/lab", "--upgrade", cwd=tmp_path).code == 0
    assert changes(tmp_path, "HEAD:cluster.yaml", "cluster.yaml")["driver amdgpu"]["old"] == "6.4.1"


def test_a_preview_needs_a_record(tmp_path):
    result = run("diff", SCENARIO / "cluster.yaml", SCENARIO / "cluster.yaml", "--upgrade", cwd=tmp_path)
    assert result.code == 2
    assert "found no gitops-accel.record in delivery.path; name the generated folder with --tree" in result.err
