"""Starter specs, what Git says, and the files beside a spec."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import jsonschema_rs
import pytest

from gitops_accel.pipeline.registry import ACCELERATORS
from gitops_accel.pipeline.starting import companions
from gitops_accel.pipeline.starting.checkout import clone_url
from gitops_accel.source.insertion import with_entries
from tests.e2e.programs import find_program
from tests.start.starting import files_in, git
from tests.support import ROOT, load, run, write

ALL = ["--with", "pre-commit", "--with", "github", "--with", "gitlab"]
HOOKS = ".pre-commit-config.yaml"


@pytest.fixture
def repository(tmp_path):
    git(tmp_path, "init", "-b", "trunk", "fleet")
    git(tmp_path / "fleet", "remote", "add", "origin", "https://me:s3cret@git.example.com/infra/fleet.git")
    return tmp_path / "fleet"


def errors(result):
    return re.findall(r"^error\[(.*?)\]", result.out, re.MULTILINE)


@pytest.mark.parametrize("name", ACCELERATORS)
def test_a_starter_compiles_or_names_its_one_setting(tmp_path, name):
    result = run("init", name, cwd=tmp_path)
    needs = ["graphcore-plugin-image-missing"] if name == "graphcore-c600" else []
    assert (result.code, errors(result)) == (len(needs), needs)


def test_all_together_compile_with_every_option_on(repository):
    assert errors(run("init", *ACCELERATORS, cwd=repository)) == ["graphcore-plugin-image-missing"]
    spec = repository / "cluster.yaml"
    spec.write_text(re.sub(r"(?m)^( *)# ( *[a-z][\w-]*:( .*)?)$", r"\1\2", spec.read_text().partition("\n")[2]))
    written = load(spec)[0]
    assert written["pools"]["gpu"]["timeSlicing"] == {"replicas": 4} and len(written["accelerators"]) == 8
    result = run("generate", "cluster.yaml", "-o", "clusters/fleet", cwd=repository)
    assert result.code == 0, result.out


def test_the_schema_line_leads_to_a_schema_that_judges_the_spec(tmp_path):
    run("init", "nvidia", "-o", "specs/lab.yaml", cwd=tmp_path)
    spec = tmp_path / "specs/lab.yaml"
    path = spec.parent / spec.read_text().splitlines()[0].removeprefix("# yaml-language-server: $schema=")
    schema, written = json.loads(path.read_text()), load(spec)[0]
    assert jsonschema_rs.is_valid(schema, written) and not jsonschema_rs.is_valid(schema, written | {"pols": {}})
    assert json.loads(run("validate", ".", "--format", "json", cwd=tmp_path).out)["summary"]["files"] == 1
    path.write_text("{}")
    run("init", "amd", "-o", "specs/other.yaml", cwd=tmp_path)
    assert path.read_text() == "{}"
    assert run("init", "--refresh-schema", "-o", "specs/lab.yaml", cwd=tmp_path).code == 0
    assert json.loads(path.read_text()) == schema


def test_git_gives_the_name_and_the_delivery(repository):
    write(repository, {"apps/app.yaml": "kind: Application\n", "clusters/fleet/mine.txt": ""})
    result = run("init", "gaudi", cwd=repository / "apps")
    spec = load(repository / "apps/cluster.yaml")[0]
    url = "https://git.example.com/infra/fleet.git"
    assert spec["name"] == "fleet"
    assert spec["delivery"] == {"tool": "argocd", "repoURL": url, "revision": "trunk", "path": "accelerators/fleet"}
    assert "  gitops-accel generate cluster.yaml -o ../accelerators/fleet\n" in result.out


def test_a_controller_without_a_remote_names_the_url(tmp_path):
    result = run("init", "gaudi", "--tool", "flux", cwd=tmp_path)
    assert (result.code, errors(result)) == (1, ["invalid-spec"]) and "repoURL" in result.out


@pytest.mark.parametrize(
    ("remote", "url"),
    [
        ("https://token@example.com/a/b.git", "https://example.com/a/b.git"),
        ("https://me:p@ss/word@example.com:8443/b?private_token=x", "https://example.com:8443/b"),
        ("git@example.com:a/b.git", "ssh://git@example.com/a/b.git"),
        ("ssh://git:secret@example.com:2222/b", "ssh://git@example.com:2222/b"),
        ("/srv/git/b.git", None),
        ("file:///srv/b", None),
        ("https://example.com/${{ secrets.X }}", None),
    ],
)
def test_clone_url(remote, url):
    assert clone_url(remote) == url


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "  graphcore-ipu-pod  Graphcore IPU-POD"),
        (["nvida"], "did you mean nvidia?"),
        (["nvidia", "--name", "My Lab"], "--name must hold only"),
        (["nvidia", "--platform", "ocp"], "no platform called 'ocp'"),
        (["nvidia", "--repo-url", "fleet"], "--repo-url must be like"),
        (["nvidia", "--as-plugin", "a/b"], "--as-plugin needs --from-release"),
        (["nvidia", "-o", "-"], "-o must name a file"),
        (["--with", "config"], "there is no cluster.yaml"),
        (["--with", "config", "--tool", "helm"], "--tool is for a new spec"),
    ],
)
def test_a_wrong_call_writes_nothing(tmp_path, words, said):
    result = run("init", *words, cwd=tmp_path)
    assert (result.code, files_in(tmp_path)) == (2, {}) and said in result.err


@pytest.mark.parametrize("obstacle", [{".github": "a file"}, {".gitlab-ci.yml": "a: ["}, {HOOKS: "repos: text"}])
def test_all_or_nothing_is_written(repository, obstacle):
    write(repository, {HOOKS: "repos: []\n"} | obstacle)
    before = files_in(repository)
    result = run("init", "gaudi", *ALL, cwd=repository)
    assert (result.code, files_in(repository)) == (2, before) and "nothing was written" in result.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_other_bytes_are_kept_and_a_second_run_changes_nothing(repository, encoding):
    head, tail = (
        "# caf\xe9\r\nrepos:\r\n-   repo: meta  # mine\r\n    hooks: [{id: identity}]\r\n",
        "\r\n# end\r\nci: {}",
    )
    (repository / HOOKS).write_bytes((head + tail).encode(encoding))
    assert run("init", "gaudi", *ALL, cwd=repository).code == 0
    after, data = files_in(repository), (repository / HOOKS).read_bytes()
    assert data.startswith(f"{head}- repo: local\r\n".encode(encoding))
    assert data.decode(encoding).endswith(f"always_run: true\r\n{tail}")
    for words in (["gaudi", *ALL], ALL):
        assert (run("init", *words, cwd=repository).code, files_in(repository)) == (0, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "k:\n  - new\n"),
        ("a: 1", "a: 1\nk:\n  - new\n"),
        ("k:\na: 1\n", "k:\n  - new\na: 1\n"),
        ("k: []  # none\n", "k:  # none\n  - new\n"),
        ("k: [a, b]\n", 'k: [a, b, "new"]\n'),
        ("k:\n    - a", "k:\n    - a\n    - new\n"),
        ("k:\n- a: |\n    x\n# c\nb: 1\n", "k:\n- a: |\n    x\n- new\n# c\nb: 1\n"),
        ("x: &x a\nk:\n  # c\n  - *x\n...\n", "x: &x a\nk:\n  # c\n  - *x\n  - new\n...\n"),
        ("k:\n  - a:\nb: 1\n", "k:\n  - a:\n  - new\nb: 1\n"),
        ("x: &x [a]\nk: *x\n", None),
        ("- a\n", None),
    ],
)
def test_insertion(before, after):
    assert with_entries(before, "k", "- new\n") == after


def test_a_second_cluster_joins_the_config(repository):
    for name in ("lab", "prod"):
        assert run("init", "gaudi", "-o", f"specs/{name}.yaml", "--with", "config", cwd=repository).code == 0
    assert load(repository / ".gitops-accel.yaml")[0]["clusters"] == {
        "lab": {"paths": ["."], "spec": "specs/lab.yaml", "output": "clusters/lab"},
        "prod": {"paths": ["specs/prod.yaml"], "spec": "specs/prod.yaml", "output": "clusters/prod"},
    }
    assert [run(command, cwd=repository).code for command in ("generate", "validate")] == [0, 0]


@pytest.mark.parametrize("source", [None, f"git+https://git.example.com/gitops-accel.git@{'a' * 40}"])
def test_the_ci_jobs_are_valid_and_their_commands_pass(repository, monkeypatch, source):
    monkeypatch.setattr(companions, "installed_from", lambda: source)
    write(repository, {".gitlab-ci.yml": "stages: [.pre, lint]\n"})
    assert ("GITOPS_ACCEL_SOURCE" in run("init", "gaudi", *ALL, cwd=repository).out) == (source is None)
    linted = subprocess.run([find_program("actionlint")], cwd=repository, capture_output=True, text=True)
    assert (linted.returncode, linted.stdout) == (0, "")
    job = load(repository / ".gitlab-ci.yml")[0]["gitops-accel"]
    assert (job["stage"], job.get("variables", {}).get("GITOPS_ACCEL_SOURCE")) == ("lint", source)
    steps = load(repository / ".github/workflows/gitops-accel.yaml")[0]["jobs"]["check"]["steps"]
    for line in ("gitops-accel generate", *job["script"], *(step["run"] for step in steps[-2:])):
        assert run(*line.split()[1:], cwd=repository).code == 0, line
    assert (repository / job["artifacts"]["reports"]["codequality"]).exists()


def test_real_pre_commit_runs_the_hooks(repository, tmp_path):
    run("init", "gaudi", "--with", "pre-commit", cwd=repository)
    local = load(repository / HOOKS)[0]["repos"][0]["hooks"]
    published = load(ROOT / ".pre-commit-hooks.yaml")[0]
    assert local == [
        {key: hook[key] for key in hook if key != "description"} | {"language": "system"} for hook in published
    ]
    run("generate", cwd=repository)
    container = {"name": "a", "image": "a:1", "resources": {"limits": {"habana.ai/gaudi": 9}}}
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": {"containers": [container]}}
    write(repository, {"pod.json": json.dumps(pod)})
    git(repository, "add", ".")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "PRE_COMMIT_HOME": str(tmp_path / "cache")}
    done = subprocess.run(["pre-commit", "run"], cwd=repository, env=environment, capture_output=True, text=True)
    assert re.findall(r"(?m)^gitops-accel .*\.(\w+)$", done.stdout) == ["Failed", "Passed"]
    assert re.findall(r"--> ([^:]+):", done.stdout) == ["pod.json"]
