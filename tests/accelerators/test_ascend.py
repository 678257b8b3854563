import json
import subprocess

import pytest

from gitops_accel.accelerators.ascend import FACTS
from gitops_accel.core.resources import ResourceCatalog
from tests.support import FIXTURES, findings, generate, objects, places, plan


def spec(settings=None, pool=None, kubernetes="1.34", extra=""):
    npu = {"accelerator": "ascend", "model": "Ascend910", "nodes": 2, "devices": 8, **(pool or {})}
    return (
        f'gitopsAccel: v1\nname: lab\nkubernetes: "{kubernetes}"\ndelivery: {{tool: helm}}\n'
        f"accelerators:\n  ascend: {json.dumps(settings or {})}\npools:\n  npu: {json.dumps(npu)}\n{extra}"
    )


def pod(image="registry.example.com/app:1", resource="cpu", args=""):
    return f"""
        apiVersion: v1
        kind: Pod
        metadata: {{name: app}}
        spec:
          containers:
            - name: main
              image: {image}
              args: ["device-plugin {args}"]
              resources:
                limits:
                  {resource}: 1
    """


def pod_spec(tree, kind):
    (workload,) = objects(tree, kind)
    return workload["spec"]["template"]["spec"]


@pytest.mark.parametrize(
    ("stack", "pool", "resource"),
    [
        ("mindcluster", {"model": "Ascend910B"}, "huawei.com/Ascend910"),
        ("mindcluster", {"model": "Ascend310P"}, "huawei.com/Ascend310P"),
        ("mindcluster", {"model": "Ascend950"}, "huawei.com/npu"),
        ("huawei-cloud", {"model": "Ascend910"}, "huawei.com/ascend-1980"),
        ("huawei-cloud", {"model": "Ascend310"}, "huawei.com/ascend-310"),
        ("huawei-cloud", {"model": "Ascend950", "resourceName": "huawei.com/ascend-x"}, "huawei.com/ascend-x"),
    ],
)
def test_the_test_asks_for_what_the_pool_advertises(tmp_path, stack, pool, resource):
    text = spec({"stack": stack}, pool)
    assert plan(tmp_path, text)["npu"]["allocatable"][resource] == "8"
    test = pod_spec(generate(tmp_path, text), "Job")
    assert test["containers"][0]["resources"] == {"requests": {resource: 1}, "limits": {resource: 1}}
    assert test["schedulerName"] == "volcano"


@pytest.mark.parametrize("name", ["ascend", "huawei-ucs"])
def test_the_examples_are_clean(tmp_path, name):
    assert findings(tmp_path, (FIXTURES / "specs" / f"{name}.yaml").read_text()) == []


def test_the_ucs_preset_leaves_the_plugin_to_the_platform(tmp_path):
    tree = generate(tmp_path, spec(extra="platform: huawei-ucs\n"))
    assert objects(tree, "DaemonSet") == []
    assert objects(tree, "Job")[0]["metadata"]["namespace"] == "ascend-tests"


def test_the_spec_wins_over_the_preset(tmp_path):
    pools = plan(tmp_path, spec({"stack": "mindcluster"}, extra="platform: huawei-ucs\n"))
    assert "huawei.com/Ascend910" in pools["npu"]["allocatable"]


