import pytest

from tests.support import FIXTURES, findings, generate, objects, places, plan

SPEC = (FIXTURES / "specs/graphcore-c600.yaml").read_text()
IMAGE = "image: registry.example.com/ipu/device-plugin:1.0.0"


def with_settings(*lines):
    return SPEC.replace(IMAGE, "\n    ".join(lines))


def pod_of(item):
    return item["spec"]["template"]["spec"]


def test_each_card_is_one_ipu(tmp_path):
    pools = plan(tmp_path, SPEC)
    assert [pool["allocatable"]["c600.graphcore.ai/ipu"] for pool in pools.values()] == ["8", "2"]


def test_plugin_and_tests_run_on_the_pools(tmp_path):
    tree = generate(tmp_path, SPEC)
    (plugin,) = map(pod_of, objects(tree, "DaemonSet"))
    terms = plugin["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]["nodeSelectorTerms"]
    assert [term["matchExpressions"][0]["values"] for term in terms] == [["serving"], ["staging"]]
    serving, staging = map(pod_of, objects(tree, "Job"))
    assert plugin["tolerations"] == serving["tolerations"]
    assert "tolerations" not in staging
    assert serving["containers"][0]["resources"]["limits"] == {"c600.graphcore.ai/ipu": 1}


def test_settings_reach_the_plugin(tmp_path):
    mounts = "mounts: [{hostPath: /data/plugins, mountPath: /var/lib/kubelet/device-plugins}]"
    tree = generate(tmp_path, with_settings(IMAGE, "version: 1.10", "privileged: false", mounts))
    (plugin,) = map(pod_of, objects(tree, "DaemonSet"))
    (container,) = plugin["containers"]
    assert container["image"] == "registry.example.com/ipu/device-plugin:1.10"
    assert container["securityContext"] == {"privileged": False}
    assert plugin["volumes"] == [{"name": "host-1", "hostPath": {"path": "/data/plugins"}}]
    assert container["volumeMounts"][0]["mountPath"] == "/var/lib/kubelet/device-plugins"


def test_an_installed_plugin_needs_no_image(tmp_path):
    tree = generate(tmp_path, with_settings("install: false"))
    assert objects(tree, "DaemonSet") == []
    assert {job["metadata"]["namespace"] for job in objects(tree, "Job")} == {"graphcore-c600-tests"}


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["namespace: ipu"], ("graphcore-plugin-image-missing", "error", 8, 3)),
        ([IMAGE, "mounts: [{hostPath: /dev}]"], ("graphcore-plugin-mounts", "warning", 10, 5)),
        ([IMAGE, "mounts: [{hostPath: /var}, {hostPath: /var/}]"], ("graphcore-plugin-mounts", "error", 10, 43)),
    ],
)
def test_spec_mistakes(tmp_path, lines, expected):
    assert places(findings(tmp_path, with_settings(*lines))) == [expected]


@pytest.mark.parametrize("image", ["image: Not An Image", "image: [a]", "image: 3"])
def test_a_malformed_image_is_one_finding(tmp_path, image):
    assert [item["line"] for item in findings(tmp_path, with_settings(image))] == [9]
