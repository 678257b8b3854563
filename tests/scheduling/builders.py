"""Short ways to write nodes and pods, and to place one on the other."""

import json

from gitops_accel.pipeline.checking.fleet import validate
from gitops_accel.pipeline.modelling.model import Target
from tests.placing import placements_of
from tests.scheduling.generator import HOSTNAME, manifest
from tests.support import write


def node(name, labels=None, spec=None, kubelet="v1.34.3", **sizes):
    status = {"allocatable": {"cpu": "4", "memory": "16Gi", "pods": "110", **sizes}}
    status["nodeInfo"] = {"kubeletVersion": kubelet}
    metadata = {"labels": {HOSTNAME: name, **(labels or {})}}
    return manifest("Node", name, metadata=metadata, spec=spec or {}, status=status)


def listed(*nodes):
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": nodes}, indent=1)


def pod(limits=None, namespace="ml", **spec):
    container = {"name": "main", "image": "example.com/app:1", "resources": {"limits": limits or {}}}
    metadata = {"namespace": namespace, "labels": {"app": "web"}}
    return manifest("Pod", "web", metadata=metadata, spec={"containers": [container], **spec})


def place(folder, *objects, spec=None, nodes=None):
    """The placement of the one pod among `objects`, and the rules of all errors."""
    write(folder, {"input.yaml": "\n---\n".join(map(json.dumps, objects)), "model.yaml": spec or nodes})
    target = Target(**{"spec" if spec else "nodes": str(folder / "model.yaml")})
    verdict = validate([str(folder / "input.yaml")], target)
    (placement,) = placements_of([folder / "input.yaml"], target)
    return placement, [item.rule for item in verdict.findings if item.severity == "error"]
