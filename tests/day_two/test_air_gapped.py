"""Private and air-gapped sites: charts and images from inside, pull secrets, a proxy and a CA bundle."""

import json
import os
import re
import shutil
import subprocess
import tarfile
from types import SimpleNamespace

import pytest

from gitops_accel.pipeline.compiling import generate as compiler
from gitops_accel.pipeline.compiling.mirror import mirrored
from gitops_accel.source.parser import parse
from tests.support import FIXTURES, ROOT, findings, generate, objects, run, write

SCENARIO = FIXTURES / "day-two/air-gapped/cluster.yaml"
EVERYTHING = FIXTURES / "specs/everything.yaml"
CHARTS = ROOT.parent / "ext/charts"
HELM = shutil.which("helm") or shutil.which("helm", path=ROOT.parent / "tools/k134/bin")
KUSTOMIZE = shutil.which("kustomize") or shutil.which("kustomize", path=ROOT.parent / "tools/k134/bin")
needs_charts = pytest.mark.skipif(
    not (HELM and KUSTOMIZE and CHARTS.is_dir()), reason="needs helm, kustomize and the real charts"
)
TOOLS = ("flux", "argocd", "helm")
REGISTRIES = ("docker.io", "gcr.io", "ghcr.io", "nvcr.io", "quay.io", "registry.k8s.io", "myhuaweicloud.com")
SITE = """
imagePullSecrets: [site-pull]
proxy: {https: "http://proxy.example.com:3128", noProxy: [10.0.0.0/8]}
caBundle: {configMap: site-ca}
"""
DIRECT = "10.0.0.0/8,localhost,127.0.0.1,169.254.169.254,.svc,.cluster.local,$(KUBERNETES_SERVICE_HOST)"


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


@pytest.mark.parametrize("base", sorted((FIXTURES / "specs").glob("*.yaml")), ids=lambda path: path.stem)
def test_no_mirrored_example_names_a_public_host(tmp_path, monkeypatch, base):
    # Other tests validate these trees, which is most of the time.
    monkeypatch.setattr(compiler, "validate_sources", lambda *_, **__: SimpleNamespace(findings=[]))
    for tool in TOOLS:
        overlay = f'delivery: {{tool: {tool}, repoURL: "https://git.example.com/f.git", path: out}}\n'
        overlay += "registryMirror: m.example.com\nchartMirror: oci://m.example.com/charts"
        write(tmp_path, {"overlay.yaml": overlay})
        files = compiler.compile_spec(str(base), [str(tmp_path / "overlay.yaml")]).files
        copied = files.pop("images.txt", "") + files.pop("charts.txt", "")
        public = {*REGISTRIES, *re.findall(r"(?:^|://)([\w-]+(?:\.[\w-]+)+)/", copied, re.MULTILINE)}
        for path, text in files.items():
            named = {*re.findall(r"\w+://([\w.-]+)", text), *(host for host in public if host in text)}
            # That README says which step still needs the internet.
            named -= {"repo.radeon.com"} if path == "README.md" else set()
            assert [host for host in named if not host.endswith((".example.com", ".svc"))] == [], (tool, path)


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
    direct = DIRECT.replace("localhost", "vipu.example.com,localhost")
    for pod in found:
        assert pod["imagePullSecrets"] == [{"name": "site-pull"}]
        assert {"name": "site-ca-bundle", "configMap": {"name": "site-ca"}} in pod["volumes"]
        for container in (*pod["containers"], *pod.get("initContainers", ())):
            env = {item["name"]: item.get("value") for item in container["env"]}
            assert (env["https_proxy"], env["NO_PROXY"]) == ("http://proxy.example.com:3128", direct)
            assert env["SSL_CERT_FILE"] == "/etc/site-ca-bundle/ca.crt"
            assert "/etc/site-ca-bundle" in [item["mountPath"] for item in container["volumeMounts"]]


def test_what_is_not_reached_is_named(everything):
    assert set(re.findall(r"warning\[(.*?)]", everything[1])) == {
        "site-setting-unreached",
        "graphcore-kubernetes-version",
    }
    assert re.findall(r"]: (\w+) does not reach (.*)", everything[1]) == [
        (key, "the pods of DeviceConfig amd-mi300 and the pods of GpuDevicePlugin arc") for key in ("proxy", "caBundle")
    ]


