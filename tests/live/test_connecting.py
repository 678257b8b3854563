"""Kubeconfigs, and clusters that cannot be used. Every address is one that the test itself has bound."""

import json
import os
import socket
import sys

import pytest

from tests.live.stage import user
from tests.support import run, write

SPEC = "{gitopsAccel: v1, name: lab, delivery: {tool: helm}, pools: {general: {nodes: {min: 0, max: 1}}}}"
TOKEN = "very-private"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write(tmp_path, {"cluster.yaml": SPEC})
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def server(stage):
    return {"server": f"https://127.0.0.1:{stage.plane.port}", "certificate-authority": str(stage.plane.certificate)}


@pytest.fixture
def closed():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield {"server": f"https://127.0.0.1:{bound.getsockname()[1]}"}


def kubeconfig(cluster, credentials=None, name="lab"):
    content = {
        "clusters": [{"name": name, "cluster": cluster}],
        "users": [{"name": name, "user": credentials or {"token": TOKEN}}],
        "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
        "current-context": name,
    }
    write(".", {name: json.dumps(content)})
    return name


def refusal(*flags):
    result = run("verify", "cluster.yaml", *flags)
    assert (result.code, result.out) == (2, "")
    assert TOKEN not in result.err
    return result.err.removeprefix("gitops-accel: ").rstrip()


def plugin(code):
    return {"exec": {"apiVersion": "client.authentication.k8s.io/v1", "command": sys.executable, "args": ["-Sc", code]}}


def test_no_address_is_guessed(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("it tried to connect"))
    assert refusal("--kubeconfig", "absent") == "no kubeconfig at absent; name one with --kubeconfig or KUBECONFIG"
    assert refusal().startswith(f"no kubeconfig at {os.environ['KUBECONFIG']};")
    assert "leads to no cluster with a server" in refusal("--kubeconfig", kubeconfig({}))
    monkeypatch.delenv("KUBECONFIG")
    assert refusal().startswith("no kubeconfig at ~/.kube/config;")


def test_a_faulty_kubeconfig_is_never_quoted(closed):
    write(".", {"broken": f"users:\n- user: {{token: {TOKEN}\n", "empty": "", "list": "[]"})
    assert refusal("--kubeconfig", "broken") == "the kubeconfig broken:3 is not valid YAML"
    assert refusal("--kubeconfig", "empty") == "the kubeconfig empty has no context"
    assert refusal("--kubeconfig", "list") == "list is not a kubeconfig"
    assert refusal("--kubeconfig", kubeconfig(closed), "--context", "lap").endswith("lap; did you mean lab?")
    assert "is malformed" in refusal("--kubeconfig", kubeconfig(closed, {"token": TOKEN, "client-key-data": "a"}))
    assert "File does not exist" in refusal("--kubeconfig", kubeconfig(closed | {"certificate-authority": "ca.crt"}))


def test_a_cluster_that_does_not_answer(closed):
    assert refusal("--kubeconfig", kubeconfig(closed)) == (
        f"cannot reach {closed['server']} (context lab): connection refused; "
        "check that the cluster is up, and any VPN or tunnel"
    )
    with socket.create_server(("127.0.0.1", 0)) as silent:
        name = kubeconfig({"server": f"https://127.0.0.1:{silent.getsockname()[1]}"})
        assert "no answer in 0.1 s" in refusal("--kubeconfig", name, "--request-timeout", "0.1")


def test_a_cluster_that_is_not_trusted_or_does_not_trust(stage, server):
    assert "TLS certificate is not trusted" in refusal("--kubeconfig", kubeconfig({"server": server["server"]}))
    assert "wrong or expired; log in again" in refusal("--kubeconfig", kubeconfig(server))
    assert "HTTP does not allow" in refusal("--kubeconfig", kubeconfig(server, {"token": f"{TOKEN}\nx"}))
    assert "forbids this user to list nodes" in refusal("--kubeconfig", user(stage.plane, "nobody"))
    # An administrator who acts as someone else must not get her own rights.
    acting = kubeconfig(server, {"token": stage.plane.token, "as": "guest"})
    assert "forbids this user to list nodes" in refusal("--kubeconfig", acting)


def test_a_credential_plugin(stage, server):
    answer = {"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential"}
    working = plugin(f"print({json.dumps(answer | {'status': {'token': stage.plane.token}})!r})")
    assert run("verify", "cluster.yaml", "--kubeconfig", kubeconfig(server, working)).code == 0
    assert refusal("--kubeconfig", kubeconfig(server, plugin("raise SystemExit('log in')"))) == (
        "the credential plugin of context lab failed: exec: process returned 1. log in"
    )


def test_the_first_file_of_a_list_chooses_the_context_as_in_kubectl(stage, server, closed, monkeypatch):
    write(".", {"token": f"{stage.plane.token}\n", ".gitops-accel.yaml": "clusters: {main: {spec: cluster.yaml}}"})
    files = ["absent", kubeconfig(server, {"tokenFile": "token"}), kubeconfig(closed, name="other")]
    monkeypatch.setenv("KUBECONFIG", os.pathsep.join(files))
    for flags in (["--spec", "cluster.yaml"], ["--cluster", "main"]):
        result = run("verify", *flags, "--format", "json")
        assert (result.code, json.loads(result.out)["cluster"]["context"]) == (0, "lab")
    assert "connection refused" in refusal("--context", "other")


def test_a_wrong_spec_is_reported_before_any_cluster_is_sought():
    write(".", {"cluster.yaml": SPEC.replace("nodes", "nodez")})
    result = run("verify", "cluster.yaml")
    assert result.code == 1
    assert "the cluster was not contacted" in result.out
