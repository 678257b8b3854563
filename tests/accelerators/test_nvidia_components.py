import pytest
import yaml

from gitops_accel.accelerators.nvidia.settings import chart_facts
from tests.support import FIXTURES, SHARED, generate, load, needs_shared, objects, plan

SPEC = (FIXTURES / "specs" / "nvidia.yaml").read_text()
TRAINING = {"key": "workload", "operator": "Equal", "value": "training", "effect": "NoSchedule"}


def release_values(folder, spec):
    [release] = objects(generate(folder, spec), "HelmRelease")
    return release["spec"]["values"]


def at(values, dotted):
    for key in dotted.split("."):
        values = values.get(key, {})
    return values


def test_each_config_label_names_a_config(tmp_path):
    values, pools = release_values(tmp_path, SPEC), plan(tmp_path, SPEC)
    sharing = values["devicePlugin"]["config"]
    assert "default" not in sharing
    assert yaml.safe_load(sharing["data"][pools["desks"]["labels"]["nvidia.com/device-plugin.config"]]) == {
        "version": "v1",
        "sharing": {
            "timeSlicing": {
                "renameByDefault": True,
                "failRequestsGreaterThanOne": True,
                "resources": [{"name": "nvidia.com/gpu", "replicas": 3}],
            }
        },
    }
    assert yaml.safe_load(values["migManager"]["config"]["data"]["config.yaml"])["mig-configs"] == {
        "all-disabled": [{"devices": "all", "mig-enabled": False}],
        pools["serving"]["labels"]["nvidia.com/mig.config"]: [
            {"devices": "all", "mig-enabled": True, "mig-devices": {"1g.5gb": 3, "4g.20gb": 1}}
        ],
    }
    assert values["mig"] == {"strategy": "mixed"}


def test_one_test_per_resource(tmp_path):
    pods = [job["spec"]["template"]["spec"] for job in objects(generate(tmp_path, SPEC), "Job")]
    assert [
        (*pod["nodeSelector"].values(), pod["containers"][0]["resources"]["limits"], pod.get("tolerations"))
        for pod in pods
    ] == [
        ("desks", {"nvidia.com/gpu.shared": 1}, None),
        ("serving", {"nvidia.com/mig-1g.5gb": 1}, None),
        ("serving", {"nvidia.com/mig-4g.20gb": 1}, None),
        ("training", {"nvidia.com/gpu": 1}, [TRAINING]),
    ]


def test_operands_tolerate_gpu_pools_and_controllers_stay_off_them(tmp_path):
    values = release_values(tmp_path, SPEC)
    for key, defaults in chart_facts()["gpuNodeTolerations"].items():
        assert at(values, key) == [*defaults, TRAINING]
    assert not any(at(values, key) for key in chart_facts()["controllerTolerations"])


@pytest.mark.parametrize(("system", "tolerated"), [("", "gpu"), ("system: {nodes: 1, taints: [sys:NoExecute]}", "sys")])
def test_controllers_run_where_every_pool_is_tainted(tmp_path, system, tolerated):
    pools = f"pools:\n  gpu: {{accelerator: nvidia, nodes: 1, devices: 1, taints: [gpu:NoSchedule]}}\n  {system}\n"
    values = release_values(tmp_path, SPEC.partition("pools:")[0] + pools)
    for key, defaults in chart_facts()["controllerTolerations"].items():
        assert [entry["key"] for entry in at(values, key)] == [*(entry["key"] for entry in defaults), tolerated]


def test_ewc_has_its_driver_preinstalled(tmp_path):
    assert release_values(tmp_path, SPEC + "platform: ewc\n")["driver"] == {"enabled": False}


def test_without_install_only_the_tests_are_left(tmp_path):
    tree = generate(tmp_path, (FIXTURES / "specs" / "ewc.yaml").read_text())
    assert [job["metadata"]["namespace"] for job in objects(tree, "Job")] == ["nvidia-tests"]
    assert not any("helm.ngc.nvidia.com" in path.read_text() for path in tree.rglob("*.yaml"))


@needs_shared
def test_images_and_tolerations_are_the_real_charts():
    folder = SHARED / "upstream" / "gpu-operator"
    [chart], [nfd] = load(folder / "values.yaml"), load(folder / "node-feature-discovery-values.yaml")

    def images(block, path):
        if block.get("repository"):
            yield ".".join(path), (block["repository"], block["image"], block.get("version"))
        for key, inner in block.items():
            if isinstance(inner, dict):
                yield from images(inner, (*path, key))

    facts = chart_facts()
    ours = {key: (image["repository"], image["name"], image.get("tag")) for key, image in facts["images"].items()}
    assert ours == dict(images(chart, ()))
    for key, defaults in (facts["gpuNodeTolerations"] | facts["controllerTolerations"]).items():
        assert defaults == (at(chart, key) or at({"node-feature-discovery": nfd}, key))
