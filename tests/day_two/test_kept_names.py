"""Every component can keep the names that it runs under."""

import json
import re

import pytest

from tests.support import FIXTURES, generate, load, objects

CHARTS = {
    "accelerators": ("nvidia", "amd", "intel-gpu", "neuron", "hami", "graphcore-ipu-pod"),
    "addons": ("nfd", "cert-manager", "volcano", "kueue"),
}
PLAIN = ("openxpu", "ascend", "graphcore-c600", "gaudi")
# Namespaces that belong to the controllers, to the teams, and to tests that have their own.
OTHERS = {"flux-system", "argocd", "vision", "speech", "neuron-tests", "tpu-tests"}


def renamed(tool):
    [spec] = load(FIXTURES / "specs" / "everything.yaml")
    spec["delivery"]["tool"] = tool
    for section, systems in CHARTS.items():
        for system in systems:
            block = spec.setdefault(section, {}).setdefault(system, {})
            block |= {"releaseName": f"old-{system}", "namespace": f"ns-{system}"}
    for system in PLAIN:
        spec["accelerators"].setdefault(system, {})["namespace"] = f"ns-{system}"
    spec["accelerators"]["custom"]["plugins"]["fpga"]["namespace"] = "ns-fpga"
    spec["accelerators"]["nvidia"]["values"] = {"devicePlugin": {"config": {"name": "old-sharing"}}}
    spec["pools"]["h100"]["timeSlicing"] = {"replicas": 2}
    return json.dumps(spec)


def releases(tree, tool):
    if tool == "flux":
        return {(item["spec"]["releaseName"], item["metadata"]["namespace"]) for item in objects(tree, "HelmRelease")}
    if tool == "argocd":
        specs = [item["spec"] for item in objects(tree, "Application") if "chart" in item["spec"]["source"]]
        return {(spec["source"]["helm"]["releaseName"], spec["destination"]["namespace"]) for spec in specs}
    return set(re.findall(r"upgrade --install (\S+) .*?--namespace (\S+)", (tree / "install.sh").read_text(), re.S))


@pytest.mark.parametrize("tool", ["flux", "argocd", "helm"])
def test_every_component_keeps_its_names(tmp_path, tool):
    tree = generate(tmp_path, renamed(tool))
    charts = [system for systems in CHARTS.values() for system in systems]
    assert releases(tree, tool) == {(f"old-{system}", f"ns-{system}") for system in charts}
    text = "".join(path.read_text() for path in tree.rglob("*.yaml") if "appproject" not in path.name)
    used = set(re.findall(r"namespace(?:Override)?: ([a-z0-9-]+)$", text, re.M))
    used |= {namespace for _, namespace in releases(tree, tool)}
    assert used - OTHERS == {f"ns-{system}" for system in (*charts, *PLAIN, "fpga")}
    assert "name: old-sharing" in text and "name: device-plugin-config" not in text


def test_generated_patches_follow_a_renamed_release(tmp_path):
    rack = {"accelerator": "graphcore-ipu-pod", "nodes": 1, "controller": "a:8090:rack=a", "taints": ["a:NoSchedule"]}
    spec = {
        "gitopsAccel": "v1",
        "name": "lab",
        "kubernetes": "1.22",
        "delivery": {"tool": "helm"},
        "accelerators": {"graphcore-ipu-pod": {"releaseName": "ipus", "values": {"fullnameOverride": ""}}},
        "addons": {"volcano": {"install": True, "version": "1.6.0", "releaseName": "batch"}},
        "pools": {"rack": rack},
    }
    text = "".join(path.read_text() for path in (generate(tmp_path, json.dumps(spec)) / "post-render").iterdir())
    assert "name: ipus-ipu-operator-controller-manager" in text
    assert "name: batch-scheduler" in text and "name: volcano-" not in text
