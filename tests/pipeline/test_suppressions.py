"""Suppression by comment, by annotation and in the config, and the report of unused ones."""

import json
import shutil
import subprocess

import pytest

from tests.support import run, write

HEAD = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
WHY = "# gitops-accel: ignore unknown-field -- read by our script"
SPEC = """\
gitopsAccel: v1
name: lab
delivery: {tool: helm}
kubernetes: "1.34"
pools:
  train: {accelerator: nvidia, model: NVIDIA-L4, nodes: 2, devices: 8}
"""
needs_kustomize = pytest.mark.skipif(not shutil.which("kustomize"), reason="needs kustomize")


def pod(name="a", gpus=1, metadata="", spec="", container=""):
    return f"""\
apiVersion: v1
kind: Pod
metadata:
  name: {name}{metadata}
spec:{spec}
  containers:
    - name: main
      image: example.com/a:1{container}
      resources:
        limits:
          nvidia.com/gpu: {gpus}
"""


def check(folder, files, *arguments):
    write(folder, files)
    result = run("validate", *arguments, "--format", "json", cwd=folder)
    assert result.code in (0, 1), result.err
    return json.loads(result.out)


def seen(folder, files, *arguments):
    files = {"a.yaml": files} if isinstance(files, str) else files
    return [(item["rule"], item["line"]) for item in check(folder, files, *arguments)["findings"]]


def git(folder, *arguments):
    identity = ["-c", "user.name=t", "-c", "user.email=t@example.com"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"{HEAD}one: 1  {WHY}\ntwo: 2\n", [5]),
        (f"{HEAD}{WHY}\n\n# more words\none: 1\ntwo: 2\n", [8]),
        (f"{HEAD}one: 1  # theirs {WHY}\n", []),
        (f"{HEAD}one: 1  {WHY}\ntwo: 2\n".replace("\n", "\r\n"), [5]),
        (f"{HEAD}one: 'é\U0001f600' {WHY}\n", []),
        (f"{HEAD}one: |  {WHY}\n  text\n", []),
        (f"{HEAD}# old: 1  {WHY}\none: 1\n", [5]),
        (f'{HEAD}one: "x {WHY}"\n', [4]),
        (f"{HEAD}one: 'x\n  {WHY}'\ntwo: 2\n", [4, 6]),
        (f"{HEAD}data:\n  run: |\n    echo\n    {WHY}\none: 1\n", [8]),
        (f"{HEAD}one: 1\n{WHY.replace('ignore', 'ignore-document')}\n---\n{HEAD}two: 2\n", [10]),
        (f"{WHY.replace('ignore', 'ignore-document')}\n---\n{HEAD}one: 1\n---\n{HEAD}two: 2\n", [11]),
        (f"{HEAD}one: 1\n---\n{WHY.replace('ignore', 'ignore-document')}\n{HEAD}two: 2\n", [4]),
        (f"{HEAD}one: 1\n---\n{HEAD}two: 2\n{WHY.replace('ignore', 'ignore-file')}\n", []),
        (pod(spec=f"  {WHY}\n  one: 1", container="\n      two: 2") + "three: 3\n", [14]),
        (pod(spec=f"\n  one: 1\n  {WHY}", container="\n      two: 2").replace("\n    ", "\n  "), [6]),
        (pod(container=f"\n      one: 1\n    {WHY}\n    - name: b\n      image: b\n      two: 2"), [9]),
        (f"{HEAD}one: 1  # gitops-accel: checks this file\n", [4]),
    ],
)
def test_what_a_comment_covers(text, left, tmp_path):
    (tmp_path / "a.yaml").write_bytes(text.encode())
    found = [item for item in seen(tmp_path, {}) if item[0] != "duplicate-object"]
    assert found == [("unknown-field", line) for line in left]


@pytest.mark.parametrize(
    ("comment", "message"),
    [
        ("ignore unknown-field", "this comment gives no reason, so it suppresses nothing"),
        ("ignore unknown-field -- ", "this comment gives no reason, so it suppresses nothing"),
        ("ignore -- because", "this comment names no rule to suppress"),
        ("ignore unknown-feild -- x", "no rule is called unknown-feild, so this suppresses nothing"),
        ("ignore unknown-field, internal-error -- x", "internal-error cannot be suppressed"),
        ("disable unknown-field -- x", "this comment is not in the form of a suppression"),
    ],
)
def test_a_faulty_comment_is_a_finding_and_suppresses_nothing(comment, message, tmp_path):
    first, second = check(tmp_path, {"a.yaml": f"{HEAD}one: 1  # gitops-accel: {comment}\n"})["findings"]
    assert first["rule"] == "unknown-field"
    assert (second["rule"], second["column"], second["message"]) == ("invalid-suppression", 9, message)


def test_suppressed_findings_are_counted(tmp_path):
    summary = check(tmp_path, {"a.yaml": f"{HEAD}one: 1  {WHY}\n"})["summary"]
    assert (summary["errors"], summary["suppressed"], summary["baselined"]) == (0, 1, 0)
    assert run("validate", "--strict", cwd=tmp_path)[:2] == (0, "1 object in 1 file: no findings; 1 suppressed\n")