def test_under_argo_the_warning_names_the_pods_that_values_leave_out(tmp_path):
    def unreached(more):
        text = spec("argocd", more=SITE).replace("{nvidia: {}}", f"{{amd: {{driver: preinstalled{more}}}}}")
        text = text.replace("nvidia, model: Tesla-T4", "amd, model: MI300X")
        return next(item["message"] for item in findings(tmp_path, text) if item["message"].startswith("proxy"))

    assert unreached("") == "proxy does not reach chart gpu-operator-charts and the pods of DeviceConfig amd-gpu"
    assert "reach the operator in chart gpu-operator-charts and" in unreached(", values: {kmm: {enabled: true}}")


def test_the_users_own_values_stay(tmp_path):
    own = "values: {driver: {imagePullSecrets: [ngc], env: [{name: HTTPS_PROXY, value: other}]}}"
    driver = operator(generate(tmp_path, spec("flux", own, SITE)))["values"]["driver"]
    assert (driver["imagePullSecrets"], driver["certConfig"]) == (["ngc", "site-pull"], {"name": "site-ca"})
    assert [item["value"] for item in driver["env"]] == ["other", DIRECT, DIRECT]


@needs_charts
@pytest.mark.parametrize(
    "chart",
    [
        "gpu-operator",
        "cert-manager",
        "gpu-operator-charts",
        "node-feature-discovery",
        "hami",
        "intel-device-plugins-operator",
        "ipu-operator",
        "kueue",
        "neuron-helm-chart",
        "volcano",
    ],
)
def test_the_real_chart_takes_the_settings(everything, tmp_path, chart):
    check_real_chart(everything[0], tmp_path, chart)


@needs_charts
@pytest.mark.parametrize(
    ("fixture", "chart"), [("nvidia-plugin", "nvidia-device-plugin"), ("nvidia-dra-driver", "dra-driver-nvidia-gpu")]
)
def test_nvidias_other_charts_take_them(tmp_path, fixture, chart):
    flux = 'delivery: {tool: flux, repoURL: "https://git.example.com/fleet.git", path: out}'
    check_real_chart(overlaid(tmp_path, FIXTURES / f"specs/{fixture}.yaml", SITE + flux)[0], tmp_path, chart)


def check_real_chart(tree, tmp_path, chart):
    releases = [item for item in objects(tree, "HelmRelease") if item["spec"]["chart"]["spec"]["chart"] == chart]
    release, namespace = releases[0]["spec"], releases[0]["metadata"]["namespace"]
    (values := tmp_path / "values.json").write_text(json.dumps(release.get("values", {})))
    arguments = [HELM, "template", release["releaseName"], CHARTS / chart, "--kube-version", "1.34.0", "--skip-tests"]
    arguments += ["--values", values, "--namespace", namespace, "--api-versions", "resource.k8s.io/v1"]
    text = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    # Without the CRDs, which are most of the text.
    parts = [part for part in text.split("\n---\n") if "\nkind: CustomResourceDefinition" not in part]
    rendered = [item for item in parse("\n---\n".join(parts)).documents if item]
    accounts = {item["metadata"]["name"]: item for item in rendered if item.get("kind") == "ServiceAccount"}
    before = [item for item in rendered if pods(item)]
    after = post_rendered(tmp_path, before, release)
    assert before and containers_of(after) == containers_of(before)
    for pod in pods(after):
        secrets = pod.get("imagePullSecrets") or accounts.get(pod.get("serviceAccountName"), {}).get("imagePullSecrets")
        assert secrets == [{"name": "site-pull"}], pod["containers"][0]["name"]
    # Hooks call only the API server.
    for pod in pods([item for item in after if "helm.sh/hook" not in (item["metadata"].get("annotations") or {})]):
        assert {"name": "site-ca-bundle", "configMap": {"name": "site-ca"}} in pod["volumes"]
        for container in pod["containers"]:
            assert {"HTTPS_PROXY", "no_proxy", "SSL_CERT_FILE"} <= {item["name"] for item in container["env"]}
            assert "/etc/site-ca-bundle" in [item["mountPath"] for item in container["volumeMounts"]]


def containers_of(workloads):
    def names(item):
        return sorted((part["name"], "image" in part) for pod in pods(item) for part in pod["containers"])

    return {
        (item["kind"], item["metadata"].get("namespace"), item["metadata"]["name"]): names(item) for item in workloads
    }


