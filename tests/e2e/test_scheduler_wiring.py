"""The real kube-scheduler, started as the generated files say, calls a stand-in for OpenXPU's extender."""

import json
import re
import ssl
import threading
import urllib.request
from contextlib import ExitStack, closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import yaml

from tests.e2e.control_plane import Process, free_ports
from tests.e2e.programs import find_program, run
from tests.support import generate, objects

VERSIONS = ["1.22", "1.24", "1.34"]
NAMESPACE = "openxpu-system"
SHARES = "yoyoworks.com/xpu-shares"
NODES = ["xpu-1", "xpu-2", "xpu-3"]
CHOSEN = "xpu-2"
SPEC = """
    gitopsAccel: v1
    name: lab
    kubernetes: "{version}"
    delivery: {{tool: helm}}
    accelerators:
      openxpu: {{scheduler: {mode}}}
    pools:
      shared: {{accelerator: openxpu, model: Tesla-T4, nodes: 3, devices: 2}}
"""


class StandIn(BaseHTTPRequestHandler):
    """Passes one node only, and binds with the extender's own ServiceAccount."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = {key.lower(): value for key, value in body.items()}
        self.server.calls.append((self.path, body))
        answer = {"NodeNames": [CHOSEN]} if self.path.endswith("/filter") else self.bind(body)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def bind(self, body):
        binding = {"metadata": {"name": body["podname"]}, "target": {"kind": "Node", "name": body["node"]}}
        path = f"/api/v1/namespaces/{body['podnamespace']}/pods/{body['podname']}/binding"
        reply = self.server.client.request("POST", path, binding)
        return {"Error": "" if reply.ok else reply.message}

    def log_message(self, *_):
        pass


@contextmanager
def installed(plane, tree):
    """The tree's accounts and roles, three nodes, and the stand-in's server."""
    plane.ensure_namespace(NAMESPACE)
    with ExitStack() as stack:
        for kind in ("ServiceAccount", "ClusterRole", "ClusterRoleBinding"):
            for item in objects(tree, kind):
                plane.client.apply(item).expect_ok()
                stack.callback(plane.client.delete, item)
        for name in NODES:
            metadata = {"name": name, "labels": {"gitops-accel/pool": "shared"}}
            status = {"allocatable": {"cpu": "8", "memory": "8Gi", "pods": "10", SHARES: "30"}}
            node = plane.client.create({"apiVersion": "v1", "kind": "Node", "metadata": metadata, "status": status})
            stack.callback(plane.client.delete, node)
        stack.callback(plane.client.delete_all, "v1", "Pod", NAMESPACE)
        server = stack.enter_context(HTTPServer(("127.0.0.1", 0), StandIn))
        token = plane.client.service_account_token(NAMESPACE, "xpu-scheduler-extender")
        server.calls, server.client = [], stack.enter_context(closing(plane.new_client(token)))
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        stack.callback(server.shutdown)
        yield server


def readdressed(text, server):
    changed, count = re.subn(r"http://[^/]+/", f"http://127.0.0.1:{server.server_port}/", text)
    assert count == 1
    return changed


@contextmanager
def running(plane, version, flags, kubeconfig, folder):
    """kube-scheduler on loopback, once it answers the generated probe."""
    [port] = free_ports(1)
    own = ["--bind-address=127.0.0.1", f"--secure-port={port}"]
    own += [f"--{purpose}-kubeconfig={kubeconfig}" for purpose in ("authentication", "authorization")]
    process = Process([find_program("kube-scheduler", version), *flags, *own], folder / "scheduler.log")
    # Like the kubelet's probe, this accepts the scheduler's self-signed certificate.
    handler = urllib.request.HTTPSHandler(context=ssl._create_unverified_context())
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), handler)

    def healthy():
        process.check_alive()
        try:
            return opener.open(f"https://127.0.0.1:{port}/healthz", timeout=10).read() == b"ok"
        except OSError:
            return False

    try:
        plane.wait_for(healthy, "kube-scheduler to be healthy")
        yield process
    finally:
        process.stop()


def assert_only_shares_go_through_the_extender(plane, tree, server):
    [job] = objects(tree, "Job")
    spec = job["spec"]["template"]["spec"]
    plain = spec | {"containers": [{"name": "plain", "image": "registry.example.com/plain:1"}]}
    nodes = {}
    for name, pod_spec in (("plain", plain), ("shares", spec)):
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "namespace": NAMESPACE}, "spec": pod_spec}
        nodes[name] = plane.wait_for_scheduling(plane.client.create(pod)).node
    assert nodes["plain"] in NODES
    assert nodes["shares"] == CHOSEN
    assert [path for path, _ in server.calls] == ["/xpu-schd-ext/filter", "/xpu-schd-ext/bind"]
    (_, filtering), (_, binding) = server.calls
    assert sorted(filtering["nodenames"]) == NODES
    assert (binding["podname"], binding["node"]) == ("shares", CHOSEN)


@pytest.mark.parametrize("version", VERSIONS)
def test_second_scheduler_works_with_its_own_account(control_plane, tmp_path, version):
    plane = control_plane(version)
    tree = generate(tmp_path, SPEC.format(version=version, mode="second"))
    [config_map] = objects(tree, "ConfigMap")
    [deployment] = [item for item in objects(tree, "Deployment") if item["metadata"]["name"] == "xpu-scheduler"]
    pod = deployment["spec"]["template"]["spec"]
    [container] = pod["containers"]
    with installed(plane, tree) as server:
        kubeconfig = plane.write_kubeconfig(plane.client.service_account_token(NAMESPACE, pod["serviceAccountName"]))
        # In a pod the account's token is mounted; here it must come from a kubeconfig.
        config = yaml.safe_load(readdressed(config_map["data"]["config.yaml"], server))
        config["clientConnection"] = {"kubeconfig": str(kubeconfig)}
        if version <= "1.22":  # these also serve plain HTTP, by default on every interface
            config |= dict.fromkeys(("healthzBindAddress", "metricsBindAddress"), f"127.0.0.1:{free_ports(1)[0]}")
        (tmp_path / "config.yaml").write_text(json.dumps(config))
        flags = [
            flag.replace(container["volumeMounts"][0]["mountPath"], str(tmp_path)) for flag in container["command"]
        ]
        with running(plane, version, flags[1:], kubeconfig, tmp_path) as scheduler:
            assert_only_shares_go_through_the_extender(plane, tree, server)
            assert "forbidden" not in scheduler.log()


@pytest.mark.parametrize("version", VERSIONS)
def test_control_plane_scheduler_works_after_the_patch(control_plane, tmp_path, version):
    plane = control_plane(version)
    tree = generate(tmp_path, SPEC.format(version=version, mode="control-plane"))
    command = ["kube-scheduler", "--kubeconfig=/etc/kubernetes/scheduler.conf", "--leader-elect=false"]
    command += ["--port=0"] if version <= "1.22" else []
    mount = {"name": "kubeconfig", "mountPath": "/etc/kubernetes/scheduler.conf"}
    container = {"name": "kube-scheduler", "command": command, "volumeMounts": [mount]}
    static_pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "s"}, "spec": {"containers": [container]}}
    patch = (tree / "control-plane/patches/kube-scheduler+strategic.yaml").read_text()
    result = run(
        find_program("kubectl"), "patch", "--local", "-ojson", "-f-", "--patch", patch, stdin=json.dumps(static_pod)
    )
    assert result.returncode == 0, result.stderr
    [patched] = json.loads(result.stdout)["spec"]["containers"]
    [file] = (tree / "control-plane").glob("scheduler-*")
    assert {item["mountPath"] for item in patched["volumeMounts"]} == {
        mount["mountPath"],
        f"/etc/kubernetes/{file.name}",
    }

    with installed(plane, tree) as server:
        (tmp_path / "scheduler.conf").write_text(plane.kubeconfig.read_text())
        (tmp_path / file.name).write_text(
            readdressed(file.read_text(), server).replace("/etc/kubernetes", str(tmp_path))
        )
        flags = [flag.replace("/etc/kubernetes", str(tmp_path)) for flag in patched["command"] + patched["args"]]
        with running(plane, version, flags[1:], plane.kubeconfig, tmp_path):
            assert_only_shares_go_through_the_extender(plane, tree, server)
