import json

import pytest

from tests.support import FIXTURES, generate, run

SPEC = (FIXTURES / "specs" / "amd.yaml").read_text()


def test_a_second_run_changes_nothing(tmp_path):
    record = generate(tmp_path, SPEC) / "gitops-accel.record"
    assert json.loads(record.read_text())["format"] == 1
    assert run("generate", "cluster.yaml", "-o", "out", "--check", cwd=tmp_path).code == 0


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("<<<<<<< HEAD", "is corrupt: it is not JSON"),
        ("[]", "is corrupt: it has no format number"),
        ('{"format": 1, "systems": {"amd": 3}}', "is corrupt: systems is not a map of maps"),
        ('{"format": 2}', "was written by a newer gitops-accel"),
    ],
)
def test_an_unusable_record_is_named(tmp_path, text, said):
    (generate(tmp_path, SPEC) / "gitops-accel.record").write_text(text)
    result = run("generate", "cluster.yaml", "-o", "out", "--check", cwd=tmp_path)
    assert result.code == 2
    assert f"out/gitops-accel.record {said}" in result.err
