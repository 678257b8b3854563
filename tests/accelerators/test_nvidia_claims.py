"""Resource claims in any manifest."""

import json

import pytest

from tests.accelerators.nvidia_support import GPU, MIG, node, pod, release, spec
from tests.support import findings, run, write

POOL, SPLIT = "model: NVIDIA-L4, devices: 4", "model: NVIDIA-A30, devices: 1, mig: {1g.6gb: 4}"
DRA = spec(POOL, settings="mode: dra")
MANAGED = release("clusterPolicy: {deployCR: false}", "gpuCluster: {deployCR: true}", "driver: {enabled: false}")


def template(request="deviceClassName: gpu.nvidia.com", name="gpus", namespace="ml", kind="ResourceClaimTemplate"):
    body = f"{{devices: {{requests: [{{name: gpu, exactly: {{{request}}}}}]}}}}"
    body = f"{{spec: {body}}}" if kind.endswith("Template") else body
    metadata = f"{{name: {name}, namespace: {namespace}}}"
    return f"apiVersion: resource.k8s.io/v1\nkind: {kind}\nmetadata: {metadata}\nspec: {body}\n"


def claiming(reference="resourceClaimTemplateName: gpus", use="claims: [{name: c}]"):
    return (
        "apiVersion: v1\nkind: Pod\nmetadata: {name: app, namespace: ml}\nspec:\n"
        f"  resourceClaims: [{{name: c, {reference}}}]\n"
        f"  containers: [{{name: app, image: 'app:1', resources: {{{use}}}}}]\n"
    )


def device_class(name, extra=""):
    return f"apiVersion: resource.k8s.io/v1\nkind: DeviceClass\nmetadata: {{name: {name}}}\nspec: {{{extra}}}\n"


def verdicts(folder, *documents, **model):
    """Each finding, with the text from where it points to the end of that word."""
    text = "---\n".join(documents)
    return [
        (
            item["rule"],
            item["severity"],
            text.splitlines()[item["line"] - 1][item["column"] - 1 :].split()[0].strip("}],:"),
        )
        for item in findings(folder, text, **model)
        if item["severity"] != "note" and item["path"] == "input.yaml"
    ]


@pytest.mark.parametrize("name", ["nvidia.com", "gpu.nvida.com", "nvidia-gpu", "gpus.nvidia.com"])
def test_a_misspelt_class(tmp_path, name):
    wrong = template(f"deviceClassName: {name}")
    assert verdicts(tmp_path, wrong) == [("nvidia-unknown-device-class", "warning", name)]
    assert verdicts(tmp_path, wrong, device_class(name)) == []


@pytest.mark.parametrize("name", ["mig.nvidia.com", "nic.nvidia.com", "gpu.amd.com", "gpu.intel.com"])
def test_other_classes_pass(tmp_path, name):
    assert verdicts(tmp_path, template(f"deviceClassName: {name}"), claiming()) == []


@pytest.mark.parametrize(
    ("documents", "mark"),
    [
        ((template(name="gpu-s"), claiming()), "gpus"),
        ((template(name="whole-card"), claiming()), "gpus"),
        ((template(namespace="other"), claiming()), "gpus"),
        ((template(), claiming("resourceClaimName: gpus")), "gpus"),
        ((template(), claiming(use="claims: [{name: c, request: card}]")), "card"),
    ],
)
def test_a_reference_that_misses(tmp_path, documents, mark):
    assert verdicts(tmp_path, *documents) == [("unknown-resource-claim", "warning", mark)]


def test_a_template_may_be_elsewhere(tmp_path):
    domain = (
        "apiVersion: resource.nvidia.com/v1beta1\nkind: ComputeDomain\nmetadata: {name: d, namespace: ml}\n"
        "spec: {numNodes: 0, channel: {resourceClaimTemplate: {name: gpus}}}\n"
    )
    assert verdicts(tmp_path, claiming()) == []
    assert verdicts(tmp_path, claiming(), template(name="gpu"), domain) == []


def test_a_claim_that_no_container_uses(tmp_path):
    assert verdicts(tmp_path, template(), claiming(use="")) == [("unused-resource-claim", "warning", "c")]
    assert verdicts(tmp_path, template("deviceClassName: dra.net"), claiming(use="")) == []


