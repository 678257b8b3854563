"""A cluster on the real API server, with the test in the part of kubelets and controllers."""

import re

from tests.e2e.programs import load_objects
from tests.report.schemas import conforming
from tests.support import ROOT, objects, run, write

NAMESPACE = "verify-gpu"
SPEC = """\
gitopsAccel: v1
name: live
kubernetes: "1.34"
delivery: {tool: TOOL, repoURL: "https://git.example.com/fleet.git", path: out, namespace: verify-sync}
accelerators:
  nvidia: {namespace: verify-gpu}
pools:
  train:
    accelerator: nvidia
    model: NVIDIA-H200
    nodes: 2
    devices: 8
    taints: ["workload=training:NoSchedule"]
  desks:
    accelerator: nvidia
    model: NVIDIA-L40S
    nodes: {min: 1, max: 2}
    devices: 2
    timeSlicing: {replicas: 3, rename: true}
  split:
    accelerator: nvidia
    model: NVIDIA-A100-PCIE-40GB
    nodes: [split-a]
    devices: 1
    mig: {1g.5gb: 7}
"""
PLUGIN, DRIVER = "nvidia-device-plugin-daemonset", "nvidia-driver-daemonset"
READY = {"conditions": [{"type": "Ready", "status": "True"}]}
COMPLETE = {
    "startTime": "2026-01-01T00:00:00Z",
    "completionTime": "2026-01-01T00:01:00Z",
    "conditions": [{"type": name, "status": "True"} for name in ("SuccessCriteriaMet", "Complete")],
}
FAILED = {
    "startTime": "2026-01-01T00:00:00Z",
    "conditions": [
        {"type": name, "status": "True", "reason": "BackoffLimitExceeded"} for name in ("FailureTarget", "Failed")
    ],
}
CUSTOM_KINDS = {
    "ClusterPolicy": ("nvidia.com/v1", "clusterpolicies"),
    "IPUJob": ("graphcore.ai/v1alpha1", "ipujobs"),
    "GitRepository": ("source.toolkit.fluxcd.io/v1", "gitrepositories"),
    "Kustomization": ("kustomize.toolkit.fluxcd.io/v1", "kustomizations"),
    "HelmRelease": ("helm.toolkit.fluxcd.io/v2", "helmreleases"),
    "Application": ("argoproj.io/v1alpha1", "applications"),
}
ROLES = load_objects("---\n".join(re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/verify.md").read_text(), re.DOTALL)))


def manifest(api_version, kind, name, namespace=NAMESPACE, metadata=(), **fields):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {}), **dict(metadata)}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def owner(api_version, kind, name):
    return {"ownerReferences": [{"apiVersion": api_version, "kind": kind, "name": name, "uid": "1"}]}


def pod(name, metadata, node, status):
    spec = {"containers": [{"name": "main", "image": "example.com/main:1"}], **({"nodeName": node} if node else {})}
    return manifest("v1", "Pod", name, metadata=metadata, spec=spec, status=status)


def container(phase="Running", **states):
    status = {"name": "main", "image": "example.com/main:1", "imageID": "", "ready": False, "restartCount": 3, **states}
    return {"phase": phase, "conditions": [{"type": "Ready", "status": "False"}], "containerStatuses": [status]}


def workload(kind, name, metadata, status, **pod_spec):
    template = {"metadata": {"labels": {"app": name}}, "spec": pod(name, {}, None, {})["spec"] | pod_spec}
    spec = {"selector": {"matchLabels": {"app": name}}, "template": template}
    return manifest("apps/v1", kind, name, metadata=metadata, spec=spec, status=status)


def _crd(kind, api_version, plural):
    group, version = api_version.split("/")
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    spec = {
        "group": group,
        "names": {"kind": kind, "plural": plural},
        "scope": "Cluster" if kind == "ClusterPolicy" else "Namespaced",
        "versions": [{"name": version, "served": True, "storage": True, "schema": schema}],
    }
    return manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"{plural}.{group}", None, spec=spec)


def merged(value, change):
    if not (isinstance(value, dict) and isinstance(change, dict)):
        return change
    both = value | {key: merged(value.get(key), item) for key, item in change.items()}
    return {key: item for key, item in both.items() if item is not None}


def user(plane, name, *roles):
    """The kubeconfig of a service account with these roles and no other."""
    plane.ensure_namespace(NAMESPACE)
    plane.client.apply(manifest("v1", "ServiceAccount", name)).expect_ok()
    for role in roles:
        title, group = role["metadata"]["name"], "rbac.authorization.k8s.io"
        binding = manifest(f"{group}/v1", "ClusterRoleBinding", f"{title}-{name}", None)
        binding["roleRef"] = {"apiGroup": group, "kind": "ClusterRole", "name": title}
        binding["subjects"] = [{"kind": "ServiceAccount", "name": name, "namespace": NAMESPACE}]
        for item in (role, binding):
            plane.client.apply(item).expect_ok()
    token = plane.client.service_account_token(NAMESPACE, name)
    client = plane.new_client(token)
    for role in roles:
        rule = role["rules"][0]
        asked = {"verb": rule["verbs"][0], "group": rule["apiGroups"][0], "resource": rule["resources"][0]}
        review = {"spec": {"resourceAttributes": asked}}
        path = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews"
        plane.wait_for(lambda r=review, p=path: client.request("POST", p, r).body["status"]["allowed"], "the role")
    return plane.write_kubeconfig(token)


