"""Charts in the repository."""

import shutil

import pytest

from tests.support import findings, report

needs_helm = pytest.mark.skipif(not shutil.which("helm"), reason="needs helm")
APPLICATION = """
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: web}
  source:
    repoURL: https://git.example.com/fleet.git
    path: charts/web
    helm:
      valuesObject: %s
"""
POD = """\
apiVersion: v1
kind: Pod
metadata:
  name: {{ .Release.Name }}
spec:
  {{- if .Values.network }}
  hostNetwork: {{ .Values.network.host }}
  {{- end }}
  containers:
    - name: main
      image: "{{ .Values.image.name }}:{{ .Values.image.tag | default 1 }}"
      resources:
        {{- toYaml .Values.resources | nindent 8 }}
"""
CHART = {
    "charts/web/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}",
    "charts/web/values.yaml": "image: {name: web}\nspare: 1\nresources:\n  limits:\n    nvidia.com/gpu: 1\n",
    "charts/web/templates/pod.yaml": POD,
}
SPEC = """
gitopsAccel: v1
name: lab
kubernetes: "1.34"
delivery: {tool: flux, repoURL: "https://git.example.com/fleet.git", path: clusters/lab}
pools:
  system: {nodes: 1}
  gpu: {accelerator: nvidia, model: NVIDIA-H200, nodes: 1, devices: 8}
"""


def serious(found):
    return [
        (item["rule"], item["severity"], item["path"], item["line"]) for item in found if item["severity"] != "note"
    ]


def key_hints(folder, values, **changes):
    files = CHART | {f"charts/web/{name}": text for name, text in changes.items()} | {"app.yaml": APPLICATION % values}
    return [item["hint"] for item in findings(folder, files) if item["rule"].startswith("helm-value")]


@pytest.mark.parametrize(
    ("values", "hints"),
    [
        ("{image: {tag: a}, spare: 2, network: {host: true}, resources: {requests: {cpu: 1}}}", []),
        ("{imag: {name: a}}", ["did you mean image?"]),
        ("{network: {hots: true}}", ["did you mean host?"]),
        ("{tag: a}", ["it belongs at image.tag"]),
        ("{novelty: 1}", ["remove it"]),
        ("{novelty: 1, image: {tag: '{{ .Values.novelty }}'}}", []),
    ],
)
def test_keys(tmp_path, values, hints):
    assert key_hints(tmp_path, values) == hints


@pytest.mark.parametrize("text", ['{{ include "library.all" . }}', '{{ index .Values "x" }}'])
def test_a_chart_that_may_read_any_key(tmp_path, text):
    assert key_hints(tmp_path, "{novelty: 1, imag: 1}", **{"templates/all.tpl": text}) == ["did you mean image?"]


def test_a_dependency_with_a_shipped_list(tmp_path):
    dependency = "{name: gpu-operator, alias: gpu, version: v26.7.0, repository: 'https://helm.ngc.nvidia.com/nvidia'}"
    chart = f"{{apiVersion: v2, name: web, version: 1.0.0, dependencies: [{dependency}]}}"
    values = "{global: {a: 1}, gpu: {enabled: true, drivr: {enabled: false}}}"
    assert key_hints(tmp_path, values, **{"Chart.yaml": chart}) == ["did you mean driver?"]


@needs_helm
@pytest.mark.parametrize("count", [8, 9])
def test_rendered_pods_are_placed(tmp_path, count):
    application = APPLICATION % f"{{resources: {{limits: {{nvidia.com/gpu: {count}}}}}}}"
    found = serious(findings(tmp_path, CHART | {"app.yaml": application}, spec=SPEC))
    assert [item[1:] for item in found] == [("error", "app.yaml", 11)] * (count == 9)


@needs_helm
def test_defaults_count_only_where_no_release_names_the_chart(tmp_path):
    files = CHART | {"charts/web/values.yaml": CHART["charts/web/values.yaml"].replace("gpu: 1", "gpu: 9")}
    assert [item[1:] for item in serious(findings(tmp_path, files, spec=SPEC))] == [
        ("warning", "charts/web/values.yaml", 5)
    ]
    files["app.yaml"] = APPLICATION % "{resources: {limits: {nvidia.com/gpu: 2}}}"
    assert serious(findings(tmp_path, files, spec=SPEC)) == []


@needs_helm
def test_a_fault_in_the_template_is_reported_once(tmp_path):
    files = CHART | {"charts/web/templates/pod.yaml": POD + "  restartPolcy: Never\n"}
    assert serious(findings(tmp_path, files)) == [("unknown-field", "error", "charts/web/templates/pod.yaml", 14)]


@needs_helm
@pytest.mark.parametrize("name", ['{{ required "give a name" .Values.name }}', "{{ .Values.name }}"])
def test_defaults_that_want_a_value_are_unchecked(tmp_path, name):
    result = report(tmp_path, CHART | {"charts/web/templates/pod.yaml": POD.replace("name: main", f"name: {name}")})
    assert serious(result["findings"]) == []
    assert "charts/web" in [item["path"] for item in result["unchecked"]]
