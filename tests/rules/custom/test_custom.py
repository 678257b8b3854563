import subprocess
import sys
from pathlib import Path

import pytest

from gitops_accel.pipeline import registry
from tests.support import findings, places, report, run, write

CRD_PATH = Path(__file__).with_name("widget-crd.yaml")
CRD = CRD_PATH.read_text()
OWN = """
    group: example.com
    kind: Widget
    scope: Namespaced
    versions:
      v1:
        properties:
          spec: {properties: {replicas: integer, source: source, pod: "builtin:core.v1.PodSpec"}}
    definitions:
      source: {properties: {branch: string}}
"""


def widget(spec, version="v1", more=""):
    return f"apiVersion: example.com/{version}\nkind: Widget\nmetadata: {{name: a}}\nspec: {{{spec}}}\n{more}"


def test_valid_objects_and_their_crd_are_clean_and_every_rule_runs(tmp_path):
    valid = "---\n".join(CRD_PATH.with_name("valid.yaml").read_text().split("---\n")[:2])
    result = report(tmp_path, {"crd.yaml": CRD, "a.yaml": valid}, "--kube-version", "1.34")
    assert (result["findings"], result["unchecked"]) == ([], [])


@pytest.mark.parametrize(
    ("spec", "rule", "column", "message"),
    [
        ("sise: 1", "unknown-field", 8, "unknown field sise in spec"),
        ("size: null", "missing-field", 8, "spec needs size"),
        ("size: '1'", "wrong-type", 14, "spec.size must be a whole number, not a string"),
        ("size: 0", "invalid-value", 14, "spec.size must be at least 1, not 0"),
        ("size: 11", "crd-rule", 14, "spec.size: size is above 10"),
        ("size: 1, x-ray: true, namespace: a", "crd-rule", 1, "spec: x-ray needs the lab"),
        ("size: 1, x-ray: true", "crd-rule", 1, "spec: a rule of its CRD reads __namespace__, which is not set"),
        ("size: 1, memory: 3G", "crd-rule", 25, "spec.memory: a rule of its CRD does not hold"),
        ("size: 1, timeout: 3h", "crd-rule", 26, "spec.timeout: a rule of its CRD does not hold"),
        ("size: 1, mode: fast", "invalid-value", 23, "spec.mode cannot be 'fast'"),
        ("size: 1, tags: [a, a]", "duplicate-value", 27, "value a is already used at line 4"),
        ("size: 1, replicas: -1", "invalid-value", 27, "spec.replicas must be from 0 to 2147483647, not -1"),
        ("size: 1, template: {kind: Pod}", "missing-field", 17, "spec.template needs apiVersion"),
        ("size: 1, formats: {ipv4: a}", "invalid-value", 33, "spec.formats.ipv4 does not have the format ipv4"),
    ],
)
def test_one_mistake_gives_one_finding(tmp_path, spec, rule, column, message):
    found = findings(tmp_path, widget(spec), "--crds", CRD_PATH)
    assert places(found) == [(rule, "error", 4, column)]
    assert found[0]["message"] == message


def test_a_misplaced_field_says_where_it_belongs_and_status_is_dropped(tmp_path):
    found = findings(tmp_path, widget("", more="size: 1\nstatus: {}\n"), "--crds", CRD_PATH)
    assert [item["hint"] for item in found] == ["size belongs under spec"]


def test_a_list_that_the_server_lets_through_for_a_formatted_string_is_a_warning(tmp_path):
    found = findings(tmp_path, widget("size: 1, formats: {uri: [a], unheard-of: [a]}"), "--crds", CRD_PATH)
    assert [(item["rule"], item["severity"]) for item in found] == [("wrong-type", "warning"), ("wrong-type", "error")]


def test_a_rule_gives_no_verdict_on_a_placeholder(tmp_path):
    for spec, rules in [("size: 1, x-ray: true", []), ("size: 11", ["crd-rule"])]:
        found = findings(tmp_path, widget(spec + ", namespace: '${LAB}'"), "--crds", CRD_PATH)
        assert [item["rule"] for item in found] == rules


