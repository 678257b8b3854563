import pytest

from tests.support import findings

NVIDIA, XPU, ASCEND = "nvcr.io/nvidia/k8s-device-plugin:1", "openxpu/xpu-device-plugin:1", "a/ascend-k8sdeviceplugin:1"
NODES = """
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Node, metadata: {name: a, labels: {side: a, gpu: "yes"}}, status: {allocatable: {pods: 9}}}
- {apiVersion: v1, kind: Node, metadata: {name: b, labels: {side: b, gpu: "yes"}}, status: {allocatable: {pods: 9}}}
"""


def daemon_set(name, image, selector, command=()):
    return (
        f"apiVersion: apps/v1\nkind: DaemonSet\nmetadata: {{name: {name}}}\nspec:\n"
        "  selector: {matchLabels: {a: b}}\n  template:\n    metadata: {labels: {a: b}}\n    spec:\n"
        f"      nodeSelector: {selector}\n      containers: [{{name: a, image: '{image}', command: {list(command)}}}]\n"
    )


@pytest.mark.parametrize(
    ("second", "nodes", "expected"),
    [
        ((XPU, "{gpu: 'yes'}"), NODES, [("error", 21)]),
        ((XPU, "{side: b}"), NODES, []),
        ((ASCEND, "{side: a}"), NODES, []),
        ((NVIDIA, "{side: a}", ["gpu-feature-discovery"]), NODES, []),
        ((XPU, "{side: a}"), None, [("warning", 21)]),
        ((XPU, "{side: b}"), None, []),
    ],
)
def test_two_plugins_for_one_device_on_one_node(tmp_path, second, nodes, expected):
    text = daemon_set("one", NVIDIA, "{side: a}") + "---\n" + daemon_set("two", *second)
    found = [item for item in findings(tmp_path, text, nodes=nodes) if item["rule"] == "rival-device-plugins"]
    assert [(item["severity"], item["line"]) for item in found] == expected
