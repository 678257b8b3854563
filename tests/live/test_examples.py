import pytest

from gitops_accel.pipeline.rule_index import rule_texts
from gitops_accel.report.rules import explanation
from tests.e2e.programs import load_objects
from tests.support import write

TEXTS = {rule: text for rule, text in rule_texts().items() if text.get("command", "").startswith("verify")}


@pytest.mark.parametrize("rule", TEXTS)
def test_wrong_state_draws_the_rule_and_the_mended_one_does_not(rule, cluster):
    example = explanation(rule, TEXTS[rule]).example
    write(cluster.folder, example.files)
    cluster.plane.ensure_namespace("gaudi-tests")

    def findings(state):
        cluster.undo()
        for item in load_objects(state):
            cluster.put(item)
        return cluster.verify()["findings"]

    assert rule in [item["rule"] for item in findings(example.wrong)]
    assert [item for item in findings(example.right) if item["rule"] == rule or item["severity"] == "error"] == []
