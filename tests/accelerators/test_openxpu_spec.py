import json

import pytest

from tests.support import findings, generate, load, objects, places, plan


def spec(settings="", pool="model: Tesla-T4", version="1.34"):
    return (
        f"gitopsAccel: v1\nname: lab\nkubernetes: '{version}'\ndelivery: {{tool: helm}}\n"
        f"accelerators: {{openxpu: {{{settings}}}}}\n"
        f"pools:\n  shared: {{accelerator: openxpu, nodes: 2, devices: 2, {pool}}}\n"
    )


def pods(tree):
    return {
        item["metadata"]["name"]: item["spec"]["template"]["spec"]
        for item in objects(tree)
        if "template" in item.get("spec", {})
    }


def images(tree):
    return {name: pod["containers"][0]["image"] for name, pod in pods(tree).items() if not name.startswith("test-")}


def test_a_share_is_1000_mib_rounded_down_per_gpu(tmp_path):
    pool = plan(tmp_path, spec(pool="model: Custom, gpuMemoryMiB: 24576"))["shared"]
    assert pool["allocatable"] == {"yoyoworks.com/xpu-shares": "48", "yoyoworks.com/xpu-counts": "2"}
    assert pool["labels"].items() >= {"xpu": "true", "nvidia.com/gpu.deploy.operands": "false"}.items()


def test_names_choose_the_images_and_the_resource(tmp_path):
    tree = generate(tmp_path, spec("names: openxpu.com", version="1.29.4"))
    assert images(tree) == {
        "xpu-device-plugin-ds": "docker.io/openxpu/xpu-device-plugin:v2.0.23",
        "xpu-scheduler-extender": "docker.io/openxpu/xpu-scheduler-extender:v2.0.23",
        "xpu-scheduler": "registry.k8s.io/kube-scheduler:v1.29.4",
    }
    test = objects(tree, "Job")[0]["spec"]["template"]["spec"]
    assert test["containers"][0]["resources"]["limits"] == {"openxpu.com/xpu-shares": 2}
    assert test["schedulerName"] == "xpu-scheduler"


def test_extender_inherits_the_version_and_the_url_follows_its_namespace(tmp_path):
    tree = generate(tmp_path, spec("version: 2.10, extender: {namespace: other}"))
    assert images(tree)["xpu-scheduler-extender"].endswith(":2.10")
    assert (
        "http://xpu-scheduler-extender.other.svc:12345/xpu-schd-ext"
        in objects(tree, "ConfigMap")[0]["data"]["config.yaml"]
    )


def test_config_version_follows_the_schedulers_own_release(tmp_path):
    tree = generate(tmp_path, spec("kubeScheduler: {version: 1.24.3}", version="1.25"))
    assert "config.k8s.io/v1beta3" in objects(tree, "ConfigMap")[0]["data"]["config.yaml"]


def test_install_false_leaves_only_the_tests(tmp_path):
    tree = generate(tmp_path, spec("install: false"))
    assert images(tree) == {}
    assert [job["metadata"]["namespace"] for job in objects(tree, "Job")] == ["openxpu-tests"]


def test_everything_tolerates_the_only_pools_taint(tmp_path):
    found = pods(generate(tmp_path, spec(pool="model: Tesla-T4, taints: ['gpu:NoSchedule']")))
    assert [pod["tolerations"] for pod in found.values()] == [
        [{"key": "gpu", "operator": "Exists", "effect": "NoSchedule"}]
    ] * 4


def test_control_plane_gets_policy_up_to_1_22(tmp_path):
    tree = generate(
        tmp_path, spec("scheduler: control-plane, extender: {host: 10.0.0.5, nodePort: 31000}", version="1.22")
    )
    [entry] = json.loads((tree / "control-plane/scheduler-policy-config.json").read_text())["extenders"]
    assert entry["urlPrefix"] == "http://10.0.0.5:31000/xpu-schd-ext"
    assert objects(tree, "Service")[0]["spec"]["ports"][0]["nodePort"] == 31000
    assert "xpu-scheduler" not in pods(tree)


@pytest.mark.parametrize(("version", "api", "role"), [("1.23", "v1beta3", "master"), ("1.37", "v1", "control-plane")])
def test_control_plane_gets_a_configuration_after_that(tmp_path, version, api, role):
    tree = generate(tmp_path, spec("scheduler: control-plane", version=version))
    assert load(tree / "control-plane/scheduler-config.yaml")[0]["apiVersion"] == f"kubescheduler.config.k8s.io/{api}"
    assert pods(tree)["xpu-scheduler-extender"]["nodeSelector"] == {f"node-role.kubernetes.io/{role}": ""}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (spec(pool="model: NVIDIA-A10G"), ("openxpu-gpu-memory", "error", 7, 63)),
        (spec(pool="model: Tesla-T4, labels: {xpu: 'no'}"), ("openxpu-node-label", "error", 7, 87)),
        (spec("image: openxpu/xpu-device-plugin"), ("openxpu-mixed-names", "error", 5, 33)),
        (spec("kubeScheduler: {version: 1.30}"), ("openxpu-scheduler-setting", "warning", 5, 51)),
        (spec("extender: {nodePort: 31000}"), ("openxpu-scheduler-setting", "warning", 5, 37)),
        (
            spec("scheduler: control-plane", "model: Tesla-T4, selector: {eks.amazonaws.com/nodegroup: g}"),
            ("openxpu-scheduler-setting", "warning", 5, 37),
        ),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_mistakes(tmp_path, text, expected):
    assert places(findings(tmp_path, text)) == [expected]
