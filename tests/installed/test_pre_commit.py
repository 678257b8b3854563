"""The published hooks, installed by the real pre-commit into a scratch repository."""

import shutil
import sys
from functools import partial
from pathlib import Path

import pytest

from tests.installed.commands import MIXED_SPEC, call, git

PRE_COMMIT = (sys.executable, "-m", "pre_commit")
GOOD_POD = """\
apiVersion: v1
kind: Pod
metadata: {name: train}
spec:
  containers:
    - name: main
      image: example.com/train:1
      resources:
        limits:
          c600.graphcore.ai/ipu: 1
"""
BAD_POD = GOOD_POD.replace("ipu: 1", "ipu: 0.5")
CONFIG = """\
repos:
  - repo: {repository}
    rev: {revision}
    hooks:
      - id: gitops-accel-validate
        args: [--spec, cluster.yaml]
      - id: gitops-accel-generate-check
        args: [cluster.yaml, -o, tree]
"""


@pytest.fixture
def scratch(tmp_path):
    git("init", "scratch", cwd=tmp_path)
    return tmp_path / "scratch"


def stage(scratch, name, text):
    (scratch / name).write_text(text)
    git("add", ".", cwd=scratch)


def test_try_repo_stops_a_bad_manifest_and_not_a_good_one(repository, offline, scratch, tmp_path):
    stage(scratch, "bad.yaml", BAD_POD)
    stage(scratch, "good.yaml", GOOD_POD.replace("train", "tune"))
    command = (*PRE_COMMIT, "try-repo", repository, "gitops-accel-validate")
    output = call(*command, cwd=scratch, expect=1, PRE_COMMIT_HOME=str(tmp_path / "cache"), **offline)
    assert "bad.yaml:10:" in output
    assert "good.yaml" not in output


def test_installed_hooks_guard_real_commits(repository, offline, scratch, tmp_path):
    options = offline | {"cwd": scratch, "PRE_COMMIT_HOME": str(tmp_path / "cache")}
    commit = partial(git, "commit", "-m", "Change", **options)
    shutil.copy(MIXED_SPEC, scratch / "cluster.yaml")
    call(Path(sys.executable).with_name("gitops-accel"), "generate", "cluster.yaml", "-o", "tree", cwd=scratch)
    revision = git("rev-parse", "HEAD", cwd=repository).strip()
    stage(scratch, ".pre-commit-config.yaml", CONFIG.format(repository=repository, revision=revision))
    call(*PRE_COMMIT, "install", **options)
    assert commit().count("Passed") == 2

    stage(scratch, "package.json", '{"name": "not-a-manifest"}\n')
    assert commit().count("Passed") == 2

    stage(scratch, "pod.yaml", BAD_POD)
    assert "hook id: gitops-accel-validate" in commit(expect=1)
    git("rm", "--force", "pod.yaml", cwd=scratch)

    git("rm", "tree/README.md", cwd=scratch)
    assert "hook id: gitops-accel-generate-check" in commit(expect=1)
