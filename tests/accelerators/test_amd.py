"""AMD GPUs: what a spec advertises and generates, and the mistakes in hand-written config."""

import json

import pytest

from tests.support import findings, generate, objects, places, plan

HEAD = """\
gitopsAccel: v1
name: lab
kubernetes: "1.34"
delivery: {tool: flux, repoURL: "https://git.example.com/a.git", path: lab}
"""
BUILT = "accelerators: {amd: {driver: operator, driverImage: example.com/amdgpu}}\n"
TAINT = "taints: ['gpu=amd:NoSchedule']"
TOLERATION = {"key": "gpu", "operator": "Equal", "value": "amd", "effect": "NoSchedule"}
NODES = """
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Node
    metadata: {name: one, labels: {rack: a, role: train}}
    spec: {taints: [{key: gpu, value: amd, effect: NoSchedule}]}
    status: {allocatable: {cpu: "8", memory: 8Gi, pods: "110", amd.com/gpu: "8"}}
  - apiVersion: v1
    kind: Node
    metadata: {name: two, labels: {rack: b, role: serve}}
    status: {allocatable: {cpu: "8", memory: 8Gi, pods: "110", amd.com/gpu: "8"}}
"""


def spec(pool, more=""):
    return f"{HEAD}pools:\n  a: {{accelerator: amd, nodes: 2, devices: 8, {pool}}}\n{more}"


def config(body, name="own"):
    header = "apiVersion: amd.com/v1alpha1\nkind: DeviceConfig\n"
    return f"{header}metadata: {{name: {name}, namespace: kube-amd-gpu}}\nspec: {body}\n---\n"


def release(values="{}", chart="gpu-operator-charts"):
    return (
        "apiVersion: helm.cattle.io/v1\nkind: HelmChart\nmetadata: {name: amd, namespace: kube-system}\n"
        f"spec:\n  chart: {chart}\n  targetNamespace: kube-amd-gpu\n  valuesContent: |\n    {values}\n"
        "  repo: https://rocm.github.io/charts\n---\n"
    )


def pod(resource):
    container = f"{{name: a, image: 'a:1', resources: {{limits: {{{resource}: 1}}}}}}"
    return f"apiVersion: v1\nkind: Pod\nmetadata: {{name: a}}\nspec: {{containers: [{container}]}}\n"


def drawn(folder, text, **model):
    return [(item["rule"], item["severity"]) for item in findings(folder, text, **model) if item["severity"] != "note"]


def values_of(tree):
    return {item["metadata"]["name"]: item["spec"]["values"] for item in objects(tree, "HelmRelease")}


@pytest.mark.parametrize(
    ("pool", "expected"),
    [
        ("", {"gpu": "8"}),
        ("model: MI300X, partition: cpx_nps4", {"gpu": "64"}),
        ("model: MI300X, partition: cpx_nps4, naming: mixed", {"cpx_nps4": "64"}),
        ("model: MI300A, partition: tpx_nps1", {"gpu": "24"}),
        ("model: MI300X, naming: mixed", {"spx_nps1": "8"}),
        ("model: MI210, naming: mixed", {"gpu": "8"}),
        ("dies: 4, partition: {cpx_nps1: 2, spx_nps1: 6}, naming: mixed", {"cpx_nps1": "8", "spx_nps1": "6"}),
    ],
)
def test_each_advertised_resource_gets_a_test(pool, expected, tmp_path):
    expected = {f"amd.com/{name}": count for name, count in expected.items()}
    assert plan(tmp_path, spec(pool))["a"]["allocatable"] == expected
    jobs = objects(generate(tmp_path, spec(pool)), "Job")
    limits = [job["spec"]["template"]["spec"]["containers"][0]["resources"]["limits"] for job in jobs]
    assert limits == [{name: 1} for name in expected]


def test_labels_follow_the_model(tmp_path):
    labels = plan(tmp_path, spec("model: MI300X, partition: cpx_nps4"))["a"]["labels"]
    assert {key: value for key, value in labels.items() if "amd" in key} == {
        "feature.node.kubernetes.io/amd-gpu": "true",
        "amd.com/gpu.device-id": "74a1",
        "amd.com/gpu.compute-memory-partition": "cpx_nps4",
        "dcm.amd.com/gpu-config-profile": "8-cpx-nps4",
    }
    virtual = plan(tmp_path, spec("model: MI300X, virtual: true"))["a"]["labels"]
    assert [key for key in virtual if "amd" in key] == ["feature.node.kubernetes.io/amd-vgpu"]


