import shutil

import pytest

from tests.support import findings, places, write

APPLICATION = """
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: gpu, namespace: argocd}
spec:
  project: default
  destination: {server: "https://kubernetes.default.svc", namespace: gpu}
  source:
    repoURL: %s
    chart: gpu-operator
    targetRevision: v26.7.0
    helm:
      %s
"""
NVIDIA = "https://helm.ngc.nvidia.com/nvidia"


def helm(folder, files):
    return [item for item in findings(folder, files) if item["rule"].startswith(("helm-value", "yaml"))]


@pytest.mark.parametrize(
    ("version", "values", "expected"),
    [
        ("v26.7.0", "driver: {enable: false}", [("helm-value-unknown", "warning", 2, 10)]),
        ("v25.3.0", "driver: {enable: false}", [("helm-value-unknown", "warning", 2, 10)]),
        ("v26.7.0", "driver: {novelty: 1}", [("helm-value-unknown", "warning", 2, 10)]),
        ("v25.3.0", "driver: {novelty: 1}", []),
        ("v26.7.0", "driver: false", [("helm-value-type", "error", 2, 9)]),
        ("v25.3.0", "driver: false", [("helm-value-type", "warning", 2, 9)]),
        ("v26.7.0", "driver: {env: [{name: A, value: true}]}", [("helm-value-type", "error", 2, 33)]),
        ("v26.7.0", "driver: {enabled: 'false'}", []),
        ("v26.7.0", "driver: {enabled: nope}", [("helm-value-type", "error", 2, 19)]),
        ("v26.7.0", "node-feature-discovery: {workr: {a: 1}}", [("helm-value-unknown", "warning", 2, 26)]),
        ("v26.7.0", "common: &off {enabled: false}\ndriver: *off", []),
    ],
)
def test_values_file(tmp_path, version, values, expected):
    assert places(helm(tmp_path, f"# chart: gpu-operator {version}\n{values}\n")) == expected


def test_says_where_a_key_belongs(tmp_path):
    (found,) = helm(tmp_path, "# chart: gpu-operator v26.7.0\ndriver: {useHostMofed: true}\n")
    assert found["hint"] == "it belongs at driver.rdma.useHostMofed"


@pytest.mark.parametrize(("url", "lines"), [(NVIDIA, [12]), ("https://rocm.github.io/gpu-operator", [])])
def test_only_the_publishers_chart_is_judged(tmp_path, url, lines):
    found = helm(tmp_path, APPLICATION % (url, "parameters: [{name: driver.enable, value: 'false'}]"))
    assert [item["line"] for item in found] == lines


def test_broken_values_string(tmp_path):
    assert [item["rule"] for item in helm(tmp_path, APPLICATION % (NVIDIA, "values: 'a: [b'"))] == ["yaml-syntax"]


def test_value_file(tmp_path):
    application = APPLICATION % (NVIDIA, "valueFiles: [$values/gpu/values.yaml]")
    found = helm(tmp_path, {"app.yaml": application, "gpu/values.yaml": "driver:\n  enable: false\n"})
    assert places(found) == [("helm-value-unknown", "warning", 2, 3)]


def test_k3s_helm_chart(tmp_path):
    text = "apiVersion: helm.cattle.io/v1\nkind: HelmChart\nmetadata: {name: a}\n"
    text += f"spec: {{chart: gpu-operator, repo: '{NVIDIA}', valuesContent: 'drivr: {{enabled: false}}'}}\n"
    assert [item["hint"] for item in helm(tmp_path, text)] == ["did you mean driver?"]


def test_helm_charts_in_a_kustomization(tmp_path):
    text = f"helmCharts: [{{name: gpu-operator, repo: '{NVIDIA}', valuesInline: {{drivr: {{enabled: false}}}}}}]\n"
    files = {
        "kustomization.yaml": f"resources: [space.yaml]\n{text}",
        "space.yaml": "{apiVersion: v1, kind: Namespace, metadata: {name: gpu}}",
    }
    assert [item["hint"] for item in helm(tmp_path, files)] == ["did you mean driver?"]


@pytest.mark.skipif(not shutil.which("helm"), reason="needs helm")
@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ("{size: big}", []),
        ("{size: 3}", [("wrong-type", "app.yaml", 12)]),
        ("{}", [("helm-render-failed", "app.yaml", 9)]),
    ],
)
def test_chart_in_the_repository(tmp_path, values, expected):
    template = (
        'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  size: {{ required "size" .Values.size }}\n'
    )
    chart = "{apiVersion: v2, name: web, version: 1.0.0}"
    write(tmp_path, {"charts/web/Chart.yaml": chart, "charts/web/templates/map.yaml": template})
    application = APPLICATION % ("https://git.example.com/fleet.git", f"valuesObject: {values}")
    found = findings(tmp_path, {"app.yaml": application.replace("chart: gpu-operator", "path: charts/web")})
    assert [(item["rule"], item["path"], item["line"]) for item in found if item["severity"] != "note"] == expected


