import json

import pytest

from tests.support import findings, generate, load, objects, places, plan

ARC = "arc: {accelerator: intel-gpu, nodes: 1, devices: 2, driver: xe%s}"
DIGEST = "@sha256:" + "a" * 64
I915 = "gpu.intel.com/i915"


def spec(settings="", pool="", kubernetes="1.34", more=""):
    return (
        f'gitopsAccel: v1\nname: lab\nkubernetes: "{kubernetes}"\ndelivery: {{tool: helm}}\n'
        f"accelerators:\n  intel-gpu: {{{settings}}}\npools:\n  {ARC % pool}\n{more}"
    )


def plugin(fields):
    header = "apiVersion: deviceplugin.intel.com/v1\nkind: GpuDevicePlugin\nmetadata: {name: gpus}\n"
    return f"{header}spec: {{{fields}}}\n"


def release(chart, version, values=""):
    return (
        f"apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {{name: {chart}}}\n"
        "spec:\n  interval: 1h\n"
        f"  chart: {{spec: {{chart: intel-device-plugins-{chart}, version: '{version}', "
        f"sourceRef: {{kind: HelmRepository, name: intel}}}}}}\n  values: {{{values}}}\n"
    )


def pod(resource, amount):
    container = f"{{name: a, image: a, resources: {{limits: {{{resource}: {amount}}}}}}}"
    return f"apiVersion: v1\nkind: Pod\nmetadata: {{name: a}}\nspec: {{containers: [{container}]}}\n"


def node(shares, taints=()):
    labels = {"intel.feature.node.kubernetes.io/gpu": "true", "gpu.intel.com/device-id.0300-56a0.count": "1"}
    item = {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": "n1", "labels": labels},
        "spec": {"taints": [{"key": key, "effect": "NoSchedule"} for key in taints]},
        "status": {"allocatable": {"cpu": "8", "memory": "8Gi", "pods": "110", I915: str(shares)}},
    }
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": [item]})


def verdicts(folder, *documents, **model):
    found = findings(folder, "---\n".join(documents), **model)
    return [(item["rule"].removeprefix("intel-gpu-"), item["severity"]) for item in found if item["severity"] != "note"]


@pytest.mark.parametrize(
    ("kubernetes", "monitor"), [("1.35", "gpu.intel.com/xe_monitoring"), ("1.36", "gpu.intel.com/monitoring")]
)
def test_nodes_advertise_shares_under_the_drivers_name(kubernetes, monitor, tmp_path):
    pools = plan(tmp_path, spec("monitoring: true", ", sharedDevNum: 5", kubernetes))
    assert pools["arc"]["allocatable"] == {"gpu.intel.com/xe": "10", monitor: "1"}


@pytest.mark.parametrize(("kubernetes", "tag"), [("1.30", "0.30.0"), ("1.33", "0.34.1"), ("1.36", "0.36.0")])
def test_the_plugin_follows_kubernetes_the_pool_and_the_mirror(kubernetes, tag, tmp_path):
    text = spec(pool=", taints: ['gpu:NoSchedule']", kubernetes=kubernetes, more="registryMirror: m.example.com\n")
    (found,) = objects(generate(tmp_path, text), "GpuDevicePlugin")
    assert found["spec"] == {
        "image": f"m.example.com/intel/intel-gpu-plugin:{tag}",
        "sharedDevNum": 1,
        "preferredAllocationPolicy": "none",
        "nodeSelector": {"gitops-accel/pool": "arc"},
        "tolerations": [{"key": "gpu", "operator": "Exists", "effect": "NoSchedule"}],
    }


def test_the_operator_runs_when_every_pool_is_tainted(tmp_path):
    tree = generate(tmp_path, spec(pool=", taints: ['gpu:NoSchedule']"))
    path = tree / "values/intel-device-plugins-operator.yaml"
    assert load(path) == [{"tolerations": [{"key": "gpu", "operator": "Exists", "effect": "NoSchedule"}]}]


@pytest.mark.parametrize(
    ("settings", "kinds"),
    [
        ("discovery: true", {"GpuDevicePlugin", "NodeFeatureRule"}),
        ("install: false", set()),
        ("install: false, plugins: {install: true}", {"GpuDevicePlugin"}),
    ],
)
def test_what_is_installed(settings, kinds, tmp_path):
    tree = generate(tmp_path, spec(settings))
    assert {item["kind"] for item in objects(tree)} == kinds | {"Namespace", "Job"}
    assert (tree / "values/nfd.yaml").exists() == ("discovery" in settings)
    assert (tree / "values/cert-manager.yaml").exists() == ("install: false" not in settings)


def test_a_policy_without_sharing_is_refused_in_the_spec(tmp_path):
    found = findings(tmp_path, spec(pool=", allocationPolicy: packed"))
    assert places(found) == [("intel-gpu-allocation-policy", "error", 8, 85)]
    assert found[0]["message"] == "the policy packed needs shared GPUs, and sharedDevNum is 1"


