import pytest

from tests.accelerators.fit_support import pod, spec, verdicts
from tests.support import FIXTURES, findings, generate, load, objects, plan

CARD = "example.com/card"
PLUGIN = {"resources": {CARD: 2}, "test": {"image": "busybox:1.37", "command": ["ls", "/dev/card0"]}}
IMAGE = {"image": "example.com/plugin:1"}
CHART = {"repository": "https://charts.example.com", "name": "card", "version": "1.0.0"}
POOL = {"accelerator": "custom", "nodes": 1, "plugins": ["card"]}
INVALID = "custom-plugin-invalid"


def with_plugin(plugin, **pools):
    return spec(accelerators={"custom": {"plugins": {"card": PLUGIN | plugin}}}, **(pools or {"cards": POOL}))


def test_plugins_share_a_pool_and_a_pool_changes_counts(tmp_path):
    pools = plan(tmp_path, (FIXTURES / "specs" / "custom.yaml").read_text())
    assert pools["fpga"]["allocatable"].keys() == {
        "rdma/hca_shared_devices_a",
        "amd.com/xilinx_u55c_gen3x16_xdma_base_3-0",
    }
    assert pools["video"]["allocatable"] == {"example.com/encoder": "4", "example.com/decoder": "16"}
    assert pools["video"]["labels"]["example.com/codec"] == "av1"


def test_an_image_becomes_a_daemonset_whatever_its_text(tmp_path):
    text = "a: b\n---\n{{ x }} # 'on'"
    plugin = IMAGE | {"args": [text], "env": {"MODE": text, "items": "on"}, "files": {"/etc/card.conf": text}}
    tree = generate(tmp_path, with_plugin(plugin, cards=POOL | {"taints": ["card:NoSchedule"]}))
    template = objects(tree, "DaemonSet")[0]["spec"]["template"]["spec"]
    (container,) = template["containers"]
    assert container["args"] == [text]
    assert container["env"] == [{"name": "MODE", "value": text}, {"name": "items", "value": "on"}]
    assert [item["mountPath"] for item in container["volumeMounts"]] == [
        "/var/lib/kubelet/device-plugins",
        "/etc/card.conf",
    ]
    assert objects(tree, "ConfigMap")[0]["data"] == {"file-1": text}
    assert template["tolerations"] == [{"key": "card", "operator": "Exists", "effect": "NoSchedule"}]


def test_a_chart_gets_its_pools_and_the_mirror(tmp_path):
    images = [
        {"key": "image.repository", "image": "example.com/team/plugin:1"},
        {"key": "init.registry", "nameKey": "init.repository", "image": "quay.io/team/init:2"},
    ]
    plugin = {"chart": CHART | {"images": images, "selectorKeys": ["agent.nodeSelector"]}, "values": {"debug": True}}
    text = with_plugin(plugin, a=POOL, b=POOL | {"taints": ["card:NoSchedule"]})
    tree = generate(tmp_path, text + "registryMirror: mirror.example.com\n")
    assert load(tree / "values" / "custom-card-plugin.yaml") == [
        {
            "agent": {"nodeSelector": {"gitops-accel/plugin-card": "true"}},
            "tolerations": [{"key": "card", "operator": "Exists", "effect": "NoSchedule"}],
            "debug": True,
            "image": {"repository": "mirror.example.com/team/plugin"},
            "init": {"registry": "mirror.example.com"},
        }
    ]
    assert [pool["labels"]["gitops-accel/plugin-card"] for pool in plan(tmp_path, text).values()] == ["true"] * 2


def test_an_installed_plugin_gets_a_test_for_each_pool_and_resource(tmp_path):
    plugin = {"resources": {CARD: 2, "example.com/port": 8}}
    tree = generate(tmp_path, with_plugin(plugin, a=POOL, b=POOL | {"resources": {CARD: 0}}))
    assert objects(tree, "DaemonSet") == []
    pods = [job["spec"]["template"]["spec"] for job in objects(tree, "Job")]
    assert sorted(
        (item["nodeSelector"]["gitops-accel/pool"], *item["containers"][0]["resources"]["limits"]) for item in pods
    ) == [("a", CARD), ("a", "example.com/port"), ("b", "example.com/port")]


def test_tests_of_pools_and_plugins_with_like_names_stay_apart(tmp_path):
    own = {"test": PLUGIN["test"] | {"namespace": "tests"}}
    plugins = {"card": PLUGIN | own, "b-card": PLUGIN | own}
    text = spec(accelerators={"custom": {"plugins": plugins}}, **{"a-b": POOL, "a": POOL | {"plugins": ["b-card"]}})
    assert len({job["metadata"]["name"] for job in objects(generate(tmp_path, text), "Job")}) == 2


@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        ({CARD: 2}, []),
        ({CARD: 3}, [("request-exceeds-node", "error", 7)]),
        ({"example.com/cards": 1}, [("unknown-resource-name", "error", 7)]),
    ],
)
def test_declared_names_are_known(tmp_path, limits, expected):
    assert verdicts(tmp_path, pod(limits), spec=with_plugin({})) == expected


def test_a_declared_name_is_no_slip_for_a_vendors(tmp_path):
    assert (
        verdicts(tmp_path, pod({"nvidia.com/gpus": 1}), spec=with_plugin({"resources": {"nvidia.com/gpus": 1}})) == []
    )


@pytest.mark.parametrize(
    ("plugin", "rule"),
    [
        ({"resources": {"kubernetes.io/card": 1}}, INVALID),
        ({"resources": ["a"]}, "invalid-spec"),
        ({"labels": {"a b": "c"}}, INVALID),
        ({"labels": {"a": "b"}, "discoveredLabels": {"a": "c"}}, "custom-plugin-conflict"),
        (IMAGE | {"chart": CHART}, INVALID),
        (IMAGE | {"mounts": [{"hostPath": "/dev"}, {"hostPath": "/dev/"}]}, INVALID),
        (IMAGE | {"mounts": [3]}, "invalid-spec"),
        (IMAGE | {"files": {"config.json": ""}}, INVALID),
        ({"image": "Not An Image", "args": ["-v"]}, "invalid-spec"),
        ({"chart": CHART | {"repository": "--help"}}, "invalid-spec"),
        ({"chart": CHART, "args": ["-v"]}, "unused-setting"),
        ({"test": {}}, "custom-plugin-untested"),
    ],
)
def test_each_mistake_gives_one_finding(tmp_path, plugin, rule):
    assert [item["rule"] for item in findings(tmp_path, with_plugin(plugin))] == [rule]