def test_comments_work_in_broken_files_in_templates_and_in_yaml_that_a_string_holds(tmp_path):
    patch = f"apiVersion: v1\n      kind: Pod\n      metadata: {{name: a}}\n      {WHY}\n      one: 1\n      two: 2"
    files = {
        "broken.yaml": f"# gitops-accel: ignore-file yaml-syntax -- a test's input\n{HEAD}a: b: c\n",
        "chart/Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n",
        "chart/templates/a.yaml": f"{HEAD}data:\n  a: {{{{ .Release.Name }}}}\none: 1  {WHY}\n",
        "k/kustomization.yaml": f"resources: [pod.yaml]\npatches:\n  - patch: |\n      {patch}\n",
        "k/pod.yaml": pod(),
    }
    assert seen(tmp_path, files) == [("unknown-field", 9)]


def test_an_annotation_covers_its_object_alone(tmp_path):
    lines = "\n      unknown-field -- old\n      wrong-type -- older\n      invalid-value"
    marked = pod(metadata=f"\n  annotations:\n    gitops-accel/ignore: |{lines}", spec="\n  one: 1")
    found = seen(tmp_path, f"{marked}---\n{pod('b', spec=chr(10) + '  one: 1')}")
    assert found == [("unused-suppression", 8), ("invalid-suppression", 9), ("unknown-field", 24)]


@needs_kustomize
def test_an_annotation_covers_the_built_object_and_no_other_that_shares_the_patch(tmp_path):
    patch = "patches:\n  - target: {kind: Pod}\n    patch: |\n      - {op: add, path: /spec/one, value: 1}\n"
    marked = pod(metadata="\n  annotations: {gitops-accel/ignore: unknown-field -- a fork's field}")
    files = {"kustomization.yaml": f"resources: [a.yaml]\n{patch}", "a.yaml": marked}
    assert seen(tmp_path, files) == []
    assert seen(tmp_path, {"a.yaml": f"{marked}---\n{pod('b')}"}) == [("unknown-field", 5)]


@needs_kustomize
def test_an_overlay_s_annotation_does_not_cover_another_overlay(tmp_path):
    mark = "commonAnnotations: {gitops-accel/ignore: unknown-field -- a fork's field}\n"
    files = {"base/kustomization.yaml": "resources: [a.yaml]\n", "base/a.yaml": f"{HEAD}one: 1\n"}
    assert seen(tmp_path, files | {"x/kustomization.yaml": f"resources: [../base]\n{mark}"}) == []
    assert seen(tmp_path, {"y/kustomization.yaml": "resources: [../base]\n"}) == [("unknown-field", 4)]


@pytest.mark.parametrize(
    ("entry", "left"),
    [
        ("", []),
        ("path: old", ["new/b.yaml"]),
        ("path: '**/b.yaml'", ["old/a.yaml"]),
        ("object: Pod/b*", ["old/a.yaml"]),
        ("object: ml/Pod/*", ["new/b.yaml"]),
        ("path: old, object: Pod/b", [".gitops-accel.yaml", "new/b.yaml", "old/a.yaml"]),
    ],
)
def test_the_config_suppresses_by_rule_path_and_object(entry, left, tmp_path):
    files = {
        ".gitops-accel.yaml": f"suppressions:\n  - {{rule: unknown-field, reason: old, {entry}}}\n",
        "old/a.yaml": pod(metadata="\n  namespace: ml") + "one: 1\n",
        "new/b.yaml": pod("b") + "one: 1\n",
    }
    assert [item["path"] for item in check(tmp_path, files)["findings"]] == left


@pytest.mark.parametrize("entry", ["rule: unknown-field", "rule: nope, reason: x", "rule: invalid-config, reason: x"])
def test_a_faulty_entry_is_an_error_in_the_config(entry, tmp_path):
    files = {".gitops-accel.yaml": f"suppressions:\n  - {{{entry}}}\n", "a.yaml": f"{HEAD}one: 1\n"}
    assert seen(tmp_path, files) == [("invalid-config", 2), ("unknown-field", 4)]


def test_the_config_can_keep_rules_from_inline_suppression(tmp_path):
    config = "noInlineSuppression: [unknown-*]\n"
    files = {".gitops-accel.yaml": config, "a.yaml": f"{HEAD}one: 1  {WHY}\n"}
    assert seen(tmp_path, files) == [("unknown-field", 4), ("invalid-suppression", 4)]
    config += "suppressions: [{rule: unknown-field, reason: agreed}]\n"
    assert seen(tmp_path, {".gitops-accel.yaml": config}) == [("invalid-suppression", 4)]
    assert ("invalid-config", 1) in seen(tmp_path, {".gitops-accel.yaml": "noInlineSuppression: [polcy-*]\n"})


def too_big(name="a"):
    rule = "request-exceeds-node"
    return pod(name, gpus=f"8  # gitops-accel: ignore {rule} -- the lab is being extended")


