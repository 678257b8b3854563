"""Real reports against schemas/*-report.schema.json. tests/live holds those of `verify` to theirs."""

import pytest

from tests.report.schemas import conforming
from tests.support import FIXTURES, run, write


@pytest.mark.parametrize(
    ("folder", "command", "filled"),
    [
        ("manifests/rename", "validate apps --spec after.yaml", "findings"),
        ("plan", "plan apps --nodes nodes.yaml", "pools workloads totals"),
        ("manifests/rename", "plan apps --spec after.yaml", "pools workloads totals"),
        ("manifests/rename", "diff before.yaml after.yaml apps", "pools resources stranded steps"),
        ("manifests/rename", "diff after.yaml before.yaml apps", "startFitting"),
        ("day-two/remove", "diff before.yaml after.yaml", "removal"),
        ("day-two/upgrade", "diff cluster.yaml cluster.yaml --upgrade --tree .", "versions"),
    ],
)
def test_a_report_fits_its_schema(folder, command, filled):
    result = run(*command.split(), "--format", "json", cwd=FIXTURES / folder)
    report = conforming(command.split()[0], result.out)
    assert [key for key in filled.split() if not report[key]] == []


def test_so_does_one_that_checked_nothing(tmp_path):
    write(tmp_path, {"a.yaml": "a: 1\n"})
    report = conforming("validate", run("validate", "--format", "json", cwd=tmp_path).out)
    assert (len(report["unchecked"]), len(report["notices"])) == (1, 1)
