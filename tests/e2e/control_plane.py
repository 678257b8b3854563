"""A real etcd, kube-apiserver and kube-scheduler on loopback. It needs no pytest, so benchmarks use it too.

with ControlPlane("1.34") as plane, plane.scheduler():
    plane.client.create(node)
    node_name = plane.wait_for_scheduling(plane.client.create(pod)).node
"""

import json
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.e2e.client import Client, UnknownKind
from tests.e2e.programs import CURRENT, find_program, load_objects, run

PATIENCE_SECONDS = 180
START_ATTEMPTS = 4


class ProgramExited(Exception):
    pass


class Scheduling(NamedTuple):
    node: str | None
    reason: str


def free_ports(count):
    with ExitStack() as stack:
        listeners = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in listeners]


class Process:
    def __init__(self, command, log_file):
        self.name = Path(command[0]).name
        self._log_file = log_file
        with log_file.open("wb") as log:
            self._child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def log(self):
        return self._log_file.read_text(errors="replace")

    def check_alive(self):
        if self._child.poll() is not None:
            raise ProgramExited(f"{self.name} exited with {self._child.returncode}:\n{self.log()[-3000:]}")

    def stop(self):
        self._child.kill()  # its data is thrown away, and a graceful stop can take a minute
        self._child.wait()