@pytest.mark.parametrize(
    ("operator", "fields", "expected"),
    [
        ("0.36.0", "image: intel/intel-gpu-plugin:0.36.0", []),
        ("0.36.0", f"image: r.io:5000/intel-gpu-plugin{DIGEST}", []),
        ("0.36.0", f"image: intel/intel-gpu-plugin:0.36.0{DIGEST}", [("image", "error")]),
        ("0.36.0", "image: intel/intel-gpu-plugin", [("image", "error")]),
        ("0.36.0", "image: intel/gpu-plugin:0.36.0", [("image", "error")]),
        ("0.36.0", "image: intel/intel-gpu-plugin:0.35.0", [("image", "error")]),
        ("0.36.0", "image: intel/intel-gpu-plugin:0.36.0-rc1", [("image", "error")]),
        ("0.36.0", "image: 'intel/intel-gpu-plugin:${TAG}'", []),
        ("0.34.1", "image: intel/intel-gpu-plugin:0.34.0", []),
        (">=0.30.0", "image: intel/intel-gpu-plugin:0.30.0", []),
        ("0.36.0", "preferredAllocationPolicy: packed", [("allocation-policy", "error")]),
        ("0.34.1", "preferredAllocationPolicy: packed", [("allocation-policy", "warning")]),
        ("0.34.1", "sharedDevNum: 1", [("allocation-policy", "error")]),
        ("0.35.0", "sharedDevNum: 1", []),
        ("0.36.0", "allowIDs: '0x56a0,0x56c0', denyIDs: ''", []),
        ("0.36.0", "allowIDs: '0x56a0, 0x56c0'", [("device-ids", "error")]),
        ("0.36.0", "allowIDs: '0x56a0', denyIDs: '0x56c0'", [("device-ids", "error")]),
        ("0.35.0", "monitoringMode: split", [("operator-version", "warning")]),
    ],
)
def test_a_resource_meets_the_webhook_of_its_operator(operator, fields, expected, tmp_path):
    assert verdicts(tmp_path, release("operator", operator), plugin(fields)) == expected


@pytest.mark.parametrize(
    ("version", "values", "expected"),
    [
        ("0.36.0", "sharedDevNum: 4, allocationPolicy: balanced, allowIDs: '0x56a0'", []),
        ("0.35.0", "", [("image", "error")]),
        ("0.35.0", "image: {tag: 0.36.0}", []),
        ("0.36.0", "image: {tag: latest}", [("image", "error")]),
        ("0.36.0", "allocationPolicy: packed", [("allocation-policy", "error")]),
        ("0.36.0", "denyIDs: 0x56a0", [("device-ids", "error")]),
    ],
)
def test_chart_values_meet_it_too(version, values, expected, tmp_path):
    assert verdicts(tmp_path, release("operator", "0.36.0"), release("gpu", version, values)) == expected


def test_the_resources_key_is_not_the_charts(tmp_path):
    found = findings(tmp_path, release("gpu", "0.36.0", "preferredAllocationPolicy: none"))
    assert [item["hint"] for item in found if item["severity"] != "note"] == [
        "use allocationPolicy, as the chart calls it"
    ]


def test_an_operator_limited_to_other_devices(tmp_path):
    operator = release("operator", "0.36.0", "manager: {devices: {qat: true}}")
    assert verdicts(tmp_path, operator) == []
    assert verdicts(tmp_path, operator, plugin("")) == [("operator-devices", "error")]


def test_the_charts_default_selector_is_merged_with_the_users(tmp_path):
    chart = release("gpu", "0.36.0", "nodeSelector: {use: media}")
    other = plugin("nodeSelector: {intel.feature.node.kubernetes.io/gpu: 'true'}")
    assert verdicts(tmp_path, chart, other) == [("plugins-overlap", "warning")]
    assert verdicts(tmp_path, chart, plugin("nodeSelector: {use: training}")) == []


def test_reach_on_a_node_list(tmp_path):
    missed = [("plugin-misses-pool", "warning")]
    assert verdicts(tmp_path, release("gpu", "0.36.0"), nodes=node(1, ["gpu"])) == missed
    assert (
        verdicts(tmp_path, release("gpu", "0.36.0", "tolerations: [{operator: Exists}]"), nodes=node(1, ["gpu"])) == []
    )
    assert verdicts(tmp_path, plugin("nodeSelector: {use: media}"), nodes=node(1)) == missed


def test_shares_are_not_gpus_today_or_after_a_change(tmp_path):
    doubt = [("shares-exceed-gpus", "warning")]
    assert verdicts(tmp_path, pod(I915, 1), nodes=node(4)) == []
    assert verdicts(tmp_path, pod(I915, 2), nodes=node(4)) == doubt
    assert verdicts(tmp_path, pod(I915, 2), plugin("sharedDevNum: 4"), nodes=node(1)) == doubt


def test_i915_on_an_xe_pool(tmp_path):
    (found,) = findings(tmp_path, pod(I915, 1), spec=spec())
    assert found["severity"] == "error"
    assert "gpu.intel.com/xe" in found["hint"]


def test_a_namespace_that_kustomize_adds_draws_no_note(tmp_path):
    files = {"kustomization.yaml": "namespace: intel\nresources: [plugin.yaml]\n", "plugin.yaml": plugin("")}
    assert findings(tmp_path, files) == []