def test_unused_is_not_reported_by_the_hook_or_for_a_rule_that_is_off(tmp_path):
    git(tmp_path, "init")
    assert seen(tmp_path, f"{WHY}\n{HEAD}") == [("unused-suppression", 1)]
    assert seen(tmp_path, {}, "--changed", "a.yaml") == []
    assert seen(tmp_path, {".gitops-accel.yaml": "severity: {unknown-field: off}\n"}) == []


def test_unused_needs_the_model_and_every_cluster(tmp_path):
    small = SPEC.replace("devices: 8", "devices: 4")
    files = {"apps/a.yaml": too_big(), "big.yaml": SPEC, "small.yaml": small}
    assert seen(tmp_path, files) == []
    assert seen(tmp_path, {}, "--spec", "small.yaml") == []
    assert seen(tmp_path, {}, "--spec", "big.yaml") == [("unused-suppression", 11)]
    clusters = "clusters:\n  big: {paths: [apps], spec: big.yaml}\n  small: {paths: [apps], spec: small.yaml}\n"
    assert seen(tmp_path, {".gitops-accel.yaml": clusters}) == []
    assert seen(tmp_path, {}, "--spec", "big.yaml") == []


def test_unused_is_not_reported_where_something_outside_the_run_may_use_it(tmp_path):
    git(tmp_path, "init")
    files = {
        ".gitops-accel.yaml": "suppressions: [{rule: unknown-field, path: other, reason: old}]\n",
        "apps/a.yaml": f"# gitops-accel: ignore-file missing-field -- an overlay drops it\n{HEAD}",
        "other/b.yaml": pod(),
    }
    assert seen(tmp_path, files, "apps") == []
    assert seen(tmp_path, {}) == [("unused-suppression", 1)] * 2


def test_unused_is_not_reported_without_kustomize_or_behind_another_error(tmp_path, monkeypatch):
    comment = "# gitops-accel: ignore-file invalid-value -- as built\n"
    assert seen(tmp_path, f"{comment}{HEAD}one: 1\n") == [("unknown-field", 5)]
    monkeypatch.setenv("PATH", "")
    files = {"a.yaml": comment + HEAD, "kustomization.yaml": "resources: [a.yaml]\nnamePrefix: X_\n"}
    assert seen(tmp_path, files) == []


def test_unused_can_itself_be_suppressed(tmp_path):
    assert seen(tmp_path, f"# gitops-accel: ignore unknown-field, unused-suppression -- on 1.25\n{HEAD}") == []


def test_a_suppressed_error_does_not_hide_that_the_pod_fits_nowhere(tmp_path):
    files = {"a.yaml": pod(gpus=9) + "one: 1\n", "cluster.yaml": SPEC}
    assert seen(tmp_path, files, "--spec", "cluster.yaml") == [("unknown-field", 12)]
    write(tmp_path, {".off.yaml": "severity: {unknown-field: off}\n"})
    assert seen(tmp_path, {}, "--spec", "cluster.yaml", "--config", ".off.yaml") == [("request-exceeds-node", 11)]
    files = {"a.yaml": pod(gpus=9) + f"one: 1  {WHY}\n"}
    assert seen(tmp_path, files, "--spec", "cluster.yaml") == [("request-exceeds-node", 11)]


def test_a_spec_s_warning_can_be_suppressed_for_validate_and_generate(tmp_path):
    rule, spec = "nvidia-unsupported-kubernetes", SPEC.replace("1.34", "1.37")
    assert [name for name, _ in seen(tmp_path, spec)] == [rule]
    comment = f"# gitops-accel: ignore-file {rule} -- it works for us\n"
    assert seen(tmp_path, comment + SPEC) == [("unused-suppression", 1)]
    assert seen(tmp_path, comment + spec) == []
    result = run("generate", "a.yaml", "-o", "out", cwd=tmp_path)
    assert (result.code, result.out) == (0, "")
    assert result.err.startswith("1 finding suppressed\n")


@pytest.mark.parametrize("arguments", [["a.yaml"], ["b.yaml", "--spec", "a.yaml"]])
def test_an_error_that_stops_generate_cannot_be_suppressed(arguments, tmp_path):
    [found] = check(tmp_path, {"a.yaml": SPEC + "nope: 1\n", "b.yaml": pod()}, *arguments)["findings"]
    comment = f"# gitops-accel: ignore-file {found['rule']} -- please\n"
    [kept] = check(tmp_path, {"a.yaml": f"{SPEC}nope: 1\n{comment}"}, *arguments)["findings"]
    assert kept["details"] == [{"label": "suppression", "text": "does not apply to an error that stops generate"}]
    assert run("generate", "a.yaml", "-o", "out", cwd=tmp_path).code == 1


def test_a_policy_s_exception_can_be_kept_to_the_config(tmp_path):
    policy = "policy: {all: {allowedRegistries: [registry.example.com]}}\n"
    marked = pod(metadata="\n  annotations: {gitops-accel/ignore: policy-registry -- not mirrored}")
    assert seen(tmp_path, {".gitops-accel.yaml": policy, "a.yaml": marked}) == []
    files = {".gitops-accel.yaml": f"{policy}noInlineSuppression: [policy-*]\n"}
    assert seen(tmp_path, files) == [("invalid-suppression", 5), ("policy-registry", 9)]
