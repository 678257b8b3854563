import dataclasses
import doctest
import inspect
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gitops_accel import api
from tests.report.readers import read
from tests.support import FIXTURES, ROOT, run, write

PAGE = ROOT / "docs/api.md"


@pytest.fixture(autouse=True)
def in_a_copy_and_silent(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(shutil.copytree(FIXTURES / "manifests/rename", tmp_path / "lab"))
    yield
    assert capfd.readouterr() == ("", "")


def test_the_examples_in_the_docs():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, verbose=False)
    assert (failed, attempted > 10) == (0, True)


def test_the_docs_name_every_parameter_and_field():
    lines = PAGE.read_text(encoding="utf-8").splitlines()
    for name in set(api.__all__) - {"Error"}:
        value = getattr(api, name)
        [line] = [line for line in lines if line.startswith((f"{name}(", f"| `{name}` |"))]
        assert [key for key in inspect.signature(value).parameters if key not in line] == []


def test_validate_agrees_with_the_command():
    printed = json.loads(run("validate", "apps", "--spec", "after.yaml", "--format", "json").out)
    result = api.validate(Path("apps").parent.glob("apps"), spec=Path("after.yaml"))
    found = [dataclasses.asdict(item) for item in result.findings]
    for item in found:
        item["details"] = [{"label": label, "text": text} for label, text in item["details"]]
    assert found == [{key: item[key] for key in found[0]} for item in printed["findings"]]
    assert (result.ok, result.files, result.objects) == (False, 2, printed["summary"]["objects"])


def test_a_finding_says_whether_it_can_be_fixed():
    start = "apiVersion: v1\nkind: ConfigMap\n"
    write(".", {"a.yaml": start + "metadata: {name: A_}", "b.yaml": start + "metadata: {name: b}\ndata: {port: 80}"})
    found = api.validate(["a.yaml", "b.yaml"]).findings
    assert [(item.path, item.fixable) for item in found] == [("a.yaml", False), ("b.yaml", True)]


def test_plan_agrees_with_the_command():
    printed = json.loads(run("plan", "apps", "--spec", "after.yaml", "--format", "json").out)
    result = json.loads(json.dumps(dataclasses.asdict(api.plan("apps", spec="after.yaml"))))
    for key in ("pools", "workloads"):
        assert result[key] == [{name: item[name] for name in result[key][0]} for item in printed[key]]


def test_strict_the_config_and_a_changed_file_count():
    write(".", {"a.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, name: b}\n"})
    assert (api.validate("a.yaml").ok, api.validate("a.yaml", strict=True).ok) == (True, False)
    write(".", {".gitops-accel.yaml": "severity: {repeated-key: error}"})
    assert not api.validate("a.yaml").ok
    write(".", {"a.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"})
    assert api.validate("a.yaml").findings == ()


def test_generate_writes_only_where_it_is_told_and_keeps_edits():
    before = sorted(Path().rglob("*"))
    files = api.generate("before.yaml").files
    assert sorted(Path().rglob("*")) == before
    assert api.generate("before.yaml", "out").ok
    assert files == {path: Path("out", path).read_text(encoding="utf-8") for path in files}
    Path("out/README.md").write_text("mine")
    refused = api.generate("before.yaml", "out")
    assert (refused.ok, refused.findings[-1].path, refused.changes) == (False, "out/README.md", {})
    assert api.generate("before.yaml", "out", force=True).changes == {"README.md": "changed"}


def test_a_bad_spec_is_findings():
    write(".", {"bad.yaml": "gitopsAccel: v1\npools: 3\n"})
    for result in (api.generate("bad.yaml", "out"), api.plan(spec="bad.yaml"), api.validate("apps", spec="bad.yaml")):
        assert (result.ok, result.findings[-1].path) == (False, "bad.yaml")
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: api.validate([]), "paths is empty"),
        (lambda: api.validate(None), "None is not a path"),
        (lambda: api.validate(b"apps"), "b'apps' is not a path"),
        (lambda: api.validate("-"), "cannot read ./-"),
        (lambda: api.validate("apps", spec="before.yaml", nodes="n.yaml"), "give spec or nodes, not both"),
        (lambda: api.validate("apps", overlays="x.yaml"), "overlays need spec"),
        (lambda: api.validate("apps", kube_version=1.30), "kube_version 1.3 is not a string from"),
        (lambda: api.validate("apps", config="none.yaml"), "cannot read none.yaml"),
        (lambda: api.plan("apps"), "give spec or nodes"),
        (lambda: api.generate("before.yaml", check=True), "check needs output"),
        (lambda: api.generate("before.yaml", "after.yaml"), "cannot write after.yaml"),
    ],
)
def test_a_wrong_call_raises_the_one_error(call, message):
    with pytest.raises(api.Error, match=f"^{message}"):
        call()


def test_importing_the_package_imports_nothing_else():
    code = "import sys; before = set(sys.modules); import gitops_accel; print(*set(sys.modules) - before)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "gitops_accel\n"


def test_a_baseline_accepts_findings():
    before = api.validate("apps", spec="after.yaml")
    assert run("validate", "apps", "--spec=after.yaml", "--baseline=known.yaml", "--write-baseline").code == 0
    after = api.validate("apps", spec="after.yaml", baseline="known.yaml")
    assert (before.ok, after.ok, after.findings, after.baselined) == (False, True, (), len(before.findings))


def test_generate_honours_suppressions_as_the_command_does():
    write(".", {"spec.yaml": Path("before.yaml").read_text() + "# gitops-accel: ignore no-such-rule -- why\n"})
    printed = [place[0] for place, _ in read("text", run("generate", "spec.yaml", "-o", "out").out)]
    assert [item.rule for item in api.generate("spec.yaml").findings] == printed
    assert any("suppression" in rule for rule in printed)
