"""The generated scripts, run with real helm and kubectl against a real API server."""

import functools
import http.server
import os
import threading

import pytest

from gitops_accel.delivery import folder
from gitops_accel.source.writer import dump
from tests.delivery.sample import tree_for
from tests.e2e.control_plane import ControlPlane
from tests.e2e.programs import find_program, kustomize_build, run
from tests.support import write


def crd(kind, short_names=()):
    plural = {"Widget": "widgets", "Policy": "policies"}[kind]
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    spec = {
        "group": "example.com",
        "scope": "Namespaced",
        "names": {"kind": kind, "plural": plural, "shortNames": list(short_names)},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
    }
    header = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
    return dump(header | {"metadata": {"name": f"{plural}.example.com"}, "spec": spec})


@pytest.fixture
def chart_server(tmp_path):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def succeed(*command):
    result = run(*command)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("tool", ["flux", "argocd", "helm"])
def test_kustomize_builds_every_folder(tmp_path, tool):
    folder.write(str(tmp_path), tree_for(tool).files, False)
    built = [kustomize_build(path.parent) for path in tmp_path.rglob("kustomization.yaml")]
    assert len(built) >= 3 and all(built)


def test_install_upgrade_and_remove(tmp_path, monkeypatch, chart_server):
    programs = [os.path.dirname(find_program(name)) for name in ("helm", "kubectl")]
    monkeypatch.setenv("PATH", os.pathsep.join([*programs, os.environ["PATH"]]))
    for name in ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    out = tmp_path / "the tree"

    def install(size):
        chart = {
            "Chart.yaml": "{apiVersion: v2, name: widget, version: 1.0.0}",
            "crds/widget.yaml": crd("Widget", [f"w{size}"]),
            "templates/policy.yaml": crd("Policy"),
            "templates/settings.yaml": """
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: settings}
                data: {image: retired, size: "{{ .Values.size }}"}
            """,
        }
        write(tmp_path / "widget", chart)
        succeed("helm", "package", tmp_path / "widget", "--destination", tmp_path / "served")
        succeed("helm", "repo", "index", tmp_path / "served")
        folder.write(str(out), tree_for("helm", {"size": size}, chart_server).files, False)
        succeed(out / "install.sh")
        settings = plane.client.get("v1", "ConfigMap", "settings", "widgets")
        assert settings["data"] == {"image": "it's patched", "size": str(size)}
        names = plane.client.get("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.example.com")
        assert names["spec"]["names"]["shortNames"] == [f"w{size}"]
        return succeed("kubectl", "get", "jobs,widgets", "-n", "widgets", "-o", "name").split()

    with ControlPlane() as plane:
        monkeypatch.setenv("KUBECONFIG", str(plane.kubeconfig))
        first, second = install(1), install(2)
        assert len(first) == len(second) == 2 and set(first).isdisjoint(second)

        plane.client.create({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n1"}})
        succeed(out / "nodes/big.sh")
        node = plane.client.get("v1", "Node", "n1")
        assert node["metadata"]["labels"] == {"pool": "big", "node-role.kubernetes.io/worker": ""}
        assert node["spec"]["taints"] == [{"key": "a", "value": "b", "effect": "NoSchedule"}]

        removal = (out / "README.md").read_text().partition("## Remove")[2]
        monkeypatch.chdir(out)
        succeed("sh", "-ec", "\n".join(line for line in removal.splitlines() if line.startswith("    ")))
        assert plane.client.get("v1", "ConfigMap", "settings", "widgets") is None
        assert len(succeed("kubectl", "get", "crds", "-o", "name").split()) == 2
