"""Generated trees, and what it takes to put one on a test server."""

import copy
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests import support
from tests.e2e.programs import CURRENT, kustomize_build, load_objects

POD_TEMPLATES = {
    "DaemonSet": ("template",),
    "Deployment": ("template",),
    "Job": ("template",),
    "IPUJob": ("workers", "template"),
}


class Case(NamedTuple):
    name: str
    spec: Path
    delivery: str | None = None


class Tree(NamedTuple):
    folder: Path
    spec: dict
    # What kustomize builds from all the folders, each object once.
    objects: list
    # The Nodes of `plan --format nodes`, by pool.
    nodes: dict

    @property
    def minor(self):
        return int(str(self.spec["kubernetes"]).split(".")[1])

    @property
    def server_version(self):
        return "1.22" if self.minor <= 23 else "1.24" if self.minor == 24 else CURRENT

    def of_kind(self, *kinds):
        return [obj for obj in self.objects if obj["kind"] in kinds]

    @property
    def team_namespaces(self):
        """The tree uses these, and leaves it to the teams to make them."""
        return {name for team in self.spec.get("queues", {}).get("teams", {}).values() for name in team["namespaces"]}

    def pools_of(self, accelerator):
        return {name for name, pool in self.spec["pools"].items() if pool.get("accelerator") == accelerator}


def all_cases():
    own = [Case(path.stem, path) for path in sorted(support.FIXTURES.glob("specs/*.yaml"))]
    mixed = [
        Case(f"{name}-{tool}", support.FIXTURES / f"specs/{name}.yaml", tool)
        for name in ("mixed", "everything")
        for tool in ("argocd", "helm")
    ]
    reference = [Case(f"reference-{path.stem}", path) for path in sorted(support.SHARED.glob("specs/*.yaml"))]
    return own + mixed + reference


def identity(obj):
    return obj["apiVersion"], obj["kind"], obj["metadata"].get("namespace"), obj["metadata"].get("name")


def build_tree(case, scratch):
    overlay = ()
    if case.delivery:
        support.write(scratch, {"overlay.yaml": f"delivery: {{tool: {case.delivery}}}"})
        overlay = ("--overlay", scratch / "overlay.yaml")
    folder = scratch / "tree"
    _output("generate", case.spec, "-o", folder, *overlay)
    built = [obj for path in sorted(folder.rglob("kustomization.yaml")) for obj in kustomize_build(path.parent)]
    pools = json.loads(_output("plan", "--spec", case.spec, "--format", "json"))["pools"]
    (node_list,) = load_objects(_output("plan", "--spec", case.spec, "--format", "nodes"))
    in_pool_order = iter(node_list["items"])
    nodes = {pool["name"]: [next(in_pool_order) for _ in range(pool["nodes"])] for pool in pools}
    return Tree(folder, support.load(case.spec)[0], list({identity(obj): obj for obj in built}.values()), nodes)


def _output(*arguments):
    result = support.run(*arguments)
    assert result.code == 0, result.out + result.err
    return result.out


def crds_for(tree, upstream):
    """The real CRD of each custom resource in the tree, from a Flux release that the cluster can run."""
    # Flux 2.0 to 2.2, for Kubernetes 1.24 to 1.27, serve some kinds at their old version and some at their new.
    flux = ["flux"] * (tree.minor >= 24) + ["flux-0.41"] * (tree.minor < 28)
    folders = [
        *flux,
        "argo-cd",
        "volcano",
        "kueue",
        "amd-gpu-operator",
        "intel-device-plugins",
        "graphcore-ipu-operator/1.2.0",
    ]
    files = [path for folder in folders for path in sorted((upstream / folder).glob("*.yaml"))]
    wanted = {(obj["apiVersion"], obj["kind"]) for obj in tree.objects}
    crds = {}
    for document in (document for path in files for document in _documents(path)):
        if document.get("kind") == "CustomResourceDefinition":
            spec = document["spec"]
            if wanted & {(f"{spec['group']}/{item['name']}", spec["names"]["kind"]) for item in spec["versions"]}:
                crds.setdefault(document["metadata"]["name"], document)
    return list(crds.values())


@cache
def _documents(path):
    return load_objects(path.read_text())


def strict_pod_security_flags(version, scratch):
    """Enforce `restricted` wherever a namespace's labels do not say otherwise, as hardened clusters do."""
    api = {"1.22": "v1alpha1", "1.24": "v1beta1"}.get(version, "v1")
    settings = {
        "apiVersion": f"pod-security.admission.config.k8s.io/{api}",
        "kind": "PodSecurityConfiguration",
        "defaults": {"enforce": "restricted"},
        "exemptions": {"namespaces": ["kube-system"]},
    }
    config = {
        "apiVersion": "apiserver.config.k8s.io/v1",
        "kind": "AdmissionConfiguration",
        "plugins": [{"name": "PodSecurity", "configuration": settings}],
    }
    path = scratch / f"admission-{version}.json"
    path.write_text(json.dumps(config))
    return [f"--admission-control-config-file={path}", *["--feature-gates=PodSecurity=true"] * (version == "1.22")]


def pod_of(workload, suffix):
    """The pod that the workload's controller would make."""
    template = workload["spec"]
    for key in POD_TEMPLATES[workload["kind"]]:
        template = template[key]
    template = copy.deepcopy(template)
    name = f"{workload['metadata']['name']}-{suffix}"
    metadata = template.get("metadata", {}) | {"name": name, "namespace": workload["metadata"]["namespace"]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": template["spec"]}


def restrict_to_nodes(pod, operator, names):
    """Add a demand on the node's name to each affinity term, as the DaemonSet controller does."""
    affinity = pod["spec"].setdefault("affinity", {}).setdefault("nodeAffinity", {})
    required = affinity.setdefault("requiredDuringSchedulingIgnoredDuringExecution", {"nodeSelectorTerms": [{}]})
    for term in required["nodeSelectorTerms"]:
        term["matchFields"] = [{"key": "metadata.name", "operator": operator, "values": [name]} for name in names]
    return pod
