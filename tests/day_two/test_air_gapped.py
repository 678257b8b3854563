"""Private and air-gapped sites: charts and images from inside, pull secrets, a proxy and a CA bundle."""

import json
import os
import re
import shutil
import subprocess
import tarfile

import pytest

from gitops_accel.pipeline.mirror import mirrored
from gitops_accel.source.parser import parse
from tests.support import FIXTURES, ROOT, findings, generate, objects, run, write

SCENARIO = FIXTURES / "day-two/air-gapped/cluster.yaml"
EVERYTHING = FIXTURES / "specs/everything.yaml"
CHARTS = ROOT.parent / "ext/charts"
HELM = shutil.which("helm") or shutil.which("helm", path=ROOT.parent / "tools/k134/bin")
needs_charts = pytest.mark.skipif(not HELM or not CHARTS.is_dir(), reason="needs helm and the real charts")
TOOLS = ("flux", "argocd", "helm")
SITE = """
imagePullSecrets: [site-pull]
proxy: {https: "http://proxy.example.com:3128", noProxy: [10.0.0.0/8]}
caBundle: {configMap: site-ca}
"""
DIRECT = "10.0.0.0/8,localhost,127.0.0.1,.svc,.cluster.local,$(KUBERNETES_SERVICE_HOST)"


def spec(tool="flux", nvidia="", more=""):
    return f"""gitopsAccel: v1
name: lab
kubernetes: "1.34"
delivery: {{tool: {tool}, repoURL: "https://git.example.com/fleet.git", path: out}}
accelerators: {{nvidia: {{{nvidia}}}}}
pools: {{gpu: {{accelerator: nvidia, model: Tesla-T4, nodes: 1, devices: 1}}}}
{more}"""


def overlaid(folder, base, overlay):
    write(folder, {"overlay.yaml": overlay})
    result = run("generate", base, "--overlay", "overlay.yaml", "-o", "out", cwd=folder)
    assert result.code == 0, result.out + result.err
    return folder / "out", result.out + result.err


def rows(path):
    return [line.split() for line in path.read_text().splitlines() if not line.startswith("#")]


def pods(value):
    if isinstance(value, dict) and isinstance(value.get("containers"), list):
        return [value]
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [pod for child in children for pod in pods(child)]


def operator(tree):
    return next(item["spec"] for item in objects(tree, "HelmRelease") if item["metadata"]["name"] == "gpu-operator")


def said(folder, text):
    return [(item["rule"], item["severity"]) for item in findings(folder, text) if item["severity"] != "note"]


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    more = "registryMirror: registry.example.com\naccelerators: {amd: {values: {kmm: {enabled: true}}}}"
    return overlaid(tmp_path_factory.mktemp("site"), EVERYTHING, SITE + more)


@pytest.mark.parametrize("tool", TOOLS)
def test_only_the_lists_of_what_to_copy_name_a_public_host(tmp_path, tool):
    overlay = f"delivery: {{tool: {tool}}}\n"
    if tool == "argocd":
        overlay += "accelerators: {nvidia: {valuesFrom: null}, graphcore-ipu-pod: {chart: {path: charts/ipu-operator}}}"
    tree, output = overlaid(tmp_path, SCENARIO, overlay)
    assert set(re.findall(r"warning\[(.*?)]", output)) <= {"graphcore-kubernetes-version", "argocd-manual-patch"}
    images, charts = rows(tree / "images.txt"), rows(tree / "charts.txt")
    assert all(target.startswith("registry.example.com/") for _, target in images)
    assert " ".join(row[0] for row in charts) == (
        "gpu-operator gpu-operator-charts ipu-operator node-feature-discovery volcano"
    )
    public = {source.split("/")[0] for source, _ in images if "." in source.split("/")[0].split(":")[0]}
    public |= {row[2].split("/")[2] for row in charts}
    assert {"nvcr.io", "helm.ngc.nvidia.com"} <= public
    for path in tree.rglob("*"):
        if path.is_file() and path.name not in ("images.txt", "charts.txt"):
            text = path.read_text()
            assert [host for host in public if host in text] == [], path
            hosts = re.findall(r"\w+://([\w.-]+)", text)
            assert [host for host in hosts if not host.endswith((".example.com", ".svc"))] == [], path


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("nvcr.io/nvidia/x:1", "m.example/nv/nvidia/x:1"),
        ("busybox:1", "m.example/hub/library/busybox:1"),
        ("quay.io/a/b", "quay.io/a/b"),
        ("m.example/nv/nvidia/x:1", "m.example/nv/nvidia/x:1"),
    ],
)
def test_a_map_mirrors_each_registry_apart(reference, expected):
    assert mirrored(reference, {"nvcr.io": "m.example/nv", "docker.io": "m.example/hub"}) == expected


