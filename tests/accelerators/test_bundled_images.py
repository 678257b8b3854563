"""The mirror reaches the parts that a vendor's chart bundles, where a spec keeps them."""

import pytest

from tests.support import generate, objects

MIRROR = "mirror.example.com"
NFD = "nfd/node-feature-discovery"
REMEDIATION = "argoproj/workflow-controller:v4.0.3"
PLUGIN = "mode: devicePlugin"


def mirrored(folder, accelerator, settings):
    """The values of the vendor's release, and the list of images to copy."""
    tree = generate(
        folder,
        f"""
        gitopsAccel: v1
        name: lab
        kubernetes: "1.34"
        delivery: {{tool: flux, repoURL: "https://git.example.com/a.git", path: lab}}
        registryMirror: {MIRROR}
        imagePullSecrets: [login]
        addons: {{nfd: {{install: false}}}}
        accelerators: {{{accelerator}: {{{settings}}}}}
        pools:
          a: {{accelerator: {accelerator}, nodes: 1, devices: 1}}
        """,
    )
    (release,) = objects(tree, "HelmRelease")
    return release["spec"]["values"], (tree / "images.txt").read_text()


@pytest.mark.parametrize(
    ("accelerator", "settings", "block", "tag"),
    [
        ("amd", "omitValues: [node-feature-discovery]", "node-feature-discovery", "v0.18.3"),
        ("amd", "values: {node-feature-discovery: {enabled: true}}", "node-feature-discovery", "v0.18.3"),
        ("nvidia", f"{PLUGIN}, omitValues: [nfd.enabled]", "nfd", "v0.19.0"),
        ("nvidia", f"{PLUGIN}, values: {{nfd: {{enabled: true, image: {{tag: v0.18.0}}}}}}", "nfd", "v0.18.0"),
    ],
)
def test_a_charts_own_nfd_is_mirrored(accelerator, settings, block, tag, tmp_path):
    values, images = mirrored(tmp_path, accelerator, settings)
    assert values[block]["image"]["repository"] == f"{MIRROR}/{NFD}"
    assert f"registry.k8s.io/{NFD}:{tag} {MIRROR}/{NFD}:{tag}" in images.splitlines()


@pytest.mark.parametrize(
    ("accelerator", "settings"),
    [("amd", ""), ("nvidia", PLUGIN), ("nvidia", f"{PLUGIN}, featureDiscovery: false, omitValues: [nfd.enabled]")],
)
def test_one_that_does_not_run_is_left_alone(accelerator, settings, tmp_path):
    values, images = mirrored(tmp_path, accelerator, settings)
    assert NFD not in f"{values} {images}"


def test_the_device_plugins_nfd_gets_the_pull_secrets(tmp_path):
    values, _ = mirrored(tmp_path, "nvidia", f"{PLUGIN}, omitValues: [nfd.enabled]")
    assert values["nfd"]["imagePullSecrets"] == [{"name": "login"}]


def test_amds_other_parts_are_mirrored(tmp_path):
    values, images = mirrored(tmp_path, "amd", "omitValues: [remediation], values: {kmm: {enabled: true}}")
    assert values["remediation"] == {"controller": {"image": f"{MIRROR}/{REMEDIATION}"}}
    assert f"{MIRROR}/rocm/kernel-module-management-operator:latest" in images


def test_an_amd_chart_without_remediation_gets_no_value_for_it(tmp_path):
    settings = "version: v1.4.1, deviceConfigs: {install: false}, omitValues: [kmm.watch, remediation]"
    values, images = mirrored(tmp_path, "amd", settings)
    assert "remediation" not in values and REMEDIATION not in images