def post_rendered(folder, workloads, release):
    patches = release.get("postRenderers", [{"kustomize": {}}])[0]["kustomize"]
    files = {"kustomization.yaml": json.dumps({"resources": ["all.yaml"], **patches})}
    write(folder / "render", files | {"all.yaml": "\n---\n".join(map(json.dumps, workloads))})
    return parse(subprocess.check_output([KUSTOMIZE, "build", folder / "render"], text=True)).documents


def custom(chart, tool="flux", more="", plugin=""):
    plugin = f"test: {{image: 'r.example/t:1', command: [ls]}}, {plugin}"
    plugins = f"fpga: {{resources: {{example.com/fpga: 1}}, chart: {{name: fpga, version: 1.10.0, {chart}}}, {plugin}}}"
    text = spec(tool, more=more).replace("nvidia: {}", f"custom: {{plugins: {{{plugins}}}}}")
    return text.replace("nvidia, model: Tesla-T4, nodes: 1, devices: 1", "custom, plugins: [fpga], nodes: 1")


@pytest.mark.skipif(not KUSTOMIZE, reason="needs kustomize")
def test_an_unknown_charts_pods_are_patched_and_keep_the_users_variable(tmp_path):
    text = custom("path: charts/fpga", more=SITE, plugin="values: {env: {no_proxy: mine}}")
    (release,) = objects(generate(tmp_path, text), "HelmRelease")
    own = {"name": "main", "image": "a", "env": [{"name": "no_proxy", "value": "mine"}]}
    workloads = [
        {"apiVersion": api, "kind": kind, "metadata": {"name": "a"}, "spec": {"template": {"spec": pod}}}
        for api, kind, pod in (
            ("apps/v1", "DaemonSet", {"containers": [own, {"name": "side", "image": "b"}]}),
            ("batch/v1", "Job", {"containers": [{"name": "job", "image": "c", "env": None}], "volumes": None}),
        )
    ]
    plugin, job = pods(post_rendered(tmp_path, workloads, release["spec"]))
    assert plugin["imagePullSecrets"] == job["imagePullSecrets"] == [{"name": "site-pull"}]
    assert plugin["volumes"] == job["volumes"] == [{"name": "site-ca-bundle", "configMap": {"name": "site-ca"}}]
    assert [item["name"] for item in (*plugin["containers"], *job["containers"])] == ["main", "side", "job"]
    env = {item["name"]: item["value"] for item in plugin["containers"][0]["env"]}
    assert (env["HTTPS_PROXY"], env["no_proxy"], env.get("NO_PROXY")) == ("http://proxy.example.com:3128", "mine", None)


@pytest.mark.parametrize(("version", "passes_on"), [("0.34.0", True), ("0.32.1", False)])
def test_intels_operator_passes_the_pull_secret_on_from_0_34(tmp_path, version, passes_on):
    text = spec(more="imagePullSecrets: [site-pull]").replace("nvidia: {}", f"intel-gpu: {{version: {version}}}")
    write(tmp_path, {"cluster.yaml": text.replace("nvidia, model: Tesla-T4", "intel-gpu, driver: xe")})
    tree, output = overlaid(tmp_path, "cluster.yaml", "tests: none")
    assert ("DEVICEPLUGIN_SECRET" in str(objects(tree, "HelmRelease"))) is passes_on
    assert ("imagePullSecrets does not reach the pods of GpuDevicePlugin gpu" in output) is not passes_on


def test_the_readme_lists_the_namespaces_that_a_chart_puts_pods_in(tmp_path):
    text = spec(more=SITE).replace("nvidia: {}", "neuron: {namespace: neuron, values: {scheduler: {enabled: true}}}")
    text = text.replace("nvidia, model: Tesla-T4, nodes: 1, devices: 1", "neuron, instanceType: inf2.xlarge, nodes: 1")
    listed = re.search("these namespaces: .*", (generate(tmp_path, text) / "README.md").read_text())[0]
    assert listed == "these namespaces: `kube-system`, `neuron`, `neuron-tests`."


