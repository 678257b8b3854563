import json

import pytest

from tests.support import findings, generate, objects, plan

POLICY = "mode: policy, containerEngine: containerd"
SECOND_POOL = "  dev: {accelerator: gaudi, nodes: 1, devices: 2}\n"


def spec(settings="", pool="", more=""):
    return (
        'gitopsAccel: v1\nname: lab\nkubernetes: "1.34"\ndelivery: {tool: helm}\n'
        f"accelerators:\n  gaudi: {{{settings}}}\n"
        f"pools:\n  train: {{accelerator: gaudi, nodes: 2, devices: 8{pool}}}\n{more}"
    )


@pytest.mark.parametrize(
    ("settings", "image"),
    [
        ("", "docker.io/intel/gaudi-device-plugin:1.24.0-1007"),
        ("version: 1.22.1-6", "vault.habana.ai/docker-k8s-device-plugin/docker-k8s-device-plugin:1.22.1-6"),
        ("image: r.example.com/plugin, version: 1.23.0-695", "r.example.com/plugin:1.23.0-695"),
    ],
)
def test_the_plugins_image_follows_the_release(settings, image, tmp_path):
    (daemon_set,) = objects(generate(tmp_path, spec(settings, ", taints: ['hpu:NoSchedule']")), "DaemonSet")
    pod = daemon_set["spec"]["template"]["spec"]
    assert pod["containers"][0]["image"] == image
    assert pod["tolerations"] == [{"key": "hpu", "operator": "Exists", "effect": "NoSchedule"}]


@pytest.mark.parametrize("more", ["", SECOND_POOL])
def test_the_policy_selects_every_gaudi_pool_and_no_other(more, tmp_path):
    text = spec(POLICY, more=more + "  cpu: {nodes: 1}\n")
    (policy,) = objects(generate(tmp_path, text), "ClusterPolicy")
    selector = policy["spec"]["node_selector"].items()
    for name, pool in plan(tmp_path, text).items():
        assert (selector <= pool["labels"].items()) == (name != "cpu")


def test_the_mirror_reaches_every_image_of_the_policy(tmp_path):
    (policy,) = objects(generate(tmp_path, spec(POLICY, more="registryMirror: m.example.com\n")), "ClusterPolicy")
    text = json.dumps(policy)
    assert text.count('"repository": "m.example.com/') == text.count('"repository"') == 11


@pytest.mark.parametrize(
    ("settings", "pool", "expected"),
    [
        (POLICY, "", []),
        ("mode: policy", "", [("invalid-spec", "error", 6)]),
        ("version: 1.0+1", "", [("invalid-spec", "error", 6)]),
        ("version: 1.25.0-1", "", [("gaudi-unconfirmed", "warning", 6)]),
        ("mode: operator", "", [("gaudi-unconfirmed", "warning", 6)]),
        (POLICY, ", taints: ['hpu:NoSchedule']", [("gaudi-unconfirmed", "warning", 8)]),
        ("values: {a: 1}", "", [("unused-setting", "warning", 6)]),
        ("mode: policy, install: false", "", []),
    ],
)
def test_spec_findings(settings, pool, expected, tmp_path):
    found = findings(tmp_path, spec(settings, pool))
    assert [(item["rule"], item["severity"], item["line"]) for item in found] == expected


@pytest.mark.parametrize("tool", ["flux", "argocd"])
def test_its_policy_is_not_taken_for_nvidias(tool, tmp_path):
    text = spec(POLICY, more="  t4: {accelerator: nvidia, nodes: 1, model: Tesla-T4, devices: 1}\n")
    text = text.replace("tool: helm", f"tool: {tool}, repoURL: 'https://example.com/a.git', path: a")
    tree = generate(tmp_path, text)
    (path,) = (path for path in tree.rglob("*.yaml") if "apiVersion: habanalabs" in path.read_text())
    assert findings(tmp_path, path.read_text()) == []