@pytest.mark.parametrize(
    ("pool", "message"),
    [
        ("model: MI210, partition: cpx_nps1", "MI210 cannot be partitioned"),
        ("model: MI300X, partition: CPX-NPS4", "'CPX-NPS4' is not a partition mode"),
        ("model: MI300X, partition: {1: 8}", "'1' is not a partition mode"),
        ("partition: cpx_nps1", "the dies of this card are not known"),
        ("model: MI300A, partition: qpx_nps1", "the 6 dies of MI300A do not divide into the 4 partitions of QPX"),
        ("model: MI300X, partition: {cpx_nps1: 2}", "these modes cover 2 of a node's 8 GPUs"),
        ("model: MI300X, partition: {cpx_nps4: 2, spx_nps1: 6}", "one node cannot have both nps1 and nps4"),
        ("model: MI300X, partition: {cpx_nps1: 2, spx_nps1: 6}", "GPUs are in different modes"),
        ("naming: mixed", "depends on whether the card has partitions"),
    ],
)
def test_impossible_partitions(pool, message, tmp_path):
    (found,) = (item for item in findings(tmp_path, spec(pool)) if item["rule"] == "amd-partition")
    assert (found["severity"], found["line"]) == ("error", 6)
    assert found["message"].endswith(message)


def test_a_preinstalled_driver_needs_neither_kmm_nor_cert_manager(tmp_path):
    tree = generate(tmp_path, spec("model: MI300X"))
    assert sorted(values_of(tree)) == ["amd-gpu-operator", "node-feature-discovery"]
    assert values_of(tree)["amd-gpu-operator"] == {
        "node-feature-discovery": {"enabled": False},
        "crds": {"defaultCR": {"install": False}},
        "remediation": {"enabled": False, "installCRDs": False},
        "kmm": {"enabled": False, "watch": False},
    }
    assert objects(tree, "DeviceConfig")[0]["spec"]["driver"] == {"enable": False}


def test_everything_tolerates_the_only_pool_and_pulls_from_the_mirror(tmp_path):
    tree = generate(tmp_path, spec(f"model: MI300X, partition: cpx_nps4, {TAINT}", f"{BUILT}registryMirror: m.example"))
    (own,) = (item["spec"] for item in objects(tree, "DeviceConfig"))
    lists = [value for block in own.values() for key, value in block.items() if key.lower().endswith("tolerations")]
    assert [tolerations[0] for tolerations in lists] == [TOLERATION] * 5
    assert list(map(len, lists)) == [2, 1, 1, 1, 1]
    images = [value for block in own.values() for key, value in block.items() if key.lower().endswith("image")]
    assert [image for image in images if not image.startswith("m.example/")] == ["example.com/amdgpu"]
    manager = values_of(tree)["amd-gpu-operator"]["kmm"]["controller"]["manager"]
    assert manager["tolerations"][-1] == TOLERATION
    assert manager["env"]["relatedImageBuild"] == "m.example/kaniko-project/executor:v1.23.2"
    assert "m.example/kaniko-project/executor:v1.23.2" in (tree / "images.txt").read_text().split()
    (profiles,) = objects(tree, "ConfigMap")
    assert own["configManager"]["config"] == {"name": profiles["metadata"]["name"]}
    assert json.loads(profiles["data"]["config.json"])["gpu-config-profiles"] == {
        "8-cpx-nps4": {"profiles": [{"computePartition": "CPX", "memoryPartition": "NPS4", "numGPUsAssigned": 8}]}
    }


def test_without_the_operator_only_tests_are_generated(tmp_path):
    tree = generate(tmp_path, spec("", "accelerators: {amd: {install: false}}"))
    assert objects(tree, "HelmRelease") + objects(tree, "DeviceConfig") == []
    assert [job["metadata"]["namespace"] for job in objects(tree, "Job")] == ["amd-tests"]


def test_enabled_for_enable(tmp_path):
    for text in (config("{driver: {enabled: false}}"), release("deviceConfig: {spec: {driver: {enabled: true}}}")):
        (found,) = (item for item in findings(tmp_path, text) if item["severity"] != "note")
        assert "enabled" in found["message"] and "enable?" in found["hint"]


