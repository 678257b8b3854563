"""The baseline: what it accepts after edits, how it is updated, and its format."""

import os

import pytest

from tests.pipeline.test_suppressions import HEAD, SPEC, check, git, pod, seen
from tests.support import run, write

USE = ("--baseline", "base.json")
OLD = """\
apiVersion: v1
kind: Pod
metadata: {name: a, namespace: ml}
spec:
  containers:
    - {name: main, image: a, one: 1}
    - {name: side, image: b, args: [x, 5]}
"""
# A later release must read this.
FORMAT_1 = """\
{
  "gitopsAccelBaseline": 1,
  "findings": [
    {"path": "apps/a.yaml", "object": "ml/Pod/a", "field": "spec.containers[name=main].one", \
"rule": "unknown-field", "severity": "error"},
    {"path": "apps/a.yaml", "object": "ml/Pod/a", "field": "spec.containers[name=side].args[#2bae]", \
"rule": "wrong-type", "severity": "error"}
  ]
}
"""


def accept(folder, files, *arguments):
    write(folder, files)
    result = run("validate", *arguments, *USE, "--write-baseline", cwd=folder)
    assert result.code == 0, result.out + result.err
    return result.err


def test_the_format(tmp_path):
    assert accept(tmp_path, {"apps/a.yaml": OLD}) == "base.json: 2 findings, 2 added, 0 removed\n"
    assert (tmp_path / "base.json").read_text() == FORMAT_1
    assert sorted(os.listdir(tmp_path)) == ["apps", "base.json"]
    assert run("validate", *USE, cwd=tmp_path)[:2] == (0, "1 object in 1 file: no findings; 2 baselined\n")
    unused = check(tmp_path, {})
    assert (unused["summary"]["files"], unused["summary"]["errors"], unused["unchecked"]) == (1, 2, [])


def test_it_survives_new_lines_indentation_and_order(tmp_path):
    moved = f"""{HEAD}---
# A comment.
kind: Pod
apiVersion: v1
spec:
    containers:
    -   name: side
        args:
        - 5
        - x
        image: b
    -   one: 1
        image: c
        name: main
metadata: {{name: a, namespace: ml}}
"""
    summary = check(tmp_path, {"apps/a.yaml": moved, "base.json": FORMAT_1}, *USE)["summary"]
    assert (summary["errors"], summary["baselined"], summary["staleInBaseline"]) == (0, 2, 0)


def test_it_survives_another_working_directory(tmp_path):
    write(tmp_path, {"apps/a.yaml": OLD, "base.json": FORMAT_1})
    assert seen(tmp_path / "apps", {}, "--baseline", "../base.json") == []
    assert seen(tmp_path.parent, {}, tmp_path / "apps", "--baseline", tmp_path / "base.json") == []


def test_it_follows_a_moved_object_but_not_a_copy(tmp_path):
    assert seen(tmp_path, {"new/b.yaml": OLD, "base.json": FORMAT_1}, *USE) == []
    assert seen(tmp_path, {"apps/a.yaml": HEAD}, *USE) == []
    assert len(seen(tmp_path, {"apps/a.yaml": OLD}, "new", *USE)) == 2


def test_a_second_finding_of_a_rule_in_the_object_is_new(tmp_path):
    edited = OLD.replace("one: 1", "two: 2, one: 1").replace("[x, 5]", "[6, x, 5], one: 1")
    found = check(tmp_path, {"apps/a.yaml": edited, "base.json": FORMAT_1}, *USE)["findings"]
    assert [(item["line"], item["column"]) for item in found] == [(6, 30), (7, 37), (7, 47)]


def test_yaml_in_a_string_has_places_of_its_own(tmp_path):
    def files(keys):
        patch = "".join(f"      {line}\n" for line in (HEAD + keys).splitlines())
        return {"kustomization.yaml": f"resources: [a.yaml]\npatches:\n  - patch: |\n{patch}", "a.yaml": HEAD}

    accept(tmp_path, files("one: 1"))
    assert seen(tmp_path, files("two: 2\none: 1"), *USE) == [("unknown-field", 7)]


def test_a_finding_that_has_become_graver_is_new_unless_the_config_made_it_so(tmp_path):
    files = {"apps/a.yaml": OLD, "base.json": FORMAT_1.replace('"error"},', '"warning"},')}
    assert seen(tmp_path, files, *USE) == [("unknown-field", 6)]
    accept(tmp_path, {"apps/a.yaml": f"{HEAD}data: {{}}\ndata: {{}}\n"})
    assert seen(tmp_path, {".gitops-accel.yaml": "severity: {repeated-key: error}\n"}, *USE) == []


def test_mended_findings_are_noted_on_a_whole_run_and_removed_on_writing(tmp_path):
    git(tmp_path, "init")
    files = {"apps/a.yaml": OLD.replace(", one: 1", ""), "base.json": FORMAT_1}
    assert check(tmp_path, files, "apps/a.yaml", *USE)["notices"] == []
    report = check(tmp_path, {}, *USE)
    assert report["summary"]["staleInBaseline"] == 1
    assert report["notices"] == ["the baseline holds 1 finding no longer found; update it with --write-baseline"]
    assert accept(tmp_path, {}) == "base.json: 1 finding, 0 added, 1 removed\n"
    (tmp_path / "apps/a.yaml").unlink()
    assert accept(tmp_path, {"b.yaml": HEAD}) == "base.json: 0 findings, 0 added, 1 removed\n"
    assert seen(tmp_path, {}, *USE) == []


