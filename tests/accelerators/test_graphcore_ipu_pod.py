import pytest

from tests.support import FIXTURES, findings, generate, load, objects, places, plan

SPEC = (FIXTURES / "specs/graphcore-ipu-pod.yaml").read_text()
MACVLAN = "macvlan: {network: networks/ipu-fabric}"


def with_settings(*lines):
    return SPEC.replace(MACVLAN, "\n    ".join(lines))


def values_of(folder, spec):
    tree = generate(folder, spec.replace("tool: flux", "tool: helm"))
    return load(tree / "values/ipu-operator.yaml")[0]


def test_pools_carry_their_controllers_label(tmp_path):
    assert [pool["labels"]["vipu-ctrl"] for pool in plan(tmp_path, SPEC).values()] == ["west", "west", "east"]


def test_controllers_keep_their_order_and_a_shared_one_is_listed_once(tmp_path):
    values = values_of(tmp_path, SPEC)
    assert values["global"] == {
        "vipuControllers": "west.example.com:8090:vipu-ctrl=west,192.0.2.10:8091:vipu-ctrl=east"
    }
    assert values["worker"] == {"hostNetwork": False}
    assert [toleration["key"] for toleration in values["vipuProxy"]["tolerations"]] == ["dedicated"]


@pytest.mark.parametrize("mirror", ["", "registryMirror: localhost:5000\n"])
def test_flat_registry(tmp_path, mirror):
    values = values_of(tmp_path, with_settings("imageRegistry: localhost:5000") + mirror)
    assert values["controller"]["image"] == {"repository": "localhost:5000/ipu-operator-controller"}
    assert values["global"]["launcherImage"] == "localhost:5000/ipu-operator-launcher"
    assert values["worker"] == {"hostNetwork": True}


def test_the_sidecar_patch_follows_the_charts_names(tmp_path):
    tree = generate(tmp_path, with_settings("values: {nameOverride: ipu, fullnameOverride: ipu}"))
    (release,) = objects(tree, "HelmRelease")
    patches = str(release["spec"]["postRenderers"])
    assert "name: ipu-controller-manager" in patches
    assert "quay.io/brancz/kube-rbac-proxy:v0.21.0" in patches


def test_jobs_attach_the_network(tmp_path):
    tree = generate(tmp_path, with_settings("macvlan: {network: fabric, resource: rdma/ipu}"))
    templates = [job["spec"]["workers"]["template"] for job in objects(tree, "IPUJob")]
    assert [item["spec"]["nodeSelector"]["gitops-accel/pool"] for item in templates] == [
        "research",
        "small",
        "training",
    ]
    template = templates[-1]
    assert template["metadata"]["annotations"] == {"k8s.v1.cni.cncf.io/networks": "fabric"}
    assert template["spec"]["containers"][0]["resources"]["limits"] == {"rdma/ipu": 1}
    assert template["spec"]["tolerations"][0]["key"] == "dedicated"


def test_an_installed_operator_leaves_only_the_tests(tmp_path):
    tree = generate(tmp_path, with_settings("install: false"))
    assert objects(tree, "HelmRelease") == []
    assert {job["metadata"]["namespace"] for job in objects(tree, "IPUJob")} == {"graphcore-ipu-pod-tests"}


def test_chart_1_1_0(tmp_path):
    spec = with_settings("version: 1.1.0")
    assert places(findings(tmp_path, spec)) == [("graphcore-chart-without-crd", "warning", 11, 14)]
    values = values_of(tmp_path, spec + "registryMirror: mirror.example.com\n")
    assert values["global"]["imagePullSecrets"] == []
    assert values["admissionWebhooks"]["patch"]["image"]["repository"].startswith("mirror.example.com/")


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ("1", []),
        ("64", []),
        ("${IPUS}", []),
        ("6", [("error", 'use "4" or "8"')]),
        ("0", [("error", 'use a power of two from "1" to "64"')]),
        ("1.5", [("error", 'use a power of two from "1" to "64"')]),
        ("128", [("warning", 'use at most "64"')]),
    ],
)
def test_job_sizes(tmp_path, size, expected):
    head = "apiVersion: graphcore.ai/v1alpha1\nkind: IPUJob\nmetadata: {name: train}\n"
    found = findings(tmp_path, f'{head}spec: {{jobInstances: 1, ipusPerJobInstance: "{size}", workers: {{}}}}\n')
    assert [(item["severity"], item["hint"]) for item in found] == expected


def test_argo_cd_ignores_the_certificate(tmp_path):
    tree = generate(tmp_path, SPEC.replace("tool: flux", "tool: argocd"))
    ignored = [item for app in objects(tree, "Application") for item in app["spec"].get("ignoreDifferences", [])]
    kinds = {item["kind"] for item in ignored if item.get("name") == "ipu-operator-admission"}
    assert kinds == {"Secret", "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"}