def test_an_unmapped_registry_is_a_warning_until_it_is_mapped_to_itself(tmp_path):
    text = spec(more="registryMirror: {nvcr.io: m.example}")
    assert said(tmp_path, text) == [("registry-not-mirrored", "warning")]
    assert said(tmp_path, text.replace("{nvcr.io", "{registry.k8s.io: registry.k8s.io, nvcr.io")) == []


def test_a_components_repository_wins_over_the_chart_mirror(tmp_path):
    text = spec("flux", 'chart: {repository: "oci://r.example/nv"}', "chartMirror: https://c.example/all\n")
    text += "addons: {nfd: {install: true}}"
    sources = [item["spec"] for item in objects(generate(tmp_path, text), "HelmRepository")]
    assert sorted((item["url"], item.get("type")) for item in sources) == [
        ("https://c.example/all", None),
        ("oci://r.example/nv", "oci"),
    ]


def test_flux_takes_a_tarball_from_git_and_values_from_a_secret(tmp_path):
    release = operator(generate(tmp_path, spec("flux", "chart: {path: charts/op.tgz}, valuesFrom: [{name: own}]")))
    source = {"kind": "GitRepository", "name": "lab-accelerators", "namespace": "flux-system"}
    assert release["chart"] == {"spec": {"chart": "./charts/op.tgz", "sourceRef": source}}
    assert release["valuesFrom"] == [{"kind": "Secret", "name": "own", "valuesKey": "values.yaml"}]


def test_argo_takes_a_folder_from_git(tmp_path):
    tree = generate(tmp_path, spec("argocd", "chart: {path: ./charts/op/}"))
    (source,) = [s for item in objects(tree, "Application") if (s := item["spec"]["source"]).get("path") == "charts/op"]
    assert (source["repoURL"], source["targetRevision"]) == ("https://git.example.com/fleet.git", "main")
    assert "chart" not in source and source["helm"]["releaseName"] == "gpu-operator"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (spec("argocd", "chart: {path: op.tgz}"), ("chart-source", "error")),
        (spec("flux", "chart: {path: op.tar.gz}"), ("chart-source", "warning")),
        (spec("helm", "chart: {path: op}").replace(", path: out", ""), ("chart-source", "error")),
        (spec("argocd", "valuesFrom: [{name: own}]"), ("values-from-unsupported", "error")),
        (spec("flux", "chart: {path: op, repository: 'oci://r.example'}"), ("invalid-spec", "error")),
        (spec("flux", "chart: {path: a/../../op}"), ("invalid-spec", "error")),
        (spec(more="proxy: {http: 'http://me:secret@p.example'}"), ("invalid-spec", "error")),
        (spec(more="proxy: {noProxy: [a]}"), ("invalid-spec", "error")),
        (spec(more="registryMirror: {nvcr.io/nvidia: m.example}"), ("invalid-spec", "error")),
        (spec(more="registryMirror: {nvcr.io: [m.example]}"), ("invalid-spec", "error")),
    ],
)
def test_what_cannot_work_is_said(tmp_path, text, expected):
    assert said(tmp_path, text) == [expected]


