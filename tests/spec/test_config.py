"""Finding and reading .gitops-accel.yaml."""

import json

import pytest

from tests.support import findings, places, run, write

CONFIG = "workloads:\n  example.com/Trainer:\n    - {each: 'spec.workers[]', template: pod, replicas: [count]}\n"
TRAINER = """
    apiVersion: example.com/v1
    kind: Trainer
    metadata: {name: a}
    spec:
      workers:
        - pod: {spec: {containers: [{name: a, image: a, resources: {limits: {nvidia.com/gpus: 1}}}]}}
"""


def rules(folder, *flags):
    result = run("validate", "input.yaml", "--format", "json", *flags, cwd=folder)
    return [item["rule"] for item in json.loads(result.out)["findings"]]


@pytest.mark.parametrize(
    ("config", "git", "is_used"),
    [("repo/apps", "other", True), ("repo", "repo", True), (".", "repo", False), ("repo", "other", False)],
)
def test_the_config_is_found_up_to_the_git_root(config, git, is_used, tmp_path):
    write(tmp_path, {f"{config}/.gitops-accel.yaml": CONFIG, f"{git}/.git": "", "repo/apps/input.yaml": TRAINER})
    assert rules(tmp_path / "repo/apps") == (["unknown-resource-name"] if is_used else [])


def test_the_flag_wins_and_its_file_must_exist(tmp_path):
    write(tmp_path, {".gitops-accel.yaml": "[", "other.yaml": CONFIG, "input.yaml": TRAINER})
    assert rules(tmp_path, "--config", "other.yaml") == ["unknown-resource-name"]
    result = run("validate", "input.yaml", "--config", "absent.yaml", cwd=tmp_path)
    assert (result.code, result.err) == (2, "gitops-accel: cannot read absent.yaml: No such file or directory\n")


@pytest.mark.parametrize(
    ("old", "new", "line", "column", "message"),
    [
        ("workloads", "workload", 1, 1, "unknown key workload"),
        ("com/", "com/v1/", 2, 3, "example.com/v1/Trainer is not a valid key in workloads"),
        ("template: pod, ", "", 3, 7, "workloads.example.com/Trainer[0] needs exactly one of template and spec"),
        ("[count]", "count", 3, 57, "workloads.example.com/Trainer[0].replicas cannot be count"),
        (CONFIG, "text", 1, 1, "the document must be a map, not a string"),
    ],
)
def test_a_bad_config_is_one_error_at_its_place(old, new, line, column, message, tmp_path):
    found = findings(tmp_path, {"input.yaml": TRAINER, ".gitops-accel.yaml": CONFIG.replace(old, new)})
    assert places(found) == [("invalid-config", "error", line, column)]
    assert (found[0]["path"], found[0]["message"]) == (".gitops-accel.yaml", message)