def test_versions(tmp_path):
    text = f"{widget('', 'v1alpha1')}---\n{widget('', 'v1beta1')}"
    assert places(findings(tmp_path, text, "--crds", CRD_PATH)) == [
        ("api-version-not-served", "error", 1, 13),
        ("deprecated-api-version", "warning", 6, 13),
    ]


def test_an_object_need_fit_only_one_of_two_crds(tmp_path):
    files = {"east.yaml": CRD, "west.yaml": CRD.replace("paused:", "halted:")}
    for spec, rules in [("paused: true", []), ("halted: true", []), ("other: true", ["unknown-field"])]:
        assert [item["rule"] for item in findings(tmp_path, files | {"a.yaml": widget(f"size: 1, {spec}")})] == rules


def test_a_rule_that_cannot_run_is_unchecked(tmp_path):
    write(tmp_path, {"crds/widget.yaml": CRD.replace("self.size <= self.most", "novel(self)")})
    result = report(tmp_path, widget("size: 11"), "--crds", "crds")
    assert result["findings"] == []
    assert [item["reason"] for item in result["unchecked"]] == [
        "a CEL rule of Widget was not run (undeclared reference to 'novel'): novel(self)"
    ]


def test_a_kind_with_no_schema_is_unchecked(tmp_path):
    assert report(tmp_path, widget(""))["unchecked"] == [
        {"path": "input.yaml", "reason": "no schema for example.com/v1 Widget: give its CRD with --crds"}
    ]


def test_crds_flag_needs_a_crd(tmp_path):
    write(tmp_path, {"a.yaml": widget("")})
    result = run("validate", "a.yaml", "--crds", "a.yaml", cwd=tmp_path)
    assert result.code == 2
    assert "--crds a.yaml holds no apiextensions.k8s.io/v1 CustomResourceDefinition" in result.err


def test_our_own_schema_allows_for_newer_releases(tmp_path, monkeypatch):
    write(tmp_path, {"own": OWN})
    monkeypatch.setattr(registry, "kind_files", lambda: {"example.com_widget.yaml": str(tmp_path / "own")})
    found = findings(tmp_path, widget("replcas: 1, branch: a, novelty: 1, pod: {containers: 1}"))
    assert [(item["severity"], item["hint"]) for item in found][:3] == [
        ("error", "did you mean replicas?"),
        ("error", "branch belongs under spec.source"),
        ("warning", "remove it; if your release has this field, give its CRD with --crds"),
    ]
    assert found[3]["message"] == "spec.pod.containers must be a list, not a number"
    newer = report(tmp_path, widget("replcas: 1", "v2"))
    assert (newer["findings"], len(newer["unchecked"])) == ([], 1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("name: widgets.", "name: widget.", "metadata.name must be the plural, a dot and the group"),
        ("storage: true", "storage: false", "spec.versions must have one storage version, not 0"),
        ("paused: {type: boolean}", "paused: {}", "paused needs type"),
        ("paused: {type: boolean}", "paused: {type: array}", "paused needs items for an array"),
        ("default: Safe", "default: Slow", "mode.default cannot be 'Slow'"),
        ("'^[a-z]+$'", "'(?!a)'", "but must be a Go regular expression"),
    ],
)
def test_mistakes_in_a_crd(tmp_path, old, new, message):
    (found,) = findings(tmp_path, CRD.replace(old, new))
    assert found["severity"] == "error"
    assert found["message"].endswith(message)


def test_cel_is_imported_only_when_a_rule_must_run(tmp_path):
    def imports_cel(version):
        write(tmp_path, {"a.yaml": widget("size: 1", version)})
        command = [sys.executable, "-X", "importtime", "-m", "gitops_accel", "validate", "a.yaml", "--crds", CRD_PATH]
        return "cel_expr_python" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr

    assert (imports_cel("v1beta1"), imports_cel("v1")) == (False, True)
