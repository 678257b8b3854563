"""Values, patches, the mirror and `install: false`, which work alike for every component."""

import pytest

from gitops_accel.pipeline.compiling.mirror import mirrored
from gitops_accel.pipeline.patches import strategic_merge
from tests.support import FIXTURES, findings, generate, objects, write

MIXED = (FIXTURES / "specs/mixed.yaml").read_text()


def with_overlay(folder, overlay):
    write(folder, {"overlay.yaml": overlay})
    return generate(folder, MIXED, "--overlay", "overlay.yaml")


def release(tree, name):
    return next(item for item in objects(tree, "HelmRelease") if item["spec"]["chart"]["spec"]["chart"] == name)


@pytest.mark.parametrize(
    ("reference", "is_prefix", "expected"),
    [
        ("nvcr.io/nvidia/k8s/cuda:1", False, "m.example/x/nvidia/k8s/cuda:1"),
        ("ubuntu:22.04", False, "m.example/x/library/ubuntu:22.04"),
        ("localhost:5000/a@sha256:0", False, "m.example/x/a@sha256:0"),
        ("m.example/x/a:1", False, "m.example/x/a:1"),
        ("docker.io", True, "m.example/x"),
        ("nvcr.io/nvidia", True, "m.example/x/nvidia"),
    ],
)
def test_the_mirror_replaces_the_registry_and_keeps_the_path(reference, is_prefix, expected):
    assert mirrored(reference, "m.example/x", is_prefix) == expected


def test_no_public_registry_is_left_under_a_mirror(tmp_path):
    tree = with_overlay(tmp_path, "registryMirror: m.example")
    text = "".join(path.read_text() for path in tree.rglob("*.yaml"))
    images = [line.split()[-1] for line in text.splitlines() if line.strip(" -").startswith("image: ")]
    assert len(images) > 10
    assert [image for image in images if not image.startswith("m.example/")] == []
    assert [host for host in ("nvcr.io", "docker.io", "registry.k8s.io", "quay.io") if host in text] == []
    listed = (tree / "images.txt").read_text()
    assert [image for image in images if image not in listed] == []
    assert listed.count("docker.io/volcanosh/") == 3


def test_values_merge_over_the_generated_ones_and_keep_null(tmp_path):
    tree = with_overlay(
        tmp_path, "accelerators: {nvidia: {values: {mig: {strategy: mixed}, operator: {resources: null}}}}"
    )
    values = release(tree, "gpu-operator")["spec"]["values"]
    assert values["operator"]["resources"] is None
    assert values["devicePlugin"]["config"]["create"] is True


def test_a_patch_reaches_its_object_and_is_mirrored(tmp_path):
    overlay = """
    registryMirror: m.example
    accelerators:
      graphcore-c600:
        patches:
          - kind: DaemonSet
            spec: {template: {spec: {containers: [{name: extra, image: quay.io/a/b:1}]}}}
    """
    sets = objects(with_overlay(tmp_path, overlay), "DaemonSet")
    images = [[part["image"] for part in item["spec"]["template"]["spec"]["containers"]] for item in sets]
    assert ["m.example/ipu/device-plugin:2.1.0", "m.example/a/b:1"] in images


def test_a_patch_that_matches_nothing_is_an_error(tmp_path):
    spec = MIXED.replace("  graphcore-c600:\n", "  graphcore-c600:\n    patches: [{kind: Deployment}]\n", 1)
    errors = [item["message"] for item in findings(tmp_path, spec) if item["severity"] == "error"]
    assert errors == ["this patch matches none of the component's objects"]


def test_what_the_cluster_has_is_left_out_and_nothing_waits_for_it(tmp_path):
    tree = with_overlay(tmp_path, "accelerators: {nvidia: {install: false}}")
    assert "gpu-operator" not in {item["spec"]["chart"]["spec"]["chart"] for item in objects(tree, "HelmRelease")}
    steps = {item["metadata"]["name"]: item["spec"].get("dependsOn", []) for item in objects(tree, "Kustomization")}
    assert {need["name"] for needs in steps.values() for need in needs} <= set(steps)
    assert "nvidia.com/gpu.shared" in str(objects(tree, "Job"))


@pytest.mark.parametrize(
    ("patch", "expected"),
    [
        ({"env": [{"name": "A", "value": "2"}]}, {"env": [{"name": "A", "value": "2"}, {"name": "B"}], "args": ["x"]}),
        ({"env": [{"name": "A", "$patch": "delete"}]}, {"env": [{"name": "B"}], "args": ["x"]}),
        ({"env": [{"$patch": "replace"}, {"name": "C"}], "args": None}, {"env": [{"name": "C"}]}),
        ({"args": ["y"], "env": None}, {"args": ["y"]}),
    ],
)
def test_strategic_merge(patch, expected):
    assert strategic_merge({"env": [{"name": "A", "value": "1"}, {"name": "B"}], "args": ["x"]}, patch) == expected
