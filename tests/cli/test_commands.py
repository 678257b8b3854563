import json

import pytest

from tests.support import FIXTURES, ROOT, run, write

SPECS = sorted((FIXTURES / "specs").glob("*.yaml"))


@pytest.mark.parametrize("spec", SPECS, ids=lambda path: path.stem)
def test_each_example_tree_is_current_and_clean(spec):
    tree = FIXTURES / "generated" / spec.stem
    checked = run("generate", spec, "-o", tree, "--check")
    assert checked.code == 0, f"run make fixtures\n{checked.out}"
    assert run("validate", tree, "--spec", spec).code == 0


def test_check_shows_a_diff_and_writes_nothing(tmp_path):
    spec = (FIXTURES / "specs/mixed.yaml").read_text()
    write(tmp_path, {"old.yaml": spec, "new.yaml": spec.replace("replicas: 4", "replicas: 6")})
    run("generate", "old.yaml", "-o", "out", cwd=tmp_path)
    result = run("generate", "new.yaml", "-o", "out", "--check", cwd=tmp_path)
    assert result.code == 1
    assert any(line.startswith("+") and line.endswith("replicas: 6") for line in result.out.splitlines())
    assert run("generate", "old.yaml", "-o", "out", "--check", cwd=tmp_path).code == 0


def test_a_finding_shows_its_line():
    result = run("validate", "fixtures/manifests/bad", "--spec", "fixtures/specs/mixed.yaml", cwd=ROOT)
    assert result.code == 1
    assert (
        "error[unknown-resource-name]: no pool advertises nvidia.com/gpu to this pod\n"
        "  --> fixtures/manifests/bad/notebook.yaml:22:15\n"
        "   22 |               nvidia.com/gpu: 1\n"
        "      |               ^^^^^^^^^^^^^^\n"
    ) in result.out
    assert "  help: request nvidia.com/gpu.shared\n" in result.out


def test_warnings_fail_only_under_strict(tmp_path):
    write(tmp_path, {"a.yaml": "apiVersion: v1\nkind: Namespace\nmetadata: {name: a, name: b}\n"})
    assert [run("validate", "a.yaml", *flags, cwd=tmp_path).code for flags in ((), ("--strict",))] == [0, 1]


def test_a_tab_is_named_as_the_cause(tmp_path):
    write(tmp_path, {"a.yaml": "limits:\n  memory: 512Mi\n\t  huawei.com/ascend-1980: '1'\n"})
    (found,) = json.loads(run("validate", ".", "--format", "json", cwd=tmp_path).out)["findings"]
    assert (found["path"], found["line"], found["hint"]) == ("a.yaml", 3, "indent with spaces")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["validate", "absent.yaml"], "cannot read absent.yaml"),
        (["generate", "absent.yaml", "-o", "out"], "cannot read absent.yaml"),
        (["validate", ".", "--kube-version", "1.5"], "from 1.18 to 1.37"),
        (["validate", ".", "--overlay", "a.yaml"], "--overlay needs --spec"),
        ([], "COMMAND"),
    ],
)
def test_a_wrong_call_exits_2(tmp_path, arguments, said):
    result = run(*arguments, cwd=tmp_path)
    assert (result.code, result.out) == (2, "")
    assert said in result.err
