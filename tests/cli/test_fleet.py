import json
import subprocess

from tests.cli.test_hook import CRD, POD, WIDGET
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


SPEC = """\
gitopsAccel: v1
name: lab
kubernetes: "1.34"
delivery: {tool: helm}
pools:
  gpu: {accelerator: nvidia, model: NVIDIA-L4, nodes: 2, devices: 2}
"""
LAB = "clusters:\n  lab: {paths: [apps], spec: s.yaml, output: out}\n"


def test_many_clusters_count_an_object_once_and_give_the_same_on_one_core(tmp_path, monkeypatch):
    config = "clusters:\n" + "".join(f"  c{n}: {{paths: [apps], kubeVersion: '1.{n}'}}\n" for n in (27, 28, 33, 34))
    write(tmp_path, {CONFIG: config, "apps/a.yaml": OLD})
    outputs = []
    for cores in (1, 4):
        monkeypatch.setattr("gitops_accel.source.parallel.cores", lambda cores=cores: cores)
        outputs.append(run("validate", cwd=tmp_path).out)
    assert outputs[0] == outputs[1]
    assert "\n1 object in 1 file: " in outputs[0]


def test_plan_takes_a_cluster_and_the_excludes_from_the_config(tmp_path):
    files = {"s.yaml": SPEC, "apps/pod.yaml": POD, "apps/draft.yaml": "a: ["}
    write(tmp_path, {CONFIG: LAB + "exclude: [apps/draft.yaml]", **files})
    result = run("plan", "apps", "--cluster", "lab", "--format", "json", cwd=tmp_path)
    assert (result.code, [item["fit"] for item in json.loads(result.out)["workloads"]]) == (0, [2])
    assert run("diff", "s.yaml", "s.yaml", "apps", cwd=tmp_path).code == 0
    result = run("plan", "--cluster", "prod", cwd=tmp_path)
    assert (result.code, result.err) == (2, "gitops-accel: no cluster is called prod; the config gives lab\n")


def test_a_changed_spec_is_stale_and_rechecks_its_workloads(tmp_path):
    write(tmp_path, {CONFIG: LAB, "s.yaml": SPEC, "apps/pod.yaml": POD})
    assert run("generate", cwd=tmp_path).code == 0
    assert run("generate", "--check", cwd=tmp_path) == (0, "", "out is up to date\n")
    write(tmp_path, {"s.yaml": SPEC.replace("devices: 2", "devices: 1").replace("name: lab", "name: den")})
    result = run("generate", "--check", cwd=tmp_path)
    assert (result.code, result.err[:15]) == (1, "out is stale in")
    shown = [(item["rule"], item["path"]) for item in found(tmp_path, "s.yaml") if item["severity"] == "error"]
    assert shown == [("request-exceeds-node", "apps/pod.yaml")]


def test_a_warning_made_an_error_stops_generate(tmp_path):
    spec = SPEC + "accelerators:\n  nvidia: {install: false, values: {dcgmExporter: {enabled: false}}}"
    write(tmp_path, {CONFIG: "severity: {unused-setting: error}", "s.yaml": spec})
    assert run("generate", "s.yaml", "-o", "out", cwd=tmp_path).code == 1
    assert not (tmp_path / "out").exists()
    write(tmp_path, {CONFIG: "severity: {unused-setting: off}"})
    result = run("generate", "s.yaml", "-o", "out", cwd=tmp_path)
    assert (result.code, "unused-setting" in result.out) == (0, False)


def test_crds_from_the_config(tmp_path):
    write(tmp_path, {"crds/widget.yaml": CRD, "a.yaml": WIDGET.replace("size: 1", "size: big")})
    assert found(tmp_path, "a.yaml") == []
    write(tmp_path, {CONFIG: "crds: [crds]"})
    assert [(item["rule"], item["line"]) for item in found(tmp_path, "a.yaml")] == [("wrong-type", 4)]


def test_a_cluster_with_the_whole_repository_leaves_out_the_tree_of_another(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    for name in ("nvidia", "gaudi"):
        assert run("init", name, "-o", f"{name}.yaml", "--with", "config", cwd=tmp_path).code == 0
    assert run("generate", cwd=tmp_path).code == 0
    assert found(tmp_path) == found(tmp_path, CONFIG) == []
    config = "clusters:\n  a: {spec: nvidia.yaml, paths: [clusters/gaudi]}\n"
    write(tmp_path, {CONFIG: config + "  b: {spec: gaudi.yaml, paths: [gaudi.yaml], output: clusters/gaudi}\n"})
    assert run("validate", cwd=tmp_path).code == 1


def test_naming_the_baseline_rechecks_the_clusters(tmp_path):
    config = "clusters:\n  new: {paths: [apps], kubeVersion: '1.34'}\nbaseline: base.json"
    write(tmp_path, {CONFIG: config, "apps/a.yaml": OLD})
    assert run("validate", "--write-baseline", cwd=tmp_path).code == 0
    assert found(tmp_path, "base.json") == []
    write(tmp_path, {"base.json": '{"gitopsAccelBaseline": 1, "findings": []}'})
    assert [item["path"] for item in found(tmp_path, "base.json")] == ["apps/a.yaml"]


def test_crds_of_the_config_are_not_blamed_on_the_flag(tmp_path):
    write(tmp_path, {CONFIG: "crds: [a.yaml]", "a.yaml": OLD})
    assert "the config's crds entry a.yaml holds no" in run("validate", cwd=tmp_path).err
