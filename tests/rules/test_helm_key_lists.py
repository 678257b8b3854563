"""The shipped key lists against the real charts, by other means than the script that drafted them."""

import re

import pytest

from gitops_accel.pipeline.registry import chart_files
from gitops_accel.rules.helm.key_lists import key_list
from tests.support import SHARED, findings, needs_shared

pytestmark = needs_shared
CHARTS = SHARED.parent / "ext" / "charts"
# The chart, its version, its values in the reference data, and its unpacked folder.
REAL = [
    ("gpu-operator", "v26.7.0", "gpu-operator/values.yaml", "gpu-operator"),
    ("node-feature-discovery", "0.19.0", "gpu-operator/node-feature-discovery-values.yaml", "node-feature-discovery"),
    ("nvidia-device-plugin", "0.20.0", "nvidia-device-plugin/values.yaml", "nvidia-device-plugin"),
    ("ipu-operator", "1.2.0", "graphcore-ipu-operator/1.2.0/values.yaml", "ipu-operator"),
    ("ipu-operator", "1.1.0", "graphcore-ipu-operator/1.1.0/values.yaml", "old/ipu-operator"),
    ("volcano", "1.15.0", "volcano/values.yaml", "volcano"),
    ("hami", "2.10.0", "hami/values.yaml", "hami"),
]
each_chart = pytest.mark.parametrize(("chart", "version", "values", "folder"), REAL)


@each_chart
def test_the_charts_own_values_are_clean(tmp_path, chart, version, values, folder):
    paths = [SHARED / "upstream" / values, *(CHARTS / folder).glob("values.yaml")]
    for text in {path.read_text() for path in paths}:
        # The planted key shows that the list was applied.
        found = findings(tmp_path, f"# chart: {chart} {version}\n{text}\nplantedKey: 1\n")
        assert [item["message"] for item in found if item["rule"].startswith("helm-value")] == [
            f"{chart} does not read plantedKey, so Helm ignores it"
        ]


def is_listed(listing, dotted):
    group = listing["keys"]
    for step in dotted.split("."):
        if isinstance(group, str):
            return group not in ("scalar", "switch")
        if step not in group:
            return "*" in group or dotted in listing["noEffect"]
        group = group[step]
    return True


@each_chart
def test_every_path_in_the_templates_is_listed(chart, version, values, folder):
    if not (CHARTS / folder).is_dir():
        pytest.skip("needs the unpacked chart")
    text = "".join(path.read_text() for path in (CHARTS / folder / "templates").rglob("*") if path.is_file())
    text = re.sub(r"(?s)\{\{-? ?/\*.*?\*/", "", text)  # Comments give examples.
    paths = set(re.findall(r"\.Values\.(\w+(?:\.\w+)*)", text))
    listing = key_list(chart, version, chart_files())
    assert len(paths) > 20
    assert sorted(path for path in paths if not is_listed(listing, path)) == []