@pytest.mark.parametrize("path", ["other", "other/b.yaml"])
def test_a_partial_run_keeps_other_entries(path, tmp_path):
    files = {"apps/a.yaml": OLD, "base.json": FORMAT_1, "other/b.yaml": f"{HEAD}one: 1\n"}
    assert accept(tmp_path, files, path) == "base.json: 3 findings, 1 added, 0 removed\n"


def test_a_run_without_the_model_keeps_what_needs_it(tmp_path):
    files = {"a.yaml": pod(gpus=9) + "one: 1\n", "cluster.yaml": SPEC}
    assert accept(tmp_path, files, "--spec", "cluster.yaml") == "base.json: 2 findings, 2 added, 0 removed\n"
    assert accept(tmp_path, {}) == "base.json: 2 findings, 0 added, 0 removed\n"
    assert seen(tmp_path, {}, "--spec", "cluster.yaml", *USE) == []


def test_the_hook_uses_the_config_s_baseline(tmp_path):
    git(tmp_path, "init")
    files = {"apps/a.yaml": OLD, "base.json": FORMAT_1, ".gitops-accel.yaml": "baseline: base.json\n"}
    report = check(tmp_path, files, "--changed", "apps/a.yaml", "base.json")
    assert (report["findings"], report["unchecked"], report["summary"]["files"]) == ([], [], 1)
    assert seen(tmp_path / "apps", {}, "--changed", "a.yaml") == []
    assert len(seen(tmp_path, {}, "--no-baseline")) == 2


def test_it_holds_nothing_of_a_secret_s_value(tmp_path):
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\n"
    accept(tmp_path, {"a.yaml": f"{secret}data: {{a: hunter2!, pass:hunter2}}\nlist: [{{name: hunter2}}]\n"})
    text = (tmp_path / "base.json").read_text()
    assert '"object": "Secret/s", "field": "(hidden)"' in text
    assert "hunter2" not in text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "does not exist; add --write-baseline"),
        ("", "line 1 is not JSON"),
        (FORMAT_1.replace("[\n", "[\n<<<<<<< HEAD\n=======\n"), "it has a merge conflict"),
        ("[]", "is not a baseline"),
        (FORMAT_1.replace(": 1,", ": 2,"), "has format 2, and this reads 1; upgrade gitops-accel"),
        ('{"gitopsAccelBaseline": 1}', "it has no list of findings"),
        (FORMAT_1.replace('"wrong-type"', "[]"), "finding 2 needs a path, a rule and a severity"),
    ],
)
def test_an_unusable_baseline_is_exit_2_and_is_not_overwritten(text, words, tmp_path):
    write(tmp_path, {"a.yaml": HEAD} | ({} if text is None else {"base.json": text}))
    for flags in [USE] if text is None else [USE, (*USE, "--write-baseline")]:
        result = run("validate", *flags, cwd=tmp_path)
        assert (result.code, result.out) == (2, "")
        assert words in result.err
    assert text is None or (tmp_path / "base.json").read_text() == text


def test_nothing_is_written_with_a_broken_config_or_model_or_with_no_name(tmp_path):
    write(tmp_path, {"apps/a.yaml": OLD, "cluster.yaml": SPEC + "nope: 1\n", "bad.yaml": "nope: 1\n"})
    for flags in (("--spec", "cluster.yaml"), ("--config", "bad.yaml")):
        result = run("validate", "apps", *flags, *USE, "--write-baseline", cwd=tmp_path)
        assert (result.code, "was not written" in result.err) == (1, True)
    assert not (tmp_path / "base.json").exists()
    assert run("validate", "--write-baseline", cwd=tmp_path).code == 2


def test_a_finding_about_several_objects_survives_their_order(tmp_path):
    crd = """\
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: things.example.com}
        spec:
          group: example.com
          scope: Cluster
          names: {kind: Thing, plural: things}
          versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
    """
    source = "interval: 1m, prune: true, sourceRef: {kind: GitRepository, name: flux-system}"
    header = "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization"
    units = [f"{header}\nmetadata: {{name: {it}, namespace: f}}\nspec: {{path: ./{it}, {source}}}\n" for it in "xy"]
    things = [f"apiVersion: example.com/v1\nkind: Thing\nmetadata: {{name: {name}}}\n" for name in "ab"]
    accept(tmp_path, {"flux/all.yaml": "---\n".join(units), "x/crd.yaml": crd, "y/a.yaml": "---\n".join(things)})
    assert (tmp_path / "base.json").read_text().count("flux-resource-before-crd") == 1
    assert seen(tmp_path, {"y/a.yaml": "---\n".join(reversed(things))}, *USE) == []


def test_fix_leaves_what_is_accepted(tmp_path):
    head = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  labels:\n    old: true\n"
    accept(tmp_path, {"a.yaml": head})
    head += "    meant: true  # gitops-accel: ignore wrong-type -- a test's input\n"
    write(tmp_path, {"a.yaml": f"{head}    new: true\n"})
    assert run("validate", *USE, "--fix", "--write-baseline", cwd=tmp_path).code == 2
    assert run("validate", *USE, "--fix", cwd=tmp_path).code == 0
    assert (tmp_path / "a.yaml").read_text() == f'{head}    new: "true"\n'


def test_an_accepted_breach_of_policy_hides_no_fault_of_the_same_value(tmp_path):
    text = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n    - name: a\n      image: nginx\n"
    config = "policy:\n  all: {allowedRegistries: [r.example.com], requiredLabels: [owner]}\n"
    config += "suppressions: [{rule: policy-label, reason: later}]\n"
    accept(tmp_path, {".gitops-accel.yaml": config, "a.yaml": text})
    write(tmp_path, {"a.yaml": text.replace("{name: a}", "{name: no}")})
    assert "error[wrong-type]: metadata.name" in run("validate", *USE, cwd=tmp_path).out
