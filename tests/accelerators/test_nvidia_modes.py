"""MPS, described cards, the standalone charts, DRA and the shared Node Feature Discovery, from a spec."""

import pytest

from gitops_accel.hardware.nvidia import card_names, card_with_profiles, find_card
from tests.accelerators.nvidia_support import GPU, LAYOUT, SHARING, config_map, expect, pod, release, spec
from tests.support import findings, generate, load, objects, plan

L4, A30 = "model: NVIDIA-L4, devices: 2", "model: NVIDIA-A30, devices: 2"
MPS, SPLIT = f"{L4}, mps: {{replicas: 4}}", f"{A30}, mig: {{1g.6gb: 4}}"
TAINTED = f'{L4}, taints: ["team=ml:NoSchedule"]'
VOLTA = 'models: {V: {memoryMiB: 16384, family: volta, computeCapability: "7.0"}}'
NEW = "models: {New: {memoryMiB: 98304, migProfiles: [1g.12gb, 2g.24gb, 3g.48gb, 7g.96gb]}}"


def values(tree, name):
    return load(tree / "values" / f"{name}.yaml")[0]


def keys(tolerations):
    return [item["key"] for item in tolerations]


@pytest.mark.parametrize(
    ("text", "rule", "severity", "mark"),
    [
        (spec(f"{L4}, mps: {{replicas: 49}}"), "nvidia-mps", "error", "49"),
        (spec("model: V, devices: 1, mps: {replicas: 17}", settings=VOLTA), "nvidia-mps", "error", "17"),
        (spec("devices: 1, mps: {replicas: 17}"), "nvidia-mps", "warning", "17"),
        (spec(f"{SPLIT}, mps: {{replicas: 2}}"), "nvidia-mps", "error", "mps:"),
        (spec(f"{MPS}, timeSlicing: {{replicas: 2}}"), "nvidia-mps", "error", "mps:"),
        (spec(MPS, SPLIT), "nvidia-mig-strategy", "error", "mps:"),
        (spec(MPS, settings="migStrategy: mixed"), "nvidia-mig-strategy", "error", "mps:"),
        (spec(MPS, settings="values: {mig: {strategy: mixed}}"), "nvidia-mig-strategy", "error", "mps:"),
        (spec(MPS, settings="mode: dra"), "nvidia-mode-conflict", "error", "mps:"),
        (spec(L4, settings="mode: dra, version: v26.3.3"), "nvidia-mode-conflict", "error", "v26.3.3"),
        (spec(L4, settings="mode: devicePlugin, driver: operator"), "nvidia-mode-conflict", "error", "operator"),
        (spec(L4, settings="mode: dra", kubernetes="1.31"), "nvidia-unsupported-kubernetes", "error", "dra"),
        (spec(L4, settings="mode: dra", kubernetes="1.32"), "nvidia-unsupported-kubernetes", "warning", "dra"),
        (spec(SPLIT, settings="mode: devicePlugin"), "nvidia-not-configured", "note", "mig:"),
        (
            spec("model: New, devices: 1, mig: {3g.48gb: 2, 1g.12gb: 1}", settings=NEW),
            "nvidia-mig-does-not-fit",
            "error",
            "mig:",
        ),
        (spec("model: New, devices: 1, mig: {1g.10gb: 1}", settings=NEW), "nvidia-mig-profile", "error", "1g.10gb"),
        (spec(L4, settings=NEW.replace(", 7g.96gb", "")), "nvidia-model-description", "error", "migProfiles"),
        (spec(L4, settings=NEW.replace("1g.12gb", "1g.0gb")), "nvidia-model-description", "error", "1g.0gb"),
    ],
)
def test_mistakes(tmp_path, text, rule, severity, mark):
    expect(tmp_path, [text], (rule, severity, mark))


