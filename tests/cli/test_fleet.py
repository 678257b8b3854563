import json
import subprocess

from tests.support import FIXTURES, run, write

CONFIG = ".gitops-accel.yaml"
OLD = "apiVersion: flowcontrol.apiserver.k8s.io/v1beta3\nkind: FlowSchema\nmetadata: {name: a}\n"


def found(folder, *paths):
    return json.loads(run("validate", *paths, "--format", "json", cwd=folder).out)["findings"]


def test_a_finding_names_its_clusters_and_a_changed_config_rechecks(tmp_path):
    config = "clusters:\n  old: {paths: [apps], kubeVersion: '1.26'}\n  new: {paths: [apps], kubeVersion: '1.34'}"
    write(tmp_path, {CONFIG: config, "apps/a.yaml": OLD})
    assert found(tmp_path) == found(tmp_path, CONFIG)
    assert any({"label": "clusters", "text": "new"} in item["details"] for item in found(tmp_path))


def test_ignored_files_are_read_only_when_named_and_excluded_ones_never(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    write(tmp_path, {CONFIG: "exclude: [b.yaml]", ".gitignore": "tmp/", "tmp/a.yaml": OLD, "b.yaml": OLD})
    assert found(tmp_path) == []
    assert {item["path"] for item in found(tmp_path, "tmp/a.yaml", "b.yaml")} == {"tmp/a.yaml"}


def test_severity(tmp_path):
    write(tmp_path, {"a.yaml": OLD})
    rule = found(tmp_path)[0]["rule"]
    write(tmp_path, {CONFIG: f"severity: {{{rule}: off, {rule}x: note}}"})
    assert [item["message"] for item in found(tmp_path)] == [f"no rule is called {rule}x"]


def test_one_broken_cluster_does_not_stop_the_others(tmp_path):
    config = "clusters:\n  bad: {spec: gone.yaml, output: bad}\n"
    config += "".join(f"  {name}: {{spec: s.yaml, output: {name}}}\n" for name in "abcd")
    write(tmp_path, {CONFIG: config, "s.yaml": (FIXTURES / "specs/mixed.yaml").read_text()})
    result = run("generate", cwd=tmp_path)
    assert result.code == 1
    assert "gone.yaml does not exist" in result.out
    assert [line[0] for line in result.err.splitlines()] == list("abcd")
    assert all((tmp_path / name / "README.md").exists() for name in "abcd")


def test_a_named_patch_is_judged_through_its_kustomization(tmp_path):
    pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n"
    files = {"pod.yaml": pod + "  containers: [{name: a, image: 'a:1'}]", "b.yaml": pod + "  hostname: a"}
    write(tmp_path, {**files, "kustomization.yaml": "resources: [pod.yaml, gone.yaml]\npatches: [{path: b.yaml}]"})
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    subprocess.run(["git", "add", "."], cwd=tmp_path, check=True)
    assert found(tmp_path, "b.yaml") == []
    assert [item["path"] for item in found(tmp_path)] == ["kustomization.yaml"]