OVERLAP = "amd-overlapping-device-configs"
NO_DEFAULT = "crds: {defaultCR: {install: false}}"
MIXED = "{devicePlugin: {devicePluginArguments: {resource_naming_strategy: mixed}}}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (release() + config("{selector: {rack: a}}"), [(OVERLAP, "warning")]),
        (release(NO_DEFAULT) + config("{selector: {rack: a}}"), []),
        (release() + config("{selector: {rack: a}}", "default"), []),
        (release() + config("{selector: {feature.node.kubernetes.io/amd-vgpu: 'true'}}"), []),
        (config("{selector: {rack: a}}") + config("{selector: {rack: a}}", "b"), [(OVERLAP, "error")]),
        (config("{selector: {rack: a}}") + config("{selector: {role: train}}", "b"), []),
        (config("{devicePlugin: {}, draDriver: {enable: true}}"), [("amd-device-config-refused", "error")]),
        (config("{devicePlugin: {enableDevicePlugin: false}, draDriver: {enable: true}}"), []),
        (release("deviceConfig: {spec: {draDriver: {enable: true}}}"), [("amd-device-config-refused", "error")]),
        (config(MIXED.replace("mixed", "both")), [("amd-device-config-refused", "error")]),
        (release("deviceConfig: {spec: {driver: {enable: true}}}"), [("amd-driver-build", "warning")]),
        (config(MIXED) + pod("amd.com/gpu"), [("amd-resource-naming", "warning")]),
        (config(MIXED) + pod("amd.com/spx_nps1"), []),
        (release(chart="amd-gpu") + pod("amd.com/cpx_nps4"), [("amd-resource-naming", "warning")]),
        (release("labeler: {enabled: true}", "amd-gpu"), [("helm-value-unknown", "warning")]),
    ],
)
def test_without_a_model(text, expected, tmp_path):
    assert drawn(tmp_path, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (config("{selector: {rack: a}}") + config("{selector: {role: train}}", "b"), [(OVERLAP, "error")]),
        (config("{selector: {rack: a}}") + config("{selector: {role: serve}}", "b"), []),
        (config("{selector: {rack: c}}"), [("amd-selects-no-node", "warning")]),
        (config("{selector: {rack: b}, devicePlugin: {}}"), []),
        (release(), [("amd-taint-not-tolerated", "warning")]),
        (release(chart="amd-gpu"), [("amd-taint-not-tolerated", "warning")]),
        (release("tolerations: [{operator: Exists}]", "amd-gpu"), []),
    ],
)
def test_with_a_node_list(text, expected, tmp_path):
    assert drawn(tmp_path, text, nodes=NODES) == expected


def test_a_request_is_held_against_the_pools_naming(tmp_path):
    found = findings(tmp_path, pod("amd.com/gpu"), spec=spec("model: MI300X, naming: mixed"))
    assert places(found) == [("unknown-resource-name", "error", 4, 66)]
    assert "amd.com/spx_nps1" in found[0]["hint"]


@pytest.mark.parametrize(
    "body", ["[]", "{selector: [a], driver: 1}", "{devicePlugin: {devicePluginArguments: {1: []}}}"]
)
def test_wrong_shapes_are_errors(body, tmp_path):
    assert "error" in dict(map(reversed, drawn(tmp_path, config(body) + release(), nodes=NODES)))


def test_an_earlier_profile_stays_until_it_is_dropped(tmp_path):
    def generated(mode, dropped=""):
        settings = f"accelerators: {{amd: {{dropConfigs: [{dropped}]}}}}"
        tree = generate(tmp_path, spec(f"model: MI300X, partition: {mode}", settings))
        (text,) = (item["data"]["config.json"] for item in objects(tree, "ConfigMap"))
        is_listed = "The profile `8-cpx-nps4` stays" in (tree / "README.md").read_text()
        return list(json.loads(text)["gpu-config-profiles"]), is_listed

    assert generated("cpx_nps4", "8-cpx-nps4") == (["8-cpx-nps4"], False)
    assert generated("dpx_nps2") == (["8-cpx-nps4", "8-dpx-nps2"], True)
    assert generated("dpx_nps2", "8-cpx-nps4") == (["8-dpx-nps2"], False)
    assert generated("dpx_nps2") == (["8-dpx-nps2"], False)


def test_dropping_a_profile_in_use_draws_a_warning(tmp_path):
    text = spec("model: MI300X, partition: cpx_nps4", "accelerators: {amd: {dropConfigs: [8-cpx-nps4]}}")
    assert places(findings(tmp_path, text)) == [("unused-setting", "warning", 7, 36)]
