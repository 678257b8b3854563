"""The rule set as a whole: each rule is documented, and its examples hold as `explain` prints them."""

import ast
import json
import os
import re

import pytest

from gitops_accel.pipeline.rule_index import rule_texts
from gitops_accel.report.rules import explanation
from gitops_accel.source.data import load_yaml
from scripts.write_references import references
from tests.e2e.programs import find_program
from tests.support import ROOT, run, write

TEXTS = rule_texts()
PACKAGE = ROOT / "gitops_accel"
KEYS = {"summary", "why", "source", "wrong", "fix", "file", "files", "spec", "nodes", "kubeVersion", "command"}
# Their examples are a cluster's state: tests/live/test_examples.py puts them on an API server.
LIVE = load_yaml(str(PACKAGE / "live" / "rules.yaml"))
PROGRAMS = {"helm-render-failed": "helm", "kustomize-build": "kustomize"}


def findings_of(folder, example, text):
    write(folder, {**example.files, example.file: text})
    result = run(*example.arguments, "--format", "json", cwd=folder)
    assert result.code in (0, 1), result.err
    found = json.loads(result.out)["findings"]
    assert [item["message"] for item in found if item["rule"] == "internal-error"] == []
    return found


@pytest.mark.parametrize("rule", [rule for rule, text in TEXTS.items() if "wrong" in text and rule not in LIVE])
def test_wrong_example_draws_the_rule_and_the_mended_one_does_not(rule, tmp_path, monkeypatch):
    if rule in PROGRAMS:
        monkeypatch.setenv("PATH", os.path.dirname(find_program(PROGRAMS[rule])), prepend=os.pathsep)
    example = explanation(rule, TEXTS[rule]).example
    drawn = [item for item in findings_of(tmp_path, example, example.wrong) if item["rule"] == rule]
    assert drawn
    assert all(item["message"] and item["hint"] for item in drawn)
    mended = findings_of(tmp_path, example, example.right)
    assert [item for item in mended if item["rule"] == rule or item["severity"] == "error"] == []


def test_each_rule_has_a_summary_a_reason_and_a_source():
    assert [rule for rule, text in TEXTS.items() if not all(map(text.get, ("summary", "why", "source")))] == []
    assert {key for text in TEXTS.values() for key in text} - KEYS == set()


def test_the_index_has_every_entry():
    assert {rule for path in PACKAGE.rglob("rules.yaml") for rule in load_yaml(str(path))} == set(TEXTS)


def rule_position(node):
    """Where a function or a named tuple takes its `rule`."""
    if isinstance(node, ast.FunctionDef):
        names = [argument.arg for argument in node.args.args if argument.arg not in ("self", "cls")]
    else:
        names = [item.target.id for item in node.body if isinstance(item, ast.AnnAssign)]
    return names.index("rule") if "rule" in names else None


def spellings(node, assigned):
    """Patterns of the texts that an expression can be, as far as its module shows."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return [node.value]
    if isinstance(node, ast.IfExp):
        return spellings(node.body, assigned) + spellings(node.orelse, assigned)
    if isinstance(node, ast.JoinedStr):
        return ["".join(part.value if isinstance(part, ast.Constant) else ".+" for part in node.values)]
    if isinstance(node, ast.Name):
        return [text for value in assigned.get(node.id, ()) for text in spellings(value, {})]
    return []


@pytest.fixture(scope="module")
def modules():
    """The nodes of each."""
    return [list(ast.walk(ast.parse(path.read_text(encoding="utf-8")))) for path in PACKAGE.rglob("*.py")]


@pytest.fixture(scope="module")
def emitted(modules):
    """Whatever is passed as a `rule`, through any helper, and every `rule` in a data file."""
    positions, found = {}, set()
    for node in (node for nodes in modules for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)):
        positions.setdefault(node.name, set()).add(rule_position(node))
    for nodes in modules:
        # A method is looked for in its own module: elsewhere, the same name may mean another.
        methods = {node.name: {rule_position(node)} for node in nodes if isinstance(node, ast.FunctionDef)}
        assigned = {}
        for node in (node for node in nodes if isinstance(node, ast.Assign)):
            pairs = [(node.targets[0], node.value)]
            if all(isinstance(side, ast.Tuple) for side in pairs[0]):
                pairs = zip(node.targets[0].elts, node.value.elts, strict=False)
            for target, value in pairs:
                assigned.setdefault(getattr(target, "id", None), []).append(value)
        for call in (node for node in nodes if isinstance(node, ast.Call)):
            places = positions.get(getattr(call.func, "id", None)) or methods.get(getattr(call.func, "attr", None), ())
            given = [argument for index, argument in enumerate(call.args) if index in places]
            given += [keyword.value for keyword in call.keywords if keyword.arg == "rule"]
            found.update(text for argument in given for text in spellings(argument, assigned))
    for path in (path for path in PACKAGE.rglob("*.yaml") if path.name != "rules.yaml"):
        found.update(re.findall(r"\brule: ([a-z0-9-]+)", path.read_text(encoding="utf-8")))
    return {text for text in found if re.fullmatch(r"(?:[a-z0-9]+|\.\+)(?:-(?:[a-z0-9]+|\.\+))+", text)}


def test_each_rule_in_the_code_is_documented(emitted):
    assert len(emitted) > 0.9 * len(TEXTS)
    assert [text for text in emitted - set(TEXTS) if not any(re.fullmatch(text, rule) for rule in TEXTS)] == []


def test_each_documented_rule_is_in_the_code(emitted):
    """A rule with an example is shown to be there by that."""
    assert [rule for rule, text in TEXTS.items() if "wrong" not in text and rule not in emitted] == []


@pytest.mark.parametrize("name", ["schemas/spec.schema.json", "docs/rules.md"])
def test_derived_file_is_current(name):
    assert (ROOT / name).read_text(encoding="utf-8") == references()[name], "run make fixtures"