class ControlPlane:
    """`flags` go to kube-apiserver after ours. Use it in a `with` block; `client` is the administrator's."""

    def __init__(self, version=CURRENT, flags=()):
        self.version = version
        self._flags = list(flags)
        self._etcd = find_program("etcd")
        self._apiserver = find_program("kube-apiserver", version)
        self._processes = []
        self._clients = []
        self._crds = {}
        self.token = secrets.token_hex(16)

    def __enter__(self):
        for attempts_left in reversed(range(START_ATTEMPTS)):
            self.folder = Path(tempfile.mkdtemp(prefix="control-plane-"))
            try:
                self._start()
                break
            except BaseException as error:
                self.__exit__()
                # Another process can take a free port first, and on a busy machine a start-up hook can time out.
                if not (attempts_left and isinstance(error, ProgramExited)):
                    raise
        return self

    def __exit__(self, *_):
        while self._clients:
            self._clients.pop().close()
        while self._processes:
            self._processes.pop().stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _start(self):
        etcd_port, peer_port, self.port = free_ports(3)
        etcd_url, peer_url = f"http://127.0.0.1:{etcd_port}", f"http://127.0.0.1:{peer_port}"
        etcd = self._spawn(
            self._etcd,
            f"--data-dir={self.folder / 'etcd'}",
            f"--listen-client-urls={etcd_url}",
            f"--advertise-client-urls={etcd_url}",
            f"--listen-peer-urls={peer_url}",
            f"--initial-advertise-peer-urls={peer_url}",
            f"--initial-cluster=default={peer_url}",
            "--unsafe-no-fsync",
        )
        self.wait_for(lambda: "ready to serve client requests" in etcd.log(), "etcd to start")

        tokens = self._write("tokens.csv", f"{self.token},admin,1,system:masters\n")
        self.certificate = self.folder / "apiserver.crt"
        key = self.folder / "apiserver.key"  # the server makes this RSA key itself before it reads it
        server = self._spawn(
            self._apiserver,
            f"--etcd-servers={etcd_url}",
            f"--cert-dir={self.folder}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            f"--secure-port={self.port}",
            "--endpoint-reconciler-type=none",
            f"--token-auth-file={tokens}",
            "--authorization-mode=RBAC",
            f"--service-account-key-file={key}",
            f"--service-account-signing-key-file={key}",
            f"--service-account-issuer=https://127.0.0.1:{self.port}",
            "--service-cluster-ip-range=10.96.0.0/16",
            "--allow-privileged",
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
            *self._flags,
        )
        self.wait_for(lambda: "Serving securely on" in server.log(), "kube-apiserver to listen")
        self.client = self.new_client()
        self.wait_for(self._is_ready, "kube-apiserver to be ready")
        self.kubeconfig = self.write_kubeconfig(self.token)

    def _is_ready(self):
        paths = ("/readyz", "/api/v1/namespaces/default", "/api/v1/namespaces/kube-system")
        try:
            return all(self.client.request("GET", path).ok for path in paths)
        except OSError:
            return False

    def _spawn(self, program, *arguments):
        process = Process([program, *arguments], self._write(f"{Path(program).name}.log", ""))
        self._processes.append(process)
        return process

    def _write(self, name, text):
        path = self.folder / f"{secrets.token_hex(4)}-{name}"
        path.write_text(text)
        return path

    def wait_for(self, probe, what, seconds=PATIENCE_SECONDS):
        """The first true result of `probe()`. Fails at once, with its log, if one of our programs exits."""
        deadline = time.monotonic() + seconds
        pause = 0.005
        while not (result := probe()):
            for process in self._processes:
                process.check_alive()
            if time.monotonic() > deadline:
                last = self._processes[-1]
                raise TimeoutError(f"waited {seconds} s for {what}; {last.name} logged:\n{last.log()[-3000:]}")
            time.sleep(pause)
            pause = min(pause * 1.5, 0.25)
        return result

    def new_client(self, token=None):
        self._clients.append(Client(self.port, self.certificate, token or self.token))
        return self._clients[-1]

    def write_kubeconfig(self, token):
        cluster = {"server": f"https://127.0.0.1:{self.port}", "certificate-authority": str(self.certificate)}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": "test", "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }
        return self._write("kubeconfig", json.dumps(config))

    def kubectl(self, *arguments, stdin=None):
        """The finished process, whatever its exit code."""
        own = (f"--kubeconfig={self.kubeconfig}", f"--cache-dir={self.folder / 'kubectl-cache'}")
        return run(find_program("kubectl"), *own, *arguments, stdin=stdin)

    def ensure_namespace(self, name):
        if self.client.get("v1", "Namespace", name) is None:
            self.client.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})

    def install_crds(self, *sources):
        """Install CRDs, given as objects or as files, and wait until they are served. Each replaces its namesake."""
        crds = [
            crd
            for source in sources
            for crd in ([source] if isinstance(source, dict) else load_objects(Path(source).read_text()))
        ]
        crds = [crd for crd in crds if self._crds.get(crd["metadata"]["name"]) != crd]
        for crd in crds:
            name = crd["metadata"]["name"]
            if name in self._crds:  # an update may not drop a stored version
                self.client.delete(crd)
                self.wait_for(lambda c=crd, n=name: not self.client.get(c["apiVersion"], c["kind"], n), f"{name} to go")
            self.client.apply(crd).expect_ok()
            self._crds[name] = crd
        for crd in crds:
            self.wait_for(lambda crd=crd: self._serves(crd["spec"]), f"{crd['metadata']['name']} to be served")

    def _serves(self, crd_spec):
        served = [f"{crd_spec['group']}/{version['name']}" for version in crd_spec["versions"] if version["served"]]
        try:
            paths = [self.client.url(version, crd_spec["names"]["kind"]) for version in served]
        except UnknownKind:
            return False
        return all(self.client.request("GET", path).ok for path in paths)

    @contextmanager
    def scheduler(self, config=None, *, token=None, names=("default-scheduler",), flags=(), version=None):
        """Run kube-scheduler for the length of a `with` block, and yield its Process.

        `config` is a KubeSchedulerConfiguration as a dict; only its connection, addresses and leader election are
        replaced. Without one, each of `names` gets a default profile. `token` defaults to the administrator's.
        """
        version = version or self.version
        minor = int(version.split(".")[1])
        if config is None:
            api = "v1" if minor >= 25 else "v1beta2"
            config = {
                "apiVersion": f"kubescheduler.config.k8s.io/{api}",
                "kind": "KubeSchedulerConfiguration",
                "profiles": [{"schedulerName": name} for name in names],
            }
        connection = {"kubeconfig": str(self.write_kubeconfig(token or self.token)), "qps": 1000, "burst": 1000}
        config = config | {"clientConnection": connection, "leaderElection": {"leaderElect": False}}
        if minor <= 22:  # these also serve plain HTTP, by default on every interface
            config |= dict.fromkeys(("healthzBindAddress", "metricsBindAddress"), f"127.0.0.1:{free_ports(1)[0]}")
        config_file = self._write("scheduler.json", json.dumps(config))
        program = find_program("kube-scheduler", version)
        process = self._spawn(program, f"--config={config_file}", "--secure-port=0", *flags)
        try:
            yield process
        finally:
            self._processes.remove(process)
            process.stop()

    def wait_for_scheduling(self, pod):
        """The node that the pod was bound to, or no node and the scheduler's reason."""
        name, namespace = pod["metadata"]["name"], pod["metadata"].get("namespace", "default")

        def verdict():
            stored = self.client.get("v1", "Pod", name, namespace)
            if stored["spec"].get("nodeName"):
                return Scheduling(stored["spec"]["nodeName"], "")
            for condition in stored["status"].get("conditions", []):
                if condition["type"] == "PodScheduled" and condition.get("reason") == "Unschedulable":
                    return Scheduling(None, condition.get("message", ""))
            return None

        return self.wait_for(verdict, f"the scheduler's verdict on {namespace}/{name}")