def test_slices_worked_out_from_names_equal_the_table():
    cards = [card for card in map(find_card, card_names()) if card.mig_profiles]
    bare = [card._replace(mig_profiles={}, mig_slices=None) for card in cards]
    assert cards
    assert [card_with_profiles(one, list(card.mig_profiles)) for one, card in zip(bare, cards, strict=True)] == cards


def test_a_described_card_is_trusted_and_labelled(tmp_path):
    text = spec("model: V, devices: 1, mps: {replicas: 16}", settings=VOLTA)
    assert findings(tmp_path, text) == []
    labels = plan(tmp_path, text)["p0"]["labels"]
    assert [labels[f"{GPU}.{key}"] for key in ("product", "memory", "family")] == ["V-SHARED", "16384", "volta"]


def test_mps_alone_gets_a_strategy_that_works(tmp_path):
    pool = plan(tmp_path, spec(MPS))["p0"]
    assert pool["allocatable"][GPU] == "8"
    assert (pool["labels"][f"{GPU}.sharing-strategy"], pool["labels"]["nvidia.com/mps.capable"]) == ("mps", "true")
    written = values(generate(tmp_path, spec(MPS)), "gpu-operator")
    assert written["mig"] == {"strategy": "single"}
    assert "  mps:\n" in written["devicePlugin"]["config"]["data"][pool["labels"][SHARING]]


@pytest.mark.parametrize(
    ("extra", "settings", "refused"),
    [
        ("", "", True),
        (", failRequestsGreaterThanOne: false", "", False),
        (", failRequestsGreaterThanOne: false", "version: v25.10.1", True),
    ],
)
def test_mps_refuses_several_replicas_by_default(tmp_path, extra, settings, refused):
    found = findings(tmp_path, pod(GPU, 2), spec=spec(f"{L4}, mps: {{replicas: 4{extra}}}", settings=settings))
    errors = [item["rule"] for item in found if item["severity"] == "error"]
    assert errors == ["nvidia-one-replica-per-container"] * refused


@pytest.mark.parametrize(
    ("strategy", "resource", "stem"), [("single", GPU, GPU), ("mixed", *["nvidia.com/mig-1g.6gb"] * 2)]
)
def test_time_sliced_mig(tmp_path, strategy, resource, stem):
    pool = plan(tmp_path, spec(f"{SPLIT}, timeSlicing: {{replicas: 3}}", settings=f"migStrategy: {strategy}"))["p0"]
    assert pool["allocatable"][resource] == "24"
    assert pool["labels"][f"{stem}.product"] == "NVIDIA-A30-MIG-1g.6gb-SHARED"


def test_the_standalone_plugin(tmp_path):
    text = spec(TAINTED, MPS, SPLIT, settings="mode: devicePlugin, migStrategy: single, runtimeClassName: gpu")
    tree = generate(tmp_path, text)
    written = values(tree, "nvidia-device-plugin")
    assert (written["gfd"], written["nfd"], written["runtimeClassName"]) == (
        {"enabled": True},
        {"enabled": False},
        "gpu",
    )
    assert written["config"]["fallbackStrategies"] == ["empty"]
    assert "team" in keys(written["tolerations"])
    assert keys(values(tree, "nfd")["worker"]["tolerations"]) == ["team"]
    assert [job["spec"]["template"]["spec"]["runtimeClassName"] for job in objects(tree, "Job")] == ["gpu"] * 3
    assert LAYOUT not in plan(tmp_path, text)["p2"]["labels"]


def test_a_presets_values_for_the_operator_stay_out_of_another_chart(tmp_path):
    text = spec(L4, settings="mode: devicePlugin, values: {failOnInitError: false}") + "platform: k3s\n"
    written = values(generate(tmp_path, text), "nvidia-device-plugin")
    assert (written["failOnInitError"], "toolkit" in written) == (False, False)


def test_a_platforms_own_plugin_writes_no_labels(tmp_path):
    text = spec(L4, settings="mode: devicePlugin, install: false")
    pool = plan(tmp_path, text)["p0"]
    assert (pool["allocatable"][GPU], [key for key in pool["labels"] if "nvidia" in key]) == ("2", [])
    assert [item["kind"] for item in objects(generate(tmp_path, text))] == ["Namespace", "Job"]


