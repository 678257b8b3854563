"""Manifests in which each thing that a test varies has a line of its own."""

import json

from tests.support import findings, places

GPU, MIG = "nvidia.com/gpu", "nvidia.com/mig-1g.10gb"
SHARING, LAYOUT = "nvidia.com/device-plugin.config", "nvidia.com/mig.config"
PLUGIN = {"chart": "nvidia-device-plugin", "version": "0.20.0"}


def release(*values, chart="gpu-operator", version="v26.7.0", namespace="gpu", spec=""):
    return (
        "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\n"
        f"metadata: {{name: {chart}, namespace: {namespace}}}\nspec:\n  interval: 1h\n{spec}"
        f"  chart: {{spec: {{chart: {chart}, version: '{version}', sourceRef: {{kind: HelmRepository, name: nv}}}}}}\n"
    ) + "".join(["  values:\n"] * bool(values) + [f"    {line}\n" for line in values])


def config_map(texts, name="configs", namespace="gpu"):
    data = "".join(f"  {key}: |\n" + "".join(f"    {x}\n" for x in text.splitlines()) for key, text in texts.items())
    return f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}, namespace: {namespace}}}\ndata:\n{data}"


def sharing(*settings, kind="timeSlicing", resource=GPU, replicas=4):
    lines = [*settings, f"resources: [{{name: {resource}, replicas: {replicas}}}]"]
    return f"version: v1\nsharing:\n  {kind}:\n" + "".join(f"    {line}\n" for line in lines)


def layouts(devices, off="all-disabled"):
    text = (
        f"version: v1\nmig-configs:\n  {off}: [{{devices: all, mig-enabled: false}}]\n"
        f"  split:\n  - devices: all\n    mig-enabled: true\n    mig-devices: {devices}\n"
    )
    return config_map({"config.yaml": text}, "layouts")


def pod(resource, amount=1, selector=None):
    return (
        "apiVersion: v1\nkind: Pod\nmetadata: {name: app}\nspec:\n"
        + (f"  nodeSelector: {json.dumps(selector)}\n" if selector else "")
        + "  containers:\n  - name: app\n    image: app:1\n"
        + f"    resources:\n      limits:\n        {resource}: {amount}\n"
    )


def node(allocatable=None, labels=None, taints=()):
    base = {f"{GPU}.product": "NVIDIA-A100-SXM4-80GB", f"{GPU}.count": "2"}
    sizes = {"cpu": "8", "memory": "64Gi", "pods": "110"} | (allocatable or {GPU: "2"})
    metadata = {"name": "a100", "labels": base | (labels or {})}
    parts = {"metadata": metadata, "spec": {"taints": list(taints)}, "status": {"allocatable": sizes}}
    return json.dumps({"apiVersion": "v1", "kind": "Node", **parts})


def expect(folder, documents, *expected, **model):
    """Each expectation is a rule, a severity and the text at whose first appearance the finding starts."""
    text = "---\n".join(documents)
    found = [
        item
        for item in findings(folder, text, **model)
        if item["rule"].startswith("nvidia-") or item["severity"] == "error"
    ]
    starts = [(rule, severity, text.index(mark)) for rule, severity, mark in expected]
    assert places(found) == [
        (rule, severity, text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start))
        for rule, severity, start in starts
    ]
    return found


def spec(*pools, settings="", kubernetes="1.34"):
    """The pools are named p0, p1 and so on."""
    lines = [f"  p{index}: {{accelerator: nvidia, nodes: 1, {pool}}}\n" for index, pool in enumerate(pools)]
    return (
        f'gitopsAccel: v1\nname: lab\nkubernetes: "{kubernetes}"\ndelivery: {{tool: helm}}\n'
        f"accelerators: {{nvidia: {{{settings}}}}}\npools:\n{''.join(lines)}"
    )
