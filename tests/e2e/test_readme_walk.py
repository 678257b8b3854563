"""The README's five minutes, typed into a shell in a scratch repository, against a real API server."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.e2e.programs import find_program, load_objects
from tests.support import FIXTURES, ROOT, run, write

SECTION = (ROOT / "README.md").read_text(encoding="utf-8").split("## Five minutes")[1].split("\n## ")[0]
SET_UP, POOL, TRANSCRIPT, FURTHER = re.findall(r"```\w+\n(.*?)```", SECTION, re.DOTALL)
GIT_SETTINGS = "[user]\nname = test\nemail = test@example.com\n[init]\ndefaultBranch = main\n"


@pytest.fixture
def cluster(control_plane, tmp_path):
    """A server with the nodes of the README's pool, as a node pool of that name."""
    plane = control_plane()
    pool = POOL + "    cpu: 16\n    memory: 64Gi\n    selector: {karpenter.sh/nodepool: notebooks}\n"
    write(tmp_path, {"spec.yaml": "gitopsAccel: v1\nname: lab\nkubernetes: '1.34'\ndelivery: {tool: helm}\n" + pool})
    [listing] = load_objects(run("plan", "--spec", "spec.yaml", "--format", "nodes", cwd=tmp_path).out)
    nodes = [plane.client.create(node) for node in listing["items"]]
    yield plane
    for node in nodes:
        plane.client.delete(node)


@pytest.fixture
def shell(cluster, tmp_path):
    write(tmp_path, {"home/.gitconfig": GIT_SETTINGS, "lab/README.md": "Our clusters.\n"})
    folders = (Path(sys.executable).parent, Path(find_program("kubectl")).parent, os.environ["PATH"])
    environment = {"PATH": os.pathsep.join(map(str, folders)), "HOME": tmp_path / "home"}
    environment["KUBECONFIG"] = cluster.kubeconfig

    def type_in(line):
        command = ["bash", "-e", "-o", "pipefail", "-c", line]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(command, cwd=tmp_path / "lab", env=environment, text=True, timeout=120, **streams)

    assert type_in("git init && git remote add origin https://git.example.com/infra/lab.git").returncode == 0
    return type_in


def test_a_new_user_gets_from_a_node_list_to_a_clean_commit(shell, tmp_path):
    for line in SET_UP.splitlines():
        result = shell(line)
        assert result.returncode == 0, result.stdout
    assert result.stdout.count("Passed") == 2

    mistake = FIXTURES / "manifests/bad/notebook.yaml"
    (tmp_path / "lab/apps").mkdir()
    shutil.copy(mistake, tmp_path / "lab/apps")
    codes = []
    for step in re.split(r"^\$ ", TRANSCRIPT, flags=re.MULTILINE)[1:]:
        line, *shown = step.splitlines()
        result = shell(line)
        codes.append(result.returncode)
        printed = iter(result.stdout.splitlines())
        assert [text for text in shown if text not in printed] == [], result.stdout
    assert codes == [1, 0, 0]
    assert shell("git status --porcelain").stdout == ""
    assert shell("git show HEAD:apps/notebook.yaml").stdout == mistake.read_text().replace("gpu: 1", "gpu.shared: 1")

    # Nothing has installed the tree, and verify says so.
    results = [shell(line) for line in FURTHER.splitlines()]
    assert [result.returncode for result in results] == [0, 0, 1, 0], [result.stdout for result in results]
    assert "time-slicing" in (tmp_path / "lab/plan.html").read_text(encoding="utf-8")
