import pytest

from tests.accelerators.nvidia_support import (
    LAYOUT,
    PLUGIN,
    SHARING,
    config_map,
    expect,
    layouts,
    node,
    release,
    sharing,
)
from tests.support import findings, places

KEY, VALUE, REFERENCE = "nvidia-config-key", "nvidia-config-value", "nvidia-config-reference"
REFUSES, STRATEGY, TAINT = "nvidia-chart-refuses", "nvidia-mig-strategy", "nvidia-taint-not-tolerated"
WIRED = "devicePlugin: {config: {name: configs, default: any}}"
CUSTOM, MIXED = "migManager: {config: {name: layouts}}", "mig: {strategy: mixed}"
CONFIGS = config_map({"any": sharing()})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (sharing("renamebydefault: true"), (KEY, "warning", "renamebydefault")),
        (sharing("renameByDefault: 'yes'"), (VALUE, "error", "'yes'")),
        (sharing(replicas=1), (VALUE, "error", "1}")),
        (sharing(kind="mps", replicas=49), (VALUE, "error", "49")),
        (sharing().replace("v1", "v2"), (VALUE, "error", "v2")),
        (sharing().replace(", replicas: 4", ""), (VALUE, "error", "{name: nvidia")),
        ("sharing:\n  timeSlicing: {resources: []}", (VALUE, "error", "timeSlicing")),
        (sharing() + "  mps: {resources: [{name: gpu, replicas: 2}]}", (KEY, "warning", "timeSlicing")),
        ("sharing:\n  timeSlicing: a: b", ("yaml-syntax", "error", ": b")),
        ("mig-configs:\n  a: [{devices: all, mig-enable: true}]", (KEY, "error", "mig-enable")),
        ("mig-configs:\n  a: [{devices: all}]", (VALUE, "error", "{devices")),
    ],
)
def test_faults_inside_a_config(tmp_path, text, expected):
    expect(tmp_path, [config_map({"any": text})], expected)


def test_a_faulty_config_is_an_error_once_it_is_chosen(tmp_path):
    documents = [release(WIRED), config_map({"any": sharing(), "spare": sharing(replicas=0)})]
    expect(tmp_path, documents, (VALUE, "warning", "0}]"))
    expect(tmp_path, documents, (VALUE, "error", "0}]"), nodes=node(labels={SHARING: "spare"}))


def test_other_programs_configs_are_left_alone(tmp_path):
    expect(tmp_path, [config_map({"a": "flags: [x]\ntimestamps: true", "b": "echo migStrategy: a: b"})])


@pytest.mark.parametrize(
    ("documents", "mark"),
    [
        ([release(WIRED), config_map({"any": sharing()}, namespace="other")], "configs,"),
        ([release(WIRED), config_map({"any": sharing()}, name="slicing")], "configs,"),
        ([release(WIRED), config_map({"all": sharing()})], "any}"),
        ([release("devicePlugin: {config: {default: any}}")], "any}"),
        ([release("devicePlugin: {config: {name: configs, data: {any: 'version: v1'}}}")], "configs,"),
        ([release(CUSTOM), layouts("{1g.10gb: 7}").replace("config.yaml", "mig.yaml")], "mig.yaml"),
        ([release(CUSTOM), layouts("{1g.10gb: 7}", off="whole")], "mig-configs"),
        (
            [release(WIRED), CONFIGS, f"apiVersion: v1\nkind: Node\nmetadata: {{name: a, labels: {{{SHARING}: t4}}}}"],
            "t4",
        ),
    ],
)
def test_broken_references(tmp_path, documents, mark):
    expect(tmp_path, documents, (REFERENCE, "warning", mark))


def test_an_absent_config_map_may_be_in_the_cluster(tmp_path):
    expect(tmp_path, [release(WIRED, CUSTOM)])


def test_a_cluster_policy_has_the_same_references(tmp_path):
    blocks = ("daemonsets", "dcgm", "dcgmExporter", "driver", "gfd", "nodeStatusExporter", "operator", "toolkit")
    policy = "apiVersion: nvidia.com/v1\nkind: ClusterPolicy\nmetadata: {name: policy}\nspec:\n"
    policy += "".join(f"  {block}: {{}}\n" for block in blocks) + f"  {WIRED}\n"
    expect(tmp_path, [policy, CONFIGS])
    expect(tmp_path, [policy, config_map({"all": sharing()})], (REFERENCE, "warning", "any}"))


