"""The addons that operators share."""

import pytest

from tests.support import findings, generate, objects, places

TOLERATION = {"key": "gpu", "operator": "Exists", "effect": "NoSchedule"}


def spec(more="", kubernetes="1.34"):
    return f"""\
gitopsAccel: v1
name: lab
kubernetes: "{kubernetes}"
delivery: {{tool: flux, repoURL: "https://git.example.com/a.git", path: lab}}
accelerators: {{amd: {{driver: operator, driverImage: example.com/amdgpu}}}}
pools:
  a: {{accelerator: amd, nodes: 2, devices: 8, taints: ["gpu:NoSchedule"]}}
{more}"""


def releases(folder, text):
    return {item["metadata"]["name"]: item["spec"] for item in objects(generate(folder, text), "HelmRelease")}


def release(chart, values="{}"):
    return (
        f"apiVersion: helm.cattle.io/v1\nkind: HelmChart\nmetadata: {{name: {chart}, namespace: kube-system}}\n"
        f"spec:\n  chart: {chart}\n  valuesContent: |\n    {values}\n  repo: https://example.com/nvidia\n---\n"
    )


def test_both_run_where_every_pool_is_tainted_and_pull_from_the_mirror(tmp_path):
    found = releases(tmp_path, spec("registryMirror: m.example"))
    nfd, certs = (found[name]["values"] for name in ("node-feature-discovery", "cert-manager"))
    assert [nfd[part]["tolerations"][-1] for part in ("worker", "master", "gc")] == [TOLERATION] * 3
    assert nfd["image"] == {"repository": "m.example/nfd/node-feature-discovery"}
    assert nfd["worker"]["config"]["sources"]["pci"]["deviceLabelFields"] == ["vendor"]
    assert certs["crds"] == {"enabled": True, "keep": True}
    for part in ("controller", "webhook", "cainjector", "startupapicheck"):
        assert certs.get(part, certs)["tolerations"] == [TOLERATION]
        assert certs.get(part, certs)["image"] == {"repository": f"m.example/jetstack/cert-manager-{part}"}


@pytest.mark.parametrize(
    ("kubernetes", "more", "version"),
    [
        ("1.34", "", "v1.21.1"),
        ("1.31", "", "v1.19.6"),
        ("1.29", "", "v1.18.6"),
        ("1.34", "addons: {cert-manager: {version: 1.20}}", "v1.20.3"),
    ],
)
def test_the_version_suits_the_cluster(kubernetes, more, version, tmp_path):
    assert releases(tmp_path, spec(more, kubernetes))["cert-manager"]["chart"]["spec"]["version"] == version


def test_the_cluster_may_have_them(tmp_path):
    text = spec("addons: {nfd: {install: false}, cert-manager: {install: false}}")
    assert list(releases(tmp_path, text)) == ["amd-gpu-operator"]


@pytest.mark.parametrize(
    ("chart", "values", "expected"),
    [
        ("gpu-operator", "{}", [(14, 10)]),
        ("gpu-operator", "nfd: {enabled: false}", []),
        ("gpu-operator", "node-feature-discovery: {master: {instance: gpu}}", []),
        ("nvidia-device-plugin", "{}", []),
        ("nvidia-device-plugin", "gfd: {enabled: true}", [(16, 20)]),
        ("nvidia-device-plugin", "{gfd: {enabled: true}, nfd: {enabled: false}}", []),
        ("amd-gpu", "nfd: {enabled: true}", [(16, 20)]),
    ],
)
def test_a_bundled_nfd_beside_a_standalone_one(chart, values, expected, tmp_path):
    found = places(findings(tmp_path, release("node-feature-discovery") + release(chart, values)))
    assert [item[2:] for item in found if item[0] == "nfd-installed-twice"] == expected


def test_a_bundled_nfd_beside_the_specs(tmp_path):
    rules = [item["rule"] for item in findings(tmp_path, release("gpu-operator"), spec=spec())]
    assert rules.count("nfd-installed-twice") == 1


def test_cert_manager_is_missed_only_where_nothing_shows_it(tmp_path):
    operator = release("gpu-operator-charts")
    assert places(findings(tmp_path, operator)) == [("cert-manager-missing", "note", 5, 10)]
    assert findings(tmp_path, operator + release("cert-manager")) == []