@pytest.mark.parametrize(("settings", "severity"), [("", "error"), ("install: false", "warning")])
def test_a_claim_without_a_driver(tmp_path, settings, severity):
    cluster = spec(POOL, settings=settings)
    found = verdicts(tmp_path, template(), claiming(), spec=cluster)
    assert found == [("nvidia-no-dra-driver", severity, "gpu.nvidia.com")]
    assert verdicts(tmp_path, template(), claiming(), device_class("gpu.nvidia.com"), spec=cluster) == []


@pytest.mark.parametrize(
    ("mode", "kubernetes", "resource", "severity"),
    [
        ("dra", "1.36", GPU, "error"),
        ("draDriver", "1.33", GPU, "error"),
        ("draDriver", "1.35", GPU, "warning"),
        ("draDriver", "1.36", GPU, None),
        ("draDriver", "1.36", MIG, "error"),
        ("dra", "1.36", "deviceclass.resource.kubernetes.io/gpu.nvidia.com", None),
    ],
)
def test_a_plugins_resource_under_dra(tmp_path, mode, kubernetes, resource, severity):
    found = verdicts(tmp_path, pod(resource), spec=spec(POOL, settings=f"mode: {mode}", kubernetes=kubernetes))
    assert found == [("nvidia-request-under-dra", severity, resource)] * bool(severity)


def test_a_class_can_stand_for_the_resource(tmp_path):
    cluster, mapping = spec(POOL, settings="mode: dra", kubernetes="1.36"), f"extendedResourceName: {GPU}"
    assert verdicts(tmp_path, pod(GPU), device_class("legacy", mapping), spec=cluster) == []
    assert verdicts(tmp_path, pod(GPU, 5), device_class("legacy", mapping), spec=cluster) == [
        ("nvidia-claim-does-not-fit", "error", "5")
    ]


def test_a_hand_written_gpu_cluster(tmp_path):
    assert verdicts(tmp_path, MANAGED, pod(GPU)) == [("nvidia-request-under-dra", "warning", GPU)]
    assert verdicts(tmp_path, MANAGED, pod(GPU), nodes=node()) == []


@pytest.mark.parametrize("request_", ["deviceClassName: gpu.nvidia.com, count: 5", "deviceClassName: mig.nvidia.com"])
def test_a_claim_that_no_node_satisfies(tmp_path, request_):
    found = verdicts(tmp_path, template(request_), claiming(), spec=DRA)
    assert found == [("nvidia-claim-does-not-fit", "error", "gpus")]


@pytest.mark.parametrize(
    ("request_", "fit"),
    [
        ("deviceClassName: gpu.nvidia.com, count: 2", 2),
        ("deviceClassName: gpu.nvidia.com, allocationMode: All", 1),
        ("deviceClassName: mig.nvidia.com", 4),
    ],
)
def test_claims_limit_the_copies(tmp_path, request_, fit):
    write(
        tmp_path,
        {"c.yaml": spec(POOL, SPLIT, settings="mode: dra"), "a.yaml": f"{template(request_)}---\n{claiming()}"},
    )
    result = run("plan", "a.yaml", "--spec", "c.yaml", "--format", "json", cwd=tmp_path)
    assert [item["fit"] for item in json.loads(result.out)["workloads"]] == [fit]


@pytest.mark.parametrize("request_", ["deviceClassName: [1], count: x", "deviceClassName: null, count: -1"])
def test_misshapen_claims_crash_nothing(tmp_path, request_):
    found = verdicts(tmp_path, template(request_), claiming(use="claims: [3, {name: {}}]"), spec=DRA)
    assert "error" in {severity for _, severity, _ in found}


def test_a_hand_written_dra_release(tmp_path):
    chart, override = {"chart": "dra-driver-nvidia-gpu", "version": "0.4.1"}, "gpuResourcesEnabledOverride: true"
    assert verdicts(tmp_path, release(**chart)) == [("nvidia-chart-refuses", "error", "dra-driver-nvidia-gpu")]
    assert verdicts(tmp_path, release("resources: {gpus: {enabled: false}}", **chart), release()) == []
    assert verdicts(tmp_path, release(override, **chart), release()) == [
        ("nvidia-two-device-plugins", "warning", "true")
    ]
    assert verdicts(tmp_path, release(override, **chart), release("devicePlugin: {enabled: false}")) == []