class Stage:
    """`undo` goes back to the state at the last `keep`. `verify` runs with the documented role, which only reads."""

    def __init__(self, plane, folder):
        self.plane, self.client, self.folder = plane, plane.client, folder
        self.held, self._kept = {}, {}
        self.reader = user(plane, "reader", ROLES[0])

    def put(self, item):
        key = item["kind"], item["metadata"]["name"]
        self.remove(*key)
        self.client.create(item)
        self.held[key] = item
        if "status" in item and item["kind"] not in (*CUSTOM_KINDS, "Node"):
            self.client.set_status(item, item["status"])

    def remove(self, kind, name):
        if item := self.held.pop((kind, name), None):
            self.client.delete(item)

    def change(self, kind, name, **fields):
        self.put(merged(self.held[kind, name], fields))

    def label(self, node, labels):
        self.change("Node", node, metadata={"labels": labels})

    def advertise(self, node, allocatable, capacity=None):
        self.change("Node", node, status={"allocatable": allocatable, "capacity": capacity or allocatable})

    def names(self, kind):
        return sorted(name for other, name in self.held if other == kind)

    def keep(self):
        self._kept = dict(self.held)

    def undo(self):
        for key in self.held.keys() - self._kept.keys():
            self.remove(*key)
        for key, item in self._kept.items():
            if self.held.get(key) is not item:
                self.put(item)

    def clear(self):
        self._kept = {}
        self.undo()

    def add_nodes(self, spec):
        write(self.folder, {"cluster.yaml": spec})
        listing = run("plan", "--spec", "cluster.yaml", "--format", "nodes", cwd=self.folder)
        assert listing.code == 0, listing.out
        for node in load_objects(listing.out)[0]["items"]:
            self.put(node)

    def install(self, tool):
        """All of SPEC, in good health."""
        self.plane.install_crds(*(_crd(kind, *names) for kind, names in CUSTOM_KINDS.items()))
        self.plane.ensure_namespace("verify-sync")
        self.add_nodes(SPEC.replace("TOOL", tool))
        result = run("generate", "cluster.yaml", "-o", "out", cwd=self.folder)
        assert result.code == 0, result.out
        tree, suffix = objects(self.folder / "out"), ""
        for item in tree:
            if item["kind"] == "Application":
                suffix = item["spec"]["source"].get("kustomize", {}).get("nameSuffix", suffix)
                status = {"sync": {"status": "Synced"}, "health": {"status": "Healthy"}}
                self.put(merged(item, {"status": status, "metadata": {"finalizers": None}}))
            elif item["kind"] in CUSTOM_KINDS:
                self.put(item | {"status": READY})
        for job in (item for item in tree if item["kind"] == "Job"):
            self.put(merged(job, {"status": COMPLETE, "metadata": {"name": job["metadata"]["name"] + suffix}}))
        self._add_operator()

    def _add_operator(self):
        self.put(manifest("nvidia.com/v1", "ClusterPolicy", "cluster-policy", None, status={"state": "ready"}))
        of_release = {"annotations": {"meta.helm.sh/release-name": "gpu-operator"}}
        self.put(workload("Deployment", "gpu-operator", of_release, {"replicas": 1, "readyReplicas": 1}))
        nodes = self.names("Node")
        counts = dict.fromkeys(("desiredNumberScheduled", "currentNumberScheduled", "numberReady"), len(nodes))
        for name in (DRIVER, PLUGIN):
            placement = {"nodeSelector": {"nvidia.com/gpu.present": "true"}}
            placement["tolerations"] = [{"key": "workload", "operator": "Exists"}]
            of_policy = owner("nvidia.com/v1", "ClusterPolicy", "cluster-policy")
            self.put(workload("DaemonSet", name, of_policy, counts | {"numberMisscheduled": 0}, **placement))
            for node in nodes:
                self.put(pod(f"{name}-{node}", owner("apps/v1", "DaemonSet", name), node, READY | {"phase": "Running"}))

    def run(self, *flags, kubeconfig=None):
        return run("verify", "cluster.yaml", "--kubeconfig", kubeconfig or self.reader, *flags, cwd=self.folder)

    def verify(self, *flags, kubeconfig=None):
        result = self.run("--format", "json", *flags, kubeconfig=kubeconfig)
        assert result.code in (0, 1), result.err
        report = conforming("verify", result.out)
        assert result.code == bool(report["summary"]["errors"])
        return report

    def gaps(self):
        """Each finding in a few lines."""
        report = self.verify()
        assert report["unchecked"] == []
        return [brief(item) for item in report["findings"]]


def brief(item):
    details = (f"{entry['label']}: {entry['text']}" for entry in item["details"])
    return [f"{item['line']} {item['severity']} {item['rule']}: {item['message']}", *details, f"help: {item['hint']}"]