@pytest.mark.parametrize(
    "other", ["addons: {nfd: {}}\n", "addons: {nfd: {install: false}}\n"], ids=["installed", "existing"]
)
def test_the_shared_nfd_replaces_the_bundled_one(tmp_path, other):
    tree = generate(tmp_path, spec(TAINTED) + other)
    written = values(tree, "gpu-operator")
    assert (written["nfd"], "node-feature-discovery" in written) == ({"enabled": False}, False)
    if "false" in other:
        assert not (tree / "values/nfd.yaml").exists()
    else:
        assert keys(values(tree, "nfd")["worker"]["tolerations"]) == ["team"]


def test_another_accelerator_brings_the_shared_nfd(tmp_path):
    tree = generate(tmp_path, spec(TAINTED) + "  amd: {accelerator: amd, nodes: 1, devices: 8}\n")
    assert values(tree, "gpu-operator")["nfd"] == {"enabled": False}
    assert keys(values(tree, "nfd")["worker"]["tolerations"]) == ["team"]


@pytest.mark.parametrize(
    ("kubernetes", "api", "request_"),
    [
        ("1.32", "v1beta1", {"deviceClassName": "gpu.nvidia.com"}),
        ("1.33", "v1beta2", {"exactly": {"deviceClassName": "gpu.nvidia.com"}}),
        ("1.36", "v1", {"exactly": {"deviceClassName": "gpu.nvidia.com"}}),
    ],
)
def test_dra_tests_claim_through_the_clusters_api(tmp_path, kubernetes, api, request_):
    tree = generate(tmp_path, spec(L4, settings="mode: draDriver", kubernetes=kubernetes))
    (template,), (job,) = objects(tree, "ResourceClaimTemplate"), objects(tree, "Job")
    assert (
        template["apiVersion"]
        == values(tree, "dra-driver-nvidia-gpu")["resourceApiVersion"]
        == f"resource.k8s.io/{api}"
    )
    assert template["spec"]["spec"]["devices"]["requests"] == [{"name": "gpu", **request_}]
    claims = job["spec"]["template"]["spec"]["resourceClaims"]
    assert claims == [{"name": "gpu", "resourceClaimTemplateName": template["metadata"]["name"]}]


def test_the_operator_manages_dra(tmp_path):
    assert values(generate(tmp_path, spec(L4, settings="mode: dra")), "gpu-operator") == {
        "driver": {"enabled": True, "nvidiaDriverCRD": {"enabled": True}},
        "clusterPolicy": {"deployCR": False},
        "gpuCluster": {"deployCR": True},
    }
    assert GPU not in plan(tmp_path, spec(L4, settings="mode: dra"))["p0"]["allocatable"]


@pytest.mark.parametrize(("own", "is_ignored"), [("mixed", True), ("single", False), ("none", False)])
def test_a_configs_own_strategy_loses_to_the_clusters(tmp_path, own, is_ignored):
    documents = [
        release("devicePlugin: {config: {name: configs}}"),
        config_map({"split": f"version: v1\nflags:\n  migStrategy: {own}\n"}),
    ]
    expect(tmp_path, documents, *[("nvidia-mig-strategy", "warning", "mixed")] * is_ignored)


@pytest.mark.parametrize(("settings", "warned"), [("", True), (", featureDiscovery: true", False)])
def test_a_selector_on_labels_that_nothing_writes(tmp_path, settings, warned):
    cluster = spec(L4, settings=f"mode: devicePlugin, install: false{settings}")
    documents = [pod(GPU, selector={f"{GPU}.product": "NVIDIA-L4"})]
    expect(tmp_path, documents, *[("nvidia-label-not-written", "warning", '"NVIDIA-L4')] * warned, spec=cluster)