RELEASE = """
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: gpu, namespace: gpu}
spec:
  interval: 1h
  %s
"""
CHART = "chart: {spec: {chart: gpu-operator, version: v26.7.0, sourceRef: {kind: HelmRepository, name: nvidia}}}\n  "
CONFIG_MAP = "{apiVersion: v1, kind: ConfigMap, metadata: {name: values, namespace: gpu},\n data: {%s}}"


def where(found):
    return [(item["rule"], item["path"], item["line"]) for item in found]


def test_values_from(tmp_path):
    release = RELEASE % (CHART + "valuesFrom: [{kind: ConfigMap, name: values, valuesKey: own}]")
    values = CONFIG_MAP % "values.yaml: 'unused: 1',\n  own: 'drivr: {enabled: false}'"
    assert where(helm(tmp_path, {"release.yaml": release, "map.yaml": values})) == [
        ("helm-value-unknown", "map.yaml", 3)
    ]


@pytest.mark.parametrize(("target", "hints"), [("driver.enabled", []), ("driver.enable", ["did you mean enabled?"])])
def test_target_path(tmp_path, target, hints):
    release = RELEASE % (CHART + f"valuesFrom: [{{kind: ConfigMap, name: values, valuesKey: a, targetPath: {target}}}]")
    found = helm(tmp_path, {"release.yaml": release, "map.yaml": CONFIG_MAP % "a: 'false'"})
    assert [item["hint"] for item in found] == hints


@pytest.mark.parametrize(("host", "lines"), [("nvcr.io/nvidia", [7]), ("example.com/other", [])])
def test_chart_ref(tmp_path, host, lines):
    source = "{apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, metadata: {name: a, namespace: gpu},\n"
    source += f" spec: {{interval: 1h, url: 'oci://{host}/gpu-operator', ref: {{tag: v26.7.0}}}}}}"
    release = RELEASE % "chartRef: {kind: OCIRepository, name: a}\n  values: {novelty: 1}"
    assert [item["line"] for item in helm(tmp_path, {"release.yaml": release, "source.yaml": source})] == lines


@pytest.mark.parametrize(
    ("name", "remote", "is_read"),
    [("gpu.yaml", None, True), ("values.yaml", "fleet", True), ("values.yaml", "other", False)],
)
def test_value_file_at_the_root(tmp_path, name, remote, is_read):
    application = f"""
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {{name: gpu, namespace: argocd}}
        spec:
          project: default
          destination: {{name: in-cluster, namespace: gpu}}
          sources:
            - {{repoURL: "{NVIDIA}", chart: gpu-operator, targetRevision: v26.7.0, helm: {{valueFiles: [$own/{name}]}}}}
            - {{repoURL: "https://git.example.com/fleet.git", ref: own}}
    """
    write(tmp_path, {".git/config": f"url = git@git.example.com:{remote}.git" if remote else ""})
    found = helm(tmp_path, {"apps/gpu.yaml": application, name: "drivr: {enabled: false}"})
    assert where(found) == [("helm-value-unknown", name, 1)] * is_read


def test_helm_charts_alone_in_a_kustomization(tmp_path):
    files = {
        "kustomization.yaml": f"helmCharts: [{{name: gpu-operator, repo: '{NVIDIA}', valuesFile: values.yaml}}]",
        "values.yaml": "drivr: {enabled: false}",
    }
    assert where(helm(tmp_path, files)) == [("helm-value-unknown", "values.yaml", 1)]


@pytest.mark.parametrize(
    ("chart", "values", "word"),
    [
        ("gpu-operator v26.7.0", "daemonsets: {nodeSelector: {a: b}}", "gpu.deploy.operands=false"),
        ("gpu-operator v24.9.2", "toolkit: {tolerations: [{operator: Exists}]}", "daemonsets.tolerations"),
        ("gpu-operator v24.9.2", "devicePlugin: {timeSlicing: {replicas: 4}}", "devicePlugin.config.data"),
        ("gpu-operator v26.7.0", "driver: {useOpenKernelModules: true}", "kernelModuleType"),
        ("gpu-operator v24.9.2", "driver: {useOpenKernelModules: true}", None),
        ("volcano 1.15.0", "nodeSelector: {a: b}", "custom.default_ns"),
    ],
)
def test_keys_that_are_often_misplaced(tmp_path, chart, values, word):
    found = helm(tmp_path, f"# chart: {chart}\n{values}\n")
    assert [str(word) in item["hint"] for item in found] == ([True] if word else [])
