"""The tree's scripts, with the real kubectl and helm, against a real API server."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.e2e.programs import find_program
from tests.support import generate

KEY = "resource.customizations.health.argoproj.io_Application"
SPEC = """
gitopsAccel: v1
name: lab
kubernetes: "1.34"
delivery: {%s}
pools:
  gpu: {accelerator: nvidia, model: NVIDIA-L4, devices: 1, nodes: 1, tests: on-demand}
accelerators: {nvidia: {install: false}}
"""


def shell(plane, tree, script):
    path = [*(str(Path(find_program(name)).parent) for name in ("kubectl", "helm")), os.environ["PATH"]]
    env = {"PATH": os.pathsep.join(path), "KUBECONFIG": str(plane.kubeconfig), "HOME": str(tree.parent)}
    return subprocess.run(["sh", "-ec", script], cwd=tree, env=env, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("data", "added"),
    [
        ({}, [KEY]),
        ({"url": "x", "resource.customizations": "argoproj.io/ApplicationSet:\n  health.lua: mine\n"}, [KEY]),
        ({KEY: "mine"}, []),
        ({"resource.customizations": "argoproj.io/Application:\n  health.lua: mine\n"}, []),
        ({"resource.customizations": '"argoproj.io/*":\n  health.lua: mine\n'}, []),
    ],
)
def test_a_health_check_is_never_overwritten(control_plane, tmp_path, data, added):
    plane = control_plane()
    tree = generate(tmp_path, SPEC % 'tool: argocd, repoURL: "https://git.example.com/lab.git", path: lab')
    plane.ensure_namespace("hub")
    plane.kubectl("delete", "configmap", "argocd-cm", "-n", "hub")
    metadata = {"name": "argocd-cm", "namespace": "hub"}
    plane.client.create({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data})
    result = shell(plane, tree, "./argocd-health.sh hub")
    assert result.returncode == 0, result.stderr
    after = json.loads(plane.kubectl("get", "configmap", "argocd-cm", "-n", "hub", "-o", "json").stdout)["data"]
    assert data.items() <= after.items()
    assert [*after.keys() - data.keys()] == added


def test_on_demand_tests_run_afresh_and_only_by_hand(control_plane, tmp_path):
    plane, tree = control_plane(), generate(tmp_path, SPEC % "tool: helm")

    def runs():
        query = ("-l", "gitops-accel/test=on-demand", "-o", "jsonpath={.items[*].metadata.uid}")
        return plane.kubectl("get", "jobs", "-A", *query).stdout.split()

    assert shell(plane, tree, "./install.sh").returncode == 0
    seen = runs()
    block = next(part for part in (tree / "README.md").read_text().split("\n\n") if "-k on-demand-tests" in part)
    for _ in range(2):
        assert shell(plane, tree, block).returncode == 0
        seen += runs()
    assert len(seen) == len(set(seen)) == 2


def test_the_script_goes_on_once_the_users_release_is_deployed(control_plane, tmp_path):
    plane, tree = control_plane(), generate(tmp_path, SPEC % "tool: helm, dependsOn: [default/my.net]")
    assert "release my.net is not deployed" in shell(plane, tree, "./install.sh").stderr
    (tmp_path / "chart").mkdir()
    (tmp_path / "chart" / "Chart.yaml").write_text("{apiVersion: v2, name: net, version: 1.0.0}")
    result = shell(plane, tree, "helm install my.net ../chart; ./install.sh; helm uninstall my.net")
    assert result.returncode == 0, result.stderr