def test_labels_in_a_node_list_and_in_a_spec(tmp_path):
    expect(
        tmp_path, [release(WIRED), CONFIGS], (REFERENCE, "warning", "data:\n  any"), nodes=node(labels={SHARING: "t4"})
    )
    spec = f"""
        gitopsAccel: v1
        name: lab
        kubernetes: "1.34"
        delivery: {{tool: helm}}
        accelerators: {{nvidia: {{install: false}}}}
        pools:
          t4:
            accelerator: nvidia
            nodes: 1
            devices: 1
            labels: {{{SHARING}: t4}}
    """
    found = [
        item for item in findings(tmp_path, f"{release(WIRED)}---\n{CONFIGS}", spec=spec) if item["rule"] == REFERENCE
    ]
    assert (places(found), found[0]["path"]) == ([(REFERENCE, "warning", 11, 47)], "cluster.yaml")


@pytest.mark.parametrize(
    ("strategy", "devices", "expected"),
    [
        ("mixed", "{1g.5gb: 7}", ("nvidia-mig-profile", "error", "1g.5gb")),
        ("mixed", "{1g.10gb: 8}", ("nvidia-mig-does-not-fit", "error", "mig-devices")),
        ("single", "{1g.10gb: 2, 3g.40gb: 1}", (STRATEGY, "error", "single")),
    ],
)
def test_layouts_against_the_nodes_that_choose_them(tmp_path, strategy, devices, expected):
    documents = [release(CUSTOM, f"mig: {{strategy: {strategy}}}"), layouts(devices)]
    expect(tmp_path, documents, expected, nodes=node(labels={LAYOUT: "split"}))


def test_mps_does_not_go_with_mixed(tmp_path):
    mps = sharing(kind="mps")
    expect(tmp_path, [release(WIRED, MIXED), config_map({"any": mps})], (STRATEGY, "error", "mps:"))
    spare = config_map({"any": sharing(), "spare": mps})
    expect(tmp_path, [release(WIRED, MIXED), spare], (STRATEGY, "warning", "mps:"))


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        (release("devicePlugin: {config: {create: true, name: configs}}"), "true"),
        (release("devicePlugin: {config: {create: true, data: {any: 'version: v1'}}}"), "true"),
        (release("gpuCluster: {deployCR: true}", "driver: {enabled: false}"), "true"),
        (release("gpuCluster: {deployCR: true}", "clusterPolicy: {deployCR: false}"), "true"),
        (release("cdi: {nriPluginEnabled: true, enabled: false}"), "true"),
        (release("cdi: {nriPluginEnabled: true}", "toolkit: {enabled: false}"), "true"),
        (release("cdi: {nriPluginEnabled: true}", "toolkit: {enabled: false}", version="v26.3.3"), None),
        (release(namespace="default", **PLUGIN), "nvidia-device-plugin, version"),
        (release("namespaceOverride: gpu", namespace="default", **PLUGIN), "nvidia-device-plugin, version"),
        (release("namespaceOverride: default", **PLUGIN), None),
        (release("allowDefaultNamespace: true", namespace="default", **PLUGIN), None),
        (release("config: {map: {a: 'version: v1', b: 'version: v1'}}", **PLUGIN), "map"),
        (release("config: {map: {a: 'version: v1', default: 'version: v1'}}", **PLUGIN), None),
        (release("config: {name: configs, map: {a: 'version: v1'}}", **PLUGIN), "configs"),
    ],
)
def test_values_with_which_a_chart_does_not_render(tmp_path, text, mark):
    expect(tmp_path, [text], *[(REFUSES, "error", mark)] * bool(mark))


def test_tolerations_against_a_node_list(tmp_path):
    def tainted(key, **labels):
        return node(labels=labels, taints=[{"key": key, "effect": "NoSchedule"}])

    expect(tmp_path, [release()], (TAINT, "warning", "gpu-operator, version"), nodes=tainted("team"))
    expect(tmp_path, [release()], nodes=tainted("node.kubernetes.io/unschedulable"))
    expect(tmp_path, [release()], nodes=tainted("team", **{"nvidia.com/gpu.deploy.operands": "false"}))
    expect(tmp_path, [release(**PLUGIN)], nodes=tainted("nvidia.com/gpu"))
    with_nfd = release("gfd: {enabled: true}", **PLUGIN)
    expect(tmp_path, [with_nfd], (TAINT, "warning", "nvidia-device-plugin, version"), nodes=tainted("nvidia.com/gpu"))


def test_two_device_plugins(tmp_path):
    twice = ("nvidia-two-device-plugins", "warning", "nvidia-device-plugin, version")
    expect(tmp_path, [release(), release(**PLUGIN)], twice)
    expect(tmp_path, [release(), release("nodeSelector: {pool: edge}", **PLUGIN)])


def test_the_pod_security_level(tmp_path):
    namespace = "apiVersion: v1\nkind: Namespace\n"
    namespace += "metadata: {name: gpu, labels: {pod-security.kubernetes.io/enforce: baseline}}\n"
    expect(tmp_path, [namespace, release()], ("nvidia-pod-security", "warning", "baseline"))
    expect(tmp_path, [namespace, release("psa: {enabled: true}")])
