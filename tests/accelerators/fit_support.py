"""Small pods, specs and node lists for the vendors' part of the fit decision."""

import json

from gitops_accel.pipeline.modelling.model import Target
from tests.placing import placements_of
from tests.support import findings


def pod(*limits, annotations=None, **fields):
    """The limits of container N are on line 7 + N."""
    containers = "".join(
        f"  - {{name: c{index}, image: 'app:1', resources: {{limits: {json.dumps(own)}}}}}\n"
        for index, own in enumerate(limits)
    )
    rest = "".join(f"  {key}: {json.dumps(value)}\n" for key, value in fields.items())
    metadata = f"metadata:\n  {json.dumps({'name': 'app', 'annotations': annotations or {}})}\n"
    return f"apiVersion: v1\nkind: Pod\n{metadata}spec:\n  containers:\n{containers}{rest}"


def spec(kubernetes="1.34", addons=None, accelerators=None, schedulers=None, **pools):
    optional = {"addons": addons, "accelerators": accelerators, "schedulers": schedulers}
    head = {"gitopsAccel": "v1", "name": "lab", "kubernetes": kubernetes, "delivery": {"tool": "helm"}, "pools": pools}
    return "".join(f"{key}: {json.dumps(value)}\n" for key, value in (head | optional).items() if value)


def node(name, resources=None, labels=None, taints=()):
    allocatable = {"cpu": "64", "memory": "256Gi", "pods": "110", **(resources or {})}
    body = {"metadata": {"name": name, "labels": labels or {}}, "spec": {"taints": list(taints)}}
    return (
        "---\n"
        + json.dumps({"apiVersion": "v1", "kind": "Node", **body, "status": {"allocatable": allocatable}})
        + "\n"
    )


def verdicts(folder, text, **model):
    found = findings(folder, text, **model)
    assert [item for item in found if item["path"] != "input.yaml" and item["severity"] == "error"] == []
    return [(item["rule"], item["severity"], item["line"]) for item in found if item["path"] == "input.yaml"]


def copies(folder, text, **model):
    """What each pool holds of the one workload."""
    findings(folder, text, **model)
    paths = {key: str(folder / ("cluster.yaml" if key == "spec" else "nodes.yaml")) for key in model}
    (placement,) = placements_of([folder / "input.yaml"], Target(**paths))
    return placement.by_pool