@pytest.mark.skipif(not HELM, reason="needs helm")
@pytest.mark.parametrize("path", ["charts/op", "charts/op.tar.gz"])
def test_the_script_gives_helm_the_chart_in_git_and_the_values_file(tmp_path, path):
    """The script runs with `helm template` in place of an install, and with no cluster."""
    own = "valuesFrom: [{name: own}], values: {driver: {version: 580.95.05}}"
    tree = generate(tmp_path, spec("helm", f"chart: {{path: {path}}}, {own}"))
    files = {
        "charts/op/Chart.yaml": "{apiVersion: v2, name: gpu-operator, version: 1.0.0}",
        "charts/op/templates/a.yaml": "seen: {{ .Values.token }} {{ .Values.driver.version }}",
        "private/own/values.yaml": "{token: abc, driver: {version: 570.1.1}}",
        "bin/kubectl": '#!/bin/sh\n[ "$1" != kustomize ] || cat "$2/rendered.yaml"\n',
        "bin/helm": f'#!/bin/sh\n[ "$1" = upgrade ] || exec {HELM} "$@"\nshift 2\nexec {HELM} template "$@"\n',
    }
    write(tmp_path, files)
    for program in (tmp_path / "bin").iterdir():
        program.chmod(0o755)
    with tarfile.open(tmp_path / "charts/op.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "charts/op", "gpu-operator")

    def install(**variables):
        variables["PATH"] = f"{tmp_path}/bin:{os.environ['PATH']}"
        return subprocess.run([tree / "install.sh"], env=variables, capture_output=True, text=True, check=False)

    for refused in (install(), install(VALUES_FROM=str(tmp_path))):
        assert (bool(refused.returncode), refused.stdout) == (True, "")
    done = install(VALUES_FROM=str(tmp_path / "private"))
    assert done.returncode == 0, done.stderr
    assert "seen: abc 580.95.05" in done.stdout


def test_every_plain_pod_gets_the_secret_the_proxy_and_the_bundle(everything):
    found = [pod for item in objects(everything[0]) if item["kind"] != "HelmRelease" for pod in pods(item)]
    assert len(found) > 15
    for pod in found:
        assert pod["imagePullSecrets"] == [{"name": "site-pull"}]
        assert {"name": "site-ca-bundle", "configMap": {"name": "site-ca"}} in pod["volumes"]
        for container in (*pod["containers"], *pod.get("initContainers", ())):
            env = {item["name"]: item.get("value") for item in container["env"]}
            assert (env["https_proxy"], env["NO_PROXY"]) == ("http://proxy.example.com:3128", DIRECT)
            assert env["SSL_CERT_FILE"] == "/etc/site-ca-bundle/ca.crt"
            assert "/etc/site-ca-bundle" in [item["mountPath"] for item in container["volumeMounts"]]


def test_what_is_not_reached_is_named(everything):
    assert set(re.findall(r"warning\[(.*?)]", everything[1])) == {
        "site-setting-unreached",
        "graphcore-kubernetes-version",
    }
    expected = "imagePullSecrets does not reach chart intel-device-plugins-operator and the pods of GpuDevicePlugin arc"
    assert f"{expected}\n" in everything[1]


def test_amds_chart_takes_a_proxy_only_for_kmm(tmp_path):
    _, output = overlaid(tmp_path, SCENARIO, SITE)
    assert "chart gpu-operator-charts" in re.search("proxy does not reach .*", output)[0]


def test_the_users_own_values_stay(tmp_path):
    own = "values: {driver: {imagePullSecrets: [ngc], env: [{name: HTTPS_PROXY, value: other}]}}"
    driver = operator(generate(tmp_path, spec("flux", own, SITE)))["values"]["driver"]
    assert (driver["imagePullSecrets"], driver["certConfig"]) == (["ngc", "site-pull"], {"name": "site-ca"})
    assert [item["value"] for item in driver["env"]] == ["other", DIRECT, DIRECT]


@needs_charts
@pytest.mark.parametrize(
    ("chart", "also"),
    [
        ("gpu-operator", ["proxy.example.com", "site-ca"]),
        ("cert-manager", ["proxy.example.com", "site-ca"]),
        ("gpu-operator-charts", ["proxy.example.com"]),
        ("node-feature-discovery", ["proxy.example.com"]),
        ("hami", ["proxy.example.com"]),
        ("ipu-operator", []),
        ("kueue", []),
        ("neuron-helm-chart", []),
        ("volcano", []),
    ],
)
def test_the_real_chart_takes_the_settings(everything, tmp_path, chart, also):
    check_real_chart(everything[0], tmp_path, chart, also)


@needs_charts
@pytest.mark.parametrize(
    ("fixture", "chart", "also"),
    [("nvidia-plugin", "nvidia-device-plugin", []), ("nvidia-dra-driver", "dra-driver-nvidia-gpu", ["proxy.example"])],
)
def test_nvidias_other_charts_take_them(tmp_path, fixture, chart, also):
    flux = 'delivery: {tool: flux, repoURL: "https://git.example.com/fleet.git", path: out}'
    check_real_chart(overlaid(tmp_path, FIXTURES / f"specs/{fixture}.yaml", SITE + flux)[0], tmp_path, chart, also)


def check_real_chart(tree, tmp_path, chart, also):
    releases = [item["spec"] for item in objects(tree, "HelmRelease")]
    (release,) = [item for item in releases if item["chart"]["spec"]["chart"] == chart]
    (values := tmp_path / "values.json").write_text(json.dumps(release["values"]))
    arguments = [HELM, "template", "t", CHARTS / chart, "--kube-version", "1.34.0", "--skip-tests", "--values", values]
    arguments += ["--namespace", "test", "--api-versions", "resource.k8s.io/v1"]
    text = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    rendered = [item for item in parse(text).documents if item]
    accounts = {item["metadata"]["name"]: item for item in rendered if item.get("kind") == "ServiceAccount"}
    assert pods(rendered)
    for pod in pods(rendered):
        secrets = pod.get("imagePullSecrets") or accounts.get(pod.get("serviceAccountName"), {}).get("imagePullSecrets")
        assert secrets == [{"name": "site-pull"}], pod["containers"][0]["name"]
    assert [word for word in also if word not in text] == []
