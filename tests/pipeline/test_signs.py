"""A folder's checks load only where the inputs mention one of its `signs`, which must hide no finding."""

import pytest

from gitops_accel.pipeline import registry
from tests.support import findings, places

VOLCANO_JOB_UNDER_BATCH = """
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      tasks:
        - replicas: 2
          template:
            spec:
              containers: [{name: main, image: "example.com/train:1"}]
"""


def test_a_volcano_job_under_batch_is_found_without_the_word_volcano(tmp_path):
    assert ("volcano-api-version", "error", 1, 13) in places(findings(tmp_path, VOLCANO_JOB_UNDER_BATCH))


@pytest.mark.parametrize(("addon", "table"), [("nfd", "charts"), ("cert-manager", "neededBy")])
def test_each_chart_that_an_addon_checks_holds_a_sign(addon, table):
    facts = registry.facts(addon)
    assert [chart for chart in facts[table] if not any(sign in chart for sign in facts["signs"])] == []


@pytest.mark.parametrize("system", [*registry.ACCELERATORS, *registry.ADDONS])
def test_signs_are_in_lower_case(system):
    assert [sign for sign in registry.facts(system).get("signs", ()) if sign != sign.lower()] == []


def test_the_kind_that_a_typed_list_implies_is_a_sign(tmp_path):
    listing = """
        apiVersion: source.toolkit.fluxcd.io/v1
        kind: HelmRepositoryList
        items:
          - metadata: {name: charts, namespace: flux-system}
            spec: {url: "oci://registry.example.com/charts", interval: 1h}
    """
    assert [item["rule"] for item in findings(tmp_path, listing)] == ["flux-repository-type"]
