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
        ("{size: 3}", [("wrong-type", "charts/web/templates/map.yaml", 6)]),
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
