"""action.yml, and the CI jobs in the docs."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.e2e.programs import find_program
from tests.report.readers import log_commands, read, schema_errors
from tests.support import FIXTURES, ROOT, run, write

ACTION = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))
_, INSTALL, VALIDATE = ACTION["runs"]["steps"]
WORKFLOW, GITLAB_JOB = re.findall(r"(?s)```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(encoding="utf-8"))
WARNING = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, name: b}\n"


def vendored_errors(name, document):
    return schema_errors("check-jsonschema", f"check_jsonschema/builtin_schemas/vendor/{name}.json", document)


@pytest.fixture
def checkout(tmp_path):
    folder = shutil.copytree(FIXTURES / "manifests/rename", tmp_path / "checkout")
    (folder / "after.yaml").rename(folder / "cluster.yaml")
    (folder / ".git").mkdir()
    return folder


def run_action(checkout, given):
    """The step that validates, as the runner starts it, with this environment in place of a fresh one."""
    temporary = checkout.parent
    (temporary / "gitops-accel").unlink(missing_ok=True)
    (temporary / "gitops-accel").symlink_to(Path(sys.executable).parents[1])
    inputs = {name: entry.get("default", "") for name, entry in ACTION["inputs"].items()} | given

    def evaluated(expression):
        return inputs[re.fullmatch(r"\$\{\{ inputs\.([\w-]+) }}", expression)[1]]

    variables = {name: evaluated(value) for name, value in VALIDATE["env"].items()}
    variables |= {"RUNNER_TEMP": str(temporary), "GITHUB_STEP_SUMMARY": str(temporary / "summary")}
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", VALIDATE["run"]]
    folder = checkout / evaluated(VALIDATE["working-directory"])
    return subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, text=True)


def test_the_action_fits_its_schema_and_uses_each_input_as_data():
    assert vendored_errors("github-actions", ACTION) == []
    assert set(re.findall(r"inputs\.([\w-]+)", json.dumps(VALIDATE))) == set(ACTION["inputs"])
    assert "${{" not in INSTALL["run"] + VALIDATE["run"]


def test_the_scripts_pass_shellcheck():
    command = [find_program("shellcheck"), "--shell=bash", "-"]
    result = subprocess.run(command, input=INSTALL["run"] + VALIDATE["run"], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")


def test_the_workflow_in_the_docs_passes_actionlint(checkout):
    def lint(workflow):
        write(checkout, {".github/workflows/manifests.yml": workflow.replace("OWNER/gitops-accel@COMMIT", "./action")})
        return subprocess.run([find_program("actionlint")], cwd=checkout, capture_output=True, text=True)

    (checkout / "action").mkdir()
    shutil.copy(ROOT / "action.yml", checkout / "action")
    result = lint(WORKFLOW)
    assert (result.returncode, result.stdout) == (0, "")
    assert (
        'input "speck" is not defined in action "gitops-accel validate"'
        in lint(WORKFLOW.replace("spec:", "speck:")).stdout
    )


def test_the_workflow_in_the_docs_annotates_summarises_and_writes_sarif(checkout):
    result = run_action(checkout, yaml.safe_load(WORKFLOW)["jobs"]["validate"]["steps"][1]["with"])
    assert (result.returncode, result.stderr) == (1, "")
    texts = {
        "github": result.stdout,
        "sarif": (checkout / "findings.sarif").read_text(),
        "markdown": (checkout.parent / "summary").read_text(),
    }
    for name, text in texts.items():
        assert read(name, text)[0][0] == ("unknown-resource-name", "error", "apps/notebooks.yaml", 19)


def test_inputs_are_never_run_or_split(checkout):
    names = ["a b $(touch ran) `touch ran`;*.yaml", "--help.yaml"]
    write(checkout / "sub", {name: WARNING.replace("name: b", f"name: n{number}") for number, name in enumerate(names)})
    given = {"paths": f"{names[0]}\r\n\n  {names[1]}\n", "working-directory": "sub", "summary": "false"}
    result = run_action(
        checkout, given | {"strict": "true", "kube-version": "1.30", "arguments": "--report\njson=r $x"}
    )
    assert (result.returncode, result.stderr) == (1, "")
    assert {place[2] for place, _ in read("github", result.stdout)} == {f"sub/{name}" for name in names}
    assert sorted(os.listdir(checkout / "sub")) == sorted([*names, "r $x"])
    assert not (checkout.parent / "summary").exists()


def test_with_no_inputs_the_working_directory_is_checked(checkout):
    write(checkout, {"sub/a.yaml": WARNING})
    result = run_action(checkout, {"working-directory": "sub"})
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "1 object in 1 file: 1 warning")


def test_a_mistyped_switch_fails_the_step(checkout):
    result = run_action(checkout, {"strict": "yes"})
    assert (result.returncode, log_commands(result.stdout)) == (
        2,
        [("error", {}, "the input strict must be true or false")],
    )


def test_the_gitlab_job_fits_its_schema_and_writes_its_reports(checkout):
    document = yaml.safe_load(GITLAB_JOB)
    assert vendored_errors("gitlab-ci", document) == []
    [job] = document.values()
    assert run(*shlex.split(job["script"][-1])[1:], cwd=checkout).code == 1
    for name, kind in (("gitlab", "codequality"), ("junit", "junit")):
        assert (
            read(name, (checkout / job["artifacts"]["reports"][kind]).read_text())[0][0][0] == "unknown-resource-name"
        )
    job["artifacts"]["reports"]["quality"] = "x"
    assert vendored_errors("gitlab-ci", document) != []
