import json

import pytest

from tests.support import findings, report

ONE, TWO = "vctl1:8090:vipu-ctrl=vctl1", "vctl2:8090:vipu-ctrl=vctl2"
SYNTAX, COMMA = "graphcore-controller-syntax", "graphcore-controller-comma"
UNMATCHED = "graphcore-controller-label-unmatched"
SET = "global.vipuControllers="
SPEC = f"""
gitopsAccel: v1
name: lab
kubernetes: "1.24"
delivery: {{tool: helm}}
pools:
  rack: {{accelerator: graphcore-ipu-pod, nodes: [poplar-1], controller: "{ONE}"}}
"""


def check(folder, text, rule=None, severity="error", **model):
    """`text` has a § where the one finding about controllers must point."""
    found = findings(folder, text.replace("§", ""), **model)
    found = [item for item in found if item["rule"].startswith("graphcore-controller")]
    before = text.partition("§")[0].split("\n")
    expected = [(rule, severity, len(before), len(before[-1]) + 1)] if "§" in text else []
    assert [(item["rule"], item["severity"], item["line"], item["column"]) for item in found] == expected
    return found


def values(string):
    return f"global:\n  vipuControllers: {string}\n"


def pod(*command):
    head = "apiVersion: v1\nkind: Pod\nmetadata: {name: install}\nspec:\n  containers:\n"
    return f"{head}  - name: helm\n    image: helm\n    command: {json.dumps(command, ensure_ascii=False)}\n"


@pytest.mark.parametrize(
    "string",
    [
        ONE,
        f"{ONE},{TWO}",
        "172.20.224.3:1:example.com/rack=A_1",
        "VCTL.example.com.:65535:ipunode=true",
        f"|\n    {ONE}",
        "${CONTROLLERS}",
        f"{ONE},§",
        f"{ONE}§,,{TWO}",
        f"{ONE}, §{TWO}",
        f"§{ONE};{TWO}",
        "§vctl1:8090",
        "§vctl1:vipu-ctrl=vctl1",
        f"§http://{ONE}",
        "§fe80::1:8090:a=b",
        "§172.20.224.300:8090:a=b",
        "§vctl_1:8090:a=b",
        "vctl1:§0:a=b",
        "vctl1:§65536:a=b",
        f'"{ONE},vctl2:§80a:a=b"',
        "vctl1:8090:§vipu-ctrl",
        "vctl1:8090:§a=b=c",
        "vctl1:8090:§a=",
        "vctl1:8090:§-a=b",
        "vctl1:8090:a=§b/c",
        f"|\n    {ONE},\n    §{TWO}",
        f">-\n    {ONE},\n    §{TWO}",
        f'"§[{ONE} {TWO}]"',
        '§""',
        "§8090",
    ],
)
def test_grammar(tmp_path, string):
    # A trailing comma is blamed itself, as nothing follows it.
    check(tmp_path, values(string).replace(",§\n", "§,\n"), SYNTAX)


def test_a_list_is_refused(tmp_path):
    (found,) = check(tmp_path, f"global:\n  §vipuControllers:\n  - {ONE}\n", SYNTAX)
    assert found["message"] == "global.vipuControllers must be a string, not a list"


def test_values_take_no_escapes(tmp_path):
    check(tmp_path, values(f"{ONE}§\\,{TWO}"), COMMA)


def test_variables_count_as_unchecked(tmp_path):
    reasons = [item["reason"] for item in report(tmp_path, values("${HOST}:8090:a=b"))["unchecked"]]
    assert "a V-IPU controller holds a variable" in reasons


def test_config_map(tmp_path):
    head = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ipu-vipu-controllers}\n"
    check(tmp_path, f"{head}data:\n  controllers.yaml: |\n    {ONE},vctl2:§x:a=b\n", SYNTAX)


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        (["helm", "install", "--set", f"{SET}{ONE}\\,{TWO}"], None),
        (["helm", "install", "--set", f"a=b,{SET}{ONE},worker.hostNetwork=false"], None),
        (["helm", "install", "--set-literal", f"{SET}{ONE},{TWO}"], None),
        (["helm", "install", "--set", f"{SET}{ONE}§,{TWO}"], COMMA),
        (["helm", "install", f"--set-string={SET}{ONE}\\,vctl2:§x:a=b"], SYNTAX),
        (["sh", "-c", f'helm install \\\n --set {SET}"{ONE}\\,{TWO}" && echo done'], None),
        (["sh", "-c", f"helm install --set '{SET}{ONE}\\,{TWO}';true"], None),
        (["sh", "-c", f"helm install --set {SET}{ONE}\\\\,{TWO}"], None),
        (["sh", "-c", f"helm install --set {SET}$(cat /controllers)"], None),
        (["sh", "-c", f"# helm install --set {SET}wrong\ntrue"], None),
        (["sh", "-c", f"helm install --set {SET}{ONE}\\§,{TWO}"], COMMA),
        (["sh", "-c", f'helm install --set {SET}"{ONE}§,{TWO}"'], COMMA),
    ],
)
def test_helm_set_in_a_container(tmp_path, command, rule):
    check(tmp_path, pod(*command), rule)


@pytest.mark.parametrize("string", [f"{ONE},{TWO}", f"{ONE}\\,{TWO}", f"{ONE}\\,vctl2:§x:a=b"])
def test_argo_cd_escapes_commas_itself(tmp_path, string):
    application = f"""apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {{name: ipu}}
spec:
  project: default
  destination: {{name: in-cluster, namespace: ipu}}
  source:
    repoURL: https://helm-charts.graphcore.ai/
    chart: ipu-operator
    targetRevision: 1.2.0
    helm:
      parameters:
        - name: global.vipuControllers
          value: {string}
"""
    check(tmp_path, application, SYNTAX)


@pytest.mark.parametrize("string", [f"{ONE}\\,{TWO}", f"{ONE}§,{TWO}", f"\"'{ONE}§,{TWO}'\""])
def test_flux_target_path_does_not(tmp_path, string):
    release = f"""apiVersion: v1
kind: ConfigMap
metadata: {{name: racks}}
data:
  list: {string}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {{name: ipu}}
spec:
  interval: 1h
  chart: {{spec: {{chart: ipu-operator, sourceRef: {{kind: HelmRepository, name: graphcore}}}}}}
  valuesFrom: [{{kind: ConfigMap, name: racks, valuesKey: list, targetPath: global.vipuControllers}}]
"""
    check(tmp_path, release, COMMA)


@pytest.mark.parametrize(
    ("label", "severity"),
    [
        ("vipu-ctrl=vctl1", None),
        ("kubernetes.io/hostname=poplar-1", None),
        ("topology.kubernetes.io/zone=west", None),
        ("§vipu-ctrl=vctl2", "error"),
        ("§vipu-ctlr=vctl1", "error"),
        ("§rack=west", "warning"),
    ],
)
def test_label_must_be_on_a_pool(tmp_path, label, severity):
    for found in check(tmp_path, values(f"vctl1:8090:{label}"), UNMATCHED, severity, spec=SPEC):
        assert found["hint"] == "did you mean vipu-ctrl=vctl1?"


@pytest.mark.parametrize(
    "controller",
    [
        '"vctl1:§x:a=b"',
        '{host: "§vctl1:8090", label: a=b}',
        "{host: vctl1, label: §vctl1}",
        '{host: a, label: "a=§b,c"}',
    ],
)
def test_grammar_in_a_spec(tmp_path, controller):
    check(tmp_path, SPEC.lstrip().replace(f'"{ONE}"', controller), SYNTAX)
