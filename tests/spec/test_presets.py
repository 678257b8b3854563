import pytest

from gitops_accel.spec.layers import platform_names
from tests.support import findings, generate, objects, places, plan

PLATFORMS = [name for name in platform_names() if name not in ("ewc", "huawei-ucs")]
K3S_SOCKET = {"name": "CONTAINERD_SOCKET", "value": "/run/k3s/containerd/containerd.sock"}


def spec(platform, settings="", accelerator="nvidia", pool="model: Tesla-T4, devices: 1", tool="flux"):
    return (
        f"gitopsAccel: v1\nname: lab\nplatform: {platform}\n"
        f"accelerators: {{{accelerator}: {{{settings}}}}}\n"
        f"delivery: {{tool: {tool}, repoURL: 'https://git.example.com/a.git', path: a}}\n"
        f"pools:\n  cpu: {{nodes: 1}}\n  gpu: {{accelerator: {accelerator}, nodes: 1, {pool}}}\n"
        "kubernetes: 1.35\n"
    )


def values(tree, chart="gpu-operator"):
    (release,) = (item for item in objects(tree, "HelmRelease") if item["metadata"]["name"].endswith(chart))
    return release["spec"]["values"]


def pod(extra):
    return (
        f"apiVersion: v1\nkind: Pod\nmetadata: {{name: a}}\nspec:\n  {extra}\n"
        "  containers: [{name: a, image: 'a:1', resources: {limits: {nvidia.com/gpu: 1}}}]\n"
    )


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize(
    "settings", ["", "install: false", "mode: operator", "mode: devicePlugin", "mode: dra", "mode: draDriver"]
)
def test_each_preset_suits_each_mode(tmp_path, platform, settings):
    assert [item for item in findings(tmp_path, spec(platform, settings)) if item["severity"] != "note"] == []


@pytest.mark.parametrize(
    ("platform", "settings", "driver", "toolkit"),
    [
        ("rke2", "", True, {"env": [K3S_SOCKET]}),
        ("talos", "", False, {"enabled": False}),
        ("eks", "", False, {"enabled": False}),
        ("eks", "driver: operator", True, None),
        ("aks", "", False, {"enabled": False}),
        (
            "gke",
            "mode: operator, driver: operator",
            True,
            {"env": [{"name": "RUNTIME_CONFIG_SOURCE", "value": "file"}]},
        ),
    ],
)
def test_who_installs_the_driver_and_the_toolkit(tmp_path, platform, settings, driver, toolkit):
    given = values(generate(tmp_path, spec(platform, settings)))
    assert (given["driver"]["enabled"], given.get("toolkit")) == (driver, toolkit)


def test_microk8s_moves_the_kubelets_folder(tmp_path):
    paths = values(generate(tmp_path, spec("microk8s")))["hostPaths"]
    assert paths == {"kubeletRootDir": "/var/snap/microk8s/common/var/lib/kubelet"}


def test_on_k3s_the_plugin_and_its_test_name_the_runtime_class(tmp_path):
    tree = generate(tmp_path, spec("k3s", "mode: devicePlugin"))
    assert values(tree, "nvidia-device-plugin")["runtimeClassName"] == "nvidia"
    assert [job["spec"]["template"]["spec"]["runtimeClassName"] for job in objects(tree, "Job")] == ["nvidia"]


def test_gke_serves_gpus_itself(tmp_path):
    tree = generate(tmp_path, spec("gke"))
    assert objects(tree, "HelmRelease") == objects(tree, "ResourceQuota") == []
    assert plan(tmp_path, spec("gke"))["gpu"]["taints"] == [
        {"key": "nvidia.com/gpu", "value": "present", "effect": "NoSchedule"}
    ]
    assert findings(tmp_path, pod("restartPolicy: Never"), spec=spec("gke")) == []
    assert "nvidia.com/gpu.product" not in plan(tmp_path, spec("gke"))["gpu"]["labels"]


def test_the_operator_on_gke_waits_for_its_quota_and_replaces_the_plugin(tmp_path):
    text = spec("gke", "mode: operator")
    tree = generate(tmp_path, text)
    (quota,) = objects(tree, "ResourceQuota")
    assert quota["metadata"]["namespace"] == "gpu-operator"
    assert "system-node-critical" in quota["spec"]["scopeSelector"]["matchExpressions"][0]["values"]
    (sync,) = (item for item in objects(tree, "Kustomization") if item["metadata"]["name"] == "lab-gpu-operator")
    assert {"name": "lab-critical-pods"} in sync["spec"]["dependsOn"]
    assert values(tree)["hostPaths"] == {"driverInstallDir": "/home/kubernetes/bin/nvidia"}
    assert plan(tmp_path, text)["gpu"]["labels"]["gke-no-default-nvidia-gpu-device-plugin"] == "true"


@pytest.mark.parametrize("tool", ["argocd", "helm"])
def test_every_namespace_with_a_component_gets_a_quota(tmp_path, tool):
    text = spec("gke", "", "ascend", "model: Ascend910, devices: 8", tool)
    assert "volcano-system" in {
        item["metadata"]["namespace"] for item in objects(generate(tmp_path, text), "ResourceQuota")
    }


def test_only_a_users_own_idle_values_are_reported(tmp_path):
    found = findings(tmp_path, spec("k3s", "install: false, values: {gfd: {enabled: true}}"))
    assert places(found) == [("unused-setting", "warning", 4, 41)]


@pytest.mark.parametrize("platform", ["gke", "eks", "aks"])
def test_a_managed_control_plane_takes_no_scheduler_files(tmp_path, platform):
    found = findings(tmp_path, spec(platform, "scheduler: control-plane", "openxpu"))
    assert places(found) == [("openxpu-scheduler-setting", "error", 4, 37)]


POOLS = {
    "openxpu": "model: Tesla-T4, devices: 1",
    "hami": "model: Tesla-T4, devices: 1",
    "amd": "model: MI300X, devices: 8",
    "ascend": "model: Ascend910, devices: 8",
}


@pytest.mark.parametrize("platform", ["k3s", "microk8s", "gke"])
@pytest.mark.parametrize("accelerator", POOLS)
@pytest.mark.parametrize("settings", ["", "install: false"])
def test_a_preset_adds_no_finding_for_another_accelerator(tmp_path, platform, accelerator, settings):
    def rules(name):
        return [item["rule"] for item in findings(tmp_path, spec(name, settings, accelerator, POOLS[accelerator]))]

    assert rules(platform) == rules("null")


@pytest.mark.parametrize(
    ("platform", "accelerator", "kind", "text"),
    [
        ("microk8s", "amd", "DeviceConfig", "/var/snap/microk8s/common/var/lib/kubelet/pod-resources"),
        ("microk8s", "ascend", "DaemonSet", "/var/snap/microk8s/common/var/lib/kubelet/pod-resources"),
        ("k3s", "hami", "HelmRelease", "'runtimeClassName': 'nvidia'"),
        ("gke", "openxpu", "DaemonSet", "'value': 'present'"),
    ],
)
def test_a_preset_reaches_another_accelerator(tmp_path, platform, accelerator, kind, text):
    assert text in str(objects(generate(tmp_path, spec(platform, "", accelerator, POOLS[accelerator])), kind))
