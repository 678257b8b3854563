"""The rule set as a whole: each rule is documented, and its examples hold."""

import re

import pytest

from gitops_accel.pipeline.registry import rule_texts
from scripts.write_references import references
from tests.support import ROOT, findings

TEXTS = rule_texts()
SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for path in (ROOT / "gitops_accel").rglob("*")
    if path.suffix in (".py", ".yaml") and path.name != "rules.yaml"
)


def check(folder, text, example):
    flags = ("--kube-version", str(text["kubeVersion"])) if "kubeVersion" in text else ()
    files = {"input.yaml": example, **text.get("files", {})}
    return findings(folder, files, *flags, spec=text.get("spec"), nodes=text.get("nodes"))


@pytest.mark.parametrize("rule", [rule for rule, text in TEXTS.items() if "wrong" in text])
def test_wrong_example_draws_the_rule_and_the_mended_one_does_not(rule, tmp_path):
    text = TEXTS[rule]
    drawn = [item for item in check(tmp_path, text, text["wrong"]) if item["rule"] == rule]
    assert drawn
    assert all(item["message"] and item["hint"] for item in drawn)
    right = text["wrong"]
    for old, new in text["fix"].items():
        assert old in right
        right = right.replace(old, new)
    assert [item for item in check(tmp_path, text, right) if item["rule"] == rule or item["severity"] == "error"] == []


def test_each_rule_has_a_summary_a_reason_and_a_source():
    assert [rule for rule, text in TEXTS.items() if not all(map(text.get, ("summary", "why", "source")))] == []


def test_each_documented_rule_is_in_the_code():
    assert [rule for rule in TEXTS if rule not in SOURCE] == []


def test_each_rule_in_the_code_is_documented():
    used = re.findall(r'\b(?:error|warning|note|finding)\(\s*(?:[\w"]+,\s*)??"([a-z0-9]+(?:-[a-z0-9]+)+)"', SOURCE)
    assert len(used) > 30
    assert set(used) - set(TEXTS) == set()


@pytest.mark.parametrize("name", ["schemas/spec.schema.json", "docs/rules.md"])
def test_derived_file_is_current(name):
    assert (ROOT / name).read_text(encoding="utf-8") == references()[name], "run make fixtures"