def test_a_value_that_holds_one_secret_keeps_the_users_and_the_sites_is_patched_in(tmp_path):
    more = (
        "imagePullSecrets: [site-pull]\naddons: {volcano: {install: true, values: {basic: {image_pull_secret: own}}}}"
    )
    releases = {
        item["metadata"]["name"]: item["spec"] for item in objects(generate(tmp_path, spec(more=more)), "HelmRelease")
    }
    assert releases["volcano"]["values"]["basic"]["image_pull_secret"] == "own"
    assert "- name: site-pull" in releases["volcano"]["postRenderers"][0]["kustomize"]["patches"][0]["patch"]


def test_an_older_amd_chart_is_patched_since_it_has_no_value_for_pull_secrets(tmp_path):
    text = spec(more="imagePullSecrets: [site-pull]")
    old = "version: v1.4.1, deviceConfigs: {install: false}, omitValues: [kmm.watch, remediation]"
    text = text.replace("nvidia: {}", f"amd: {{{old}, driver: preinstalled}}")
    tree = generate(tmp_path, text.replace("nvidia, model: Tesla-T4", "amd, model: MI300X"))
    (release,) = [item["spec"] for item in objects(tree, "HelmRelease") if "amd" in item["metadata"]["name"]]
    assert "site-pull" in str(release["postRenderers"]) and "site-pull" not in str(release["values"])


LOGIN = "chartMirror: {repository: 'oci://r.example/all', secretName: login, certSecretName: tls}\n"


def test_each_repository_gets_only_its_own_secrets(tmp_path):
    own = "chart: {repository: 'https://c.example/nv', secretName: nv}"
    tree = generate(tmp_path, spec("flux", own, LOGIN + "addons: {nfd: {install: true}}"))
    sources = [item["spec"] for item in objects(tree, "HelmRepository")]
    assert {item["url"]: (item["secretRef"], item.get("certSecretRef")) for item in sources} == {
        "https://c.example/nv": ({"name": "nv"}, None),
        "oci://r.example/all": ({"name": "login"}, {"name": "tls"}),
    }
    assert "`login`, as `secretRef`. Create it in `node-feature-discovery`." in (tree / "README.md").read_text()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (spec("argocd", more=LOGIN), [("unused-setting", "warning")] * 2),
        (spec("flux, version: '2.0'", more=LOGIN), [("chart-source", "error")]),
        (spec(more="chartMirror: {secretName: login}"), [("invalid-spec", "error")]),
        (spec("flux", "chart: {path: op, secretName: login}"), [("invalid-spec", "error")]),
        (custom("selectorKeys: [a]"), [("invalid-spec", "error")]),
        (custom("path: fpga.tgz", "argocd"), [("chart-source", "error")]),
    ],
)
def test_a_source_that_cannot_work_is_said(tmp_path, text, expected):
    assert said(tmp_path, text) == expected


def test_a_custom_chart_comes_from_git(tmp_path):
    tree = generate(tmp_path, custom("path: charts/fpga"))
    assert objects(tree, "HelmRepository") == []
    assert objects(tree, "HelmRelease")[0]["spec"]["chart"]["spec"]["chart"] == "./charts/fpga"
    assert rows(tree / "charts.txt") == [["fpga", "1.10.0", "-", "./charts/fpga"]]


@pytest.mark.parametrize(
    ("path", "chart", "expected"),
    [
        ("c.tgz", "{name: fpga, version: v1.10.0+site.1}", None),
        ("c.tgz", "{name: fpga, version: 1.9.0}", "holds fpga 1.9.0, but the values and images are those of 1.10.0"),
        ("c", "{name: other, version: 1.10.0}", "holds the chart other, not fpga"),
        ("c", "[", "is not a folder with a Chart.yaml that gives a name and a version"),
        ("page.tgz", "", "is not a gzipped tarball of a chart's folder that gives a name and a version"),
        ("gone", "", "is not in this Git repository, so its version is unchecked"),
    ],
)
def test_a_chart_in_git_is_checked(tmp_path, path, chart, expected):
    files = {".git/HEAD": "", "c/A/Chart.yaml": "{name: sub, version: 0.1.0}", "c/Chart.yaml": chart, "page.tgz": "<p>"}
    write(tmp_path, files)
    with tarfile.open(tmp_path / "c.tgz", "w:gz") as archive:
        archive.add(tmp_path / "c", "fpga")
    found = findings(tmp_path, {"clusters/lab.yaml": custom(f"path: {path}")})
    messages = [item["message"] for item in found if item["rule"] == "chart-in-git"]
    assert messages == ([f"{path} {expected}"] if expected else [])