def test_the_plugin_lands_on_a_tainted_pool(tmp_path):
    text = spec(pool={"taints": ["npu=yes:NoExecute"]})
    labels = plan(tmp_path, text)["npu"]["labels"]
    plugin = pod_spec(generate(tmp_path, text), "DaemonSet")
    assert plugin["nodeSelector"].items() <= labels.items()
    (term,) = plugin["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]["nodeSelectorTerms"]
    assert [labels[item["key"]] in item["values"] for item in term["matchExpressions"]] == [True]
    assert {"key": "npu", "operator": "Equal", "value": "yes", "effect": "NoExecute"} in plugin["tolerations"]


@pytest.mark.parametrize(
    ("settings", "tag", "current"),
    [
        ({}, "v26.1.0", True),
        ({"version": "26.0.1"}, "v26.0.1", False),
        ({"version": "v7.2.RC1"}, "v7.2.RC1", False),
        ({"image": "registry.example.com/plugin:v7.3.2"}, "v7.3.2", False),
        ({"image": "registry.example.com/plugin:ours", "version": "v7.3.2"}, "ours", False),
    ],
)
def test_flags_and_probe_follow_the_version(tmp_path, settings, tag, current):
    (container,) = pod_spec(generate(tmp_path, spec(settings)), "DaemonSet")["containers"]
    assert container["image"].endswith(f":{tag}")
    assert ("--enable-healthz" in container["args"][0]) is current
    assert ("livenessProbe" in container) is current
    assert ("-useAscendDocker" in container["args"][0]) is not current


def test_a_plugin_that_is_there_already_is_left_alone(tmp_path):
    tree = generate(tmp_path, spec({"install": False}))
    assert objects(tree, "DaemonSet") == []
    assert objects(tree, "Job")[0]["metadata"]["namespace"] == "ascend-tests"


@pytest.mark.parametrize("stack", ["mindcluster", "huawei-cloud"])
def test_the_test_fails_without_a_device(tmp_path, stack):
    *shell, script = pod_spec(generate(tmp_path, spec({"stack": stack})), "Job")["containers"][0]["command"]
    command = [*shell, script.replace("/dev/", "./").replace("npu-smi", "true")]
    (tmp_path / "davinci_manager").touch()
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).returncode != 0
    (tmp_path / "davinci3").touch()
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).returncode == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (spec(kubernetes="1.35"), [("ascend-kubernetes-version", "warning", 3)]),
        (spec({"stack": "huawei-cloud"}, kubernetes="1.35"), []),
        (spec({"stack": "huawei-cloud", "version": "v26.1.0"}), [("ascend-unused-setting", "warning", 6)]),
        (spec({"stack": "huawei-cloud"}, {"model": "Ascend310P"}), [("ascend-resource-name", "error", 8)]),
        (spec({"stack": "huawei-cloud"}, {"resourceName": "a, b"}), [("ascend-resource-name", "error", 8)]),
        (spec(pool={"resourceName": "huawei.com/npu"}), [("ascend-resource-name", "error", 8)]),
        (spec({"version": "v7.3.2"}, {"model": "Ascend950"}), [("ascend-plugin-version", "warning", 8)]),
        (spec(pool={"model": ["Ascend910"]}), [("invalid-spec", "error", 8)]),
        (spec({"stack": 3}), [("invalid-spec", "error", 6)]),
    ],
)
def test_mistakes_in_a_spec(tmp_path, text, expected):
    assert [place[:3] for place in places(findings(tmp_path, text))] == expected


@pytest.mark.parametrize(
    ("name", "real"),
    [
        ("Ascend910-12c.3cpu.32g", True),
        ("Ascend310P-4c.3cpu.ndvpp", True),
        ("Ascend910B4-1-memory", True),
        ("Ascend910C-core", True),
        ("Ascend310P-16c", False),
        ("Ascend910-1c", False),
        ("AscendReal", False),
    ],
)
def test_resource_patterns(name, real):
    assert (ResourceCatalog([FACTS]).find(f"huawei.com/{name}") is not None) is real


def test_another_stacks_name_is_an_error_that_gives_the_right_one(tmp_path):
    (found,) = findings(tmp_path, pod(resource="huawei.com/ascend-1980"), spec=spec())
    assert (found["severity"], found["line"]) == ("error", 11)
    assert "huawei.com/Ascend910" in found["hint"]


@pytest.mark.parametrize(
    ("tag", "args", "wrong"),
    [
        ("v26.1.0", "-useAscendDocker=true", True),
        ("v7.3.2", "-useAscendDocker=true", False),
        ("latest", "-useAscendDocker=true", False),
        ("v26.1.0", "-presetVirtualDevice=false", True),
        ("v26.1.0", "-presetVirtualDevice=false -volcanoType", False),
        ("v26.1.0", "-presetVirtualDevice=false -volcanoType=$MODE", False),
        ("v26.1.0", "-use310PMixedInsert=true -volcanoType=true", True),
    ],
)
def test_plugin_flags(tmp_path, tag, args, wrong):
    found = findings(tmp_path, pod(image=f"ascend-k8sdeviceplugin:{tag}", args=args))
    assert places(found) == [("ascend-plugin-flags", "error", 8, 29)] * wrong
