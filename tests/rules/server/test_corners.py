"""Dropped fields, overflow, CEL conditions and extension kinds. The real server agrees with each case."""

import pytest

from gitops_accel.source.parser import parse
from tests.differential.mutator import edited
from tests.differential.sites import load_seeds
from tests.differential.verdicts import ACCEPTED, Server, our_errors
from tests.support import findings, places

BAD, MISSING, CLASH = "invalid-value", "missing-field", "conflicting-fields"
SERVICE, POLICY, BINDING = (seed.obj for seed in load_seeds("extensions"))
RBAC = "rbac.authorization.k8s.io/v1"


def make(kind, rest="", version="v1", metadata="name: a"):
    return parse(f"{{apiVersion: {version}, kind: {kind}, metadata: {{{metadata}}}, {rest}}}").documents[0]


def pod(container="", spec=""):
    return make("Pod", f"spec: {{containers: [{{name: a, image: a, {container}}}], {spec}}}")


def condition(expression):
    hook = "name: a.b.c, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: 'https://localhost'}"
    obj = make("ValidatingWebhookConfiguration", f"webhooks: [{{{hook}}}]", "admissionregistration.k8s.io/v1")
    return edited(obj, ("webhooks", 0, "matchConditions"), [{"name": "a", "expression": expression}])


def with_property(schema):
    return edited(CRD, (*VERSION, "schema", "openAPIV3Schema", "properties"), {"a": schema})


def claim(request):
    spec = f"spec: {{spec: {{devices: {{requests: [{{name: a, {request}}}]}}}}}}"
    return make("ResourceClaimTemplate", spec, "resource.k8s.io/v1")


def columns(column):
    version = (
        f"name: v1, storage: true, schema: {{openAPIV3Schema: {{type: object}}}}, additionalPrinterColumns: [{column}]"
    )
    spec = f"spec: {{group: b.c, scope: Cluster, names: {{plural: as, kind: A}}, versions: [{{{version}}}]}}"
    return make("CustomResourceDefinition", spec, "apiextensions.k8s.io/v1", "name: as.b.c")


NOT_CONDITIONS = ("request", "1", "'true'", "object.spec.on", "object.a = 1", "objet.a == 1", "params.a == 1", " ")
CONDITIONS = (
    "request.dryRun",
    "object.?a.orValue(1) == 1",
    "object.a.all(k, v, k == v)",
    "type(object.a) == net.IP",
    "!format.dns1123Label().validate(object.a).hasValue()",
    "authorizer.group('').resource('pods').check('get').allowed()",
)
VERSION = ("spec", "versions", 0)
CRD = columns("{name: a, type: string, jsonPath: .a}")
SCALE = {"specReplicasPath": ".spec.a", "statusReplicasPath": ".status.a"}
KEYED = {"type": "array", "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["a", "a"]}
KEYED["items"] = {"type": "object", "required": ["a"], "properties": {"a": {"type": "string"}}}
MOUNT = "volumeMounts: [{name: v, mountPath: /a, subPath: /a}]"
CASES = [
    *((condition(expression), BAD) for expression in NOT_CONDITIONS),
    *((condition(expression), None) for expression in CONDITIONS),
    (make("Role", "", RBAC, "generateName: ."), BAD),
    (make("Role", "", RBAC, "generateName: .."), BAD),
    (make("PodDisruptionBudget", "", "policy/v1", "generateName: ."), None),
    (make("LimitRange", metadata=""), None),
    (pod(MOUNT, "volumes: [{name: v, image: {reference: a}}]"), None),
    (pod(MOUNT, "volumes: [{name: v, emptyDir: {}}]"), BAD),
    (pod("", "volumes: [{name: v, projected: {sources: [{clusterTrustBundle: {}}, {podCertificate: {}}]}}]"), None),
    (pod("restartPolicyRules: [{exitCodes: {}}]"), None),
    (pod("resources: {limits: {example.com/a: 1Ei}}"), BAD),
    (pod("resources: {limits: {example.com/a: 8Ei}}"), None),
    (pod("resources: {requests: {memory: 16Ei}, limits: {memory: 8Ei}}"), None),
    (pod("resources: {limits: {memory: 1, hugepages-2Mi: 16Ei}}"), BAD),
    (pod("resources: {limits: {memory: 1, hugepages-2Mi: 100E}}"), None),
    (make("ResourceQuota", "spec: {hard: {pods: '99999999999999999999'}}"), BAD),
    (make("ResourceQuota", "spec: {hard: {pods: '9223372036854775807'}}"), None),
    (pod("env: [{value: '${A}:/lib'}]"), MISSING),
    (make("ConfigMap", metadata="name: 'Bad_${X}'"), BAD),
    (edited(SERVICE, ("spec", "version"), "v2"), BAD),
    (edited(SERVICE, ("spec", "caBundle"), "YQ=="), CLASH),
    (edited(SERVICE, ("spec", "groupPriorityMinimum")), MISSING),
    (edited(POLICY, ("spec", "validations")), MISSING),
    (edited(POLICY, ("spec", "paramKind", "kind"), " "), BAD),
    (edited(POLICY, ("spec", "paramKind", "apiVersion"), "V1"), BAD),
    (edited(POLICY, ("spec", "validations", 0, "messageExpression"), "too many"), BAD),
    (edited(POLICY, ("spec", "validations", 0, "messageExpression"), "'too many'"), None),
    (edited(POLICY, ("spec", "variables"), [{"name": "a-b", "expression": "1"}]), BAD),
    (edited(BINDING, ("spec", "validationActions"), ["Deny", "Warn"]), CLASH),
    (edited(BINDING, ("spec", "paramRef", "parameterNotFoundAction")), MISSING),
    (claim("exactly: {deviceClassName: a, count: 2}"), None),
    (claim("exactly: {deviceClassName: a, count: 0}"), None),
    (claim("exactly: {deviceClassName: a, count: -1}"), BAD),
    (claim("exactly: {deviceClassName: a, count: 2, allocationMode: All}"), CLASH),
    (claim("exactly: {deviceClassName: a}, firstAvailable: [{name: a, deviceClassName: a}]"), CLASH),
    (claim("exactly: {deviceClassName: a}, firstAvailable: []"), None),
    (claim("firstAvailable: [{name: A, deviceClassName: a}]"), BAD),
    (claim(""), MISSING),
    (pod("", "volumes: [{image: {reference: a}}]"), None),
    (pod("", "volumes: [{emptyDir: {}}]"), MISSING),
    (edited(POLICY, ("spec", "validations", 0, "messageExpression"), "authorizer.a"), BAD),
    (edited(CRD, (*VERSION, "schema", "openAPIV3Schema", "additionalProperties"), "string"), BAD),
    (edited(CRD, (*VERSION, "schema", "openAPIV3Schema", "x-kubernetes-list-map-keys"), ["a"]), CLASH),
    (pod("", "volumes: [null]"), MISSING),
    (pod("volumeDevices: [{name: v, devicePath: /a}]", "volumes: [{name: v, image: {}}]"), "dangling-reference"),
    (with_property({"type": "array", "items": "string"}), MISSING),
    (with_property(KEYED | {"x-kubernetes-list-map-keys": ["a"], "default": [{"a": "b"}, {"a": "b"}]}), None),
    (CRD, None),
    (edited(CRD, ("spec", "names", "listKind"), "-a"), BAD),
    (edited(CRD, ("spec", "names", "categories"), ["A"]), BAD),
    (
        edited(
            CRD,
            (*VERSION, "schema", "openAPIV3Schema", "properties"),
            {"metadata": {"type": "object", "required": ["a"]}},
        ),
        CLASH,
    ),
    (edited(CRD, (*VERSION, "subresources"), {"scale": SCALE}), None),
    (edited(CRD, (*VERSION, "subresources"), {"scale": SCALE | {"specReplicasPath": ".status.a"}}), BAD),
    (edited(CRD, (*VERSION, "schema", "openAPIV3Schema", "$schema"), "a"), CLASH),
    (with_property(KEYED), "duplicate-value"),
    (columns("{name: a, type: text, jsonPath: .a}"), BAD),
    (columns("{name: a, type: string, jsonPath: a}"), BAD),
]


@pytest.mark.parametrize(("obj", "rule"), CASES)
def test_our_verdict(obj, rule):
    assert [found for found, _ in our_errors(obj)] == ([rule] if rule else [])


def test_the_server_agrees(control_plane):
    server = Server(control_plane("1.34").client)
    assert [obj for obj, rule in CASES if (server.answer(obj).outcome == ACCEPTED) != (rule is None)] == []


def test_a_limit_range_without_a_name_is_a_warning(tmp_path):
    found = findings(tmp_path, "apiVersion: v1\nkind: LimitRange\nmetadata: {namespace: a}\n")
    assert [place[:3] for place in places(found)] == [(MISSING, "warning", 3)]


def test_a_lone_surrogate_has_a_size(tmp_path):
    text = '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a", "annotations": {"a": "\\ud800"}}}'
    assert findings(tmp_path, {"a.json": text}) == []


@pytest.mark.parametrize("name", ["a-${X}", "$MY_app", "${A:-${B}}", "a-<YOUR_NAME>", "a{{ if .A }}_{{ end }}"])
def test_a_name_that_may_be_filled_in_well(name):
    assert our_errors(make("ConfigMap", metadata=f"name: '{name}'")) == []


@pytest.mark.parametrize(("cpu", "rules"), [("0.5", ["wrong-type"]), ("'0.5'", []), ("2", []), ("2.0", [])])
def test_a_crd_takes_no_fraction_as_a_quantity(cpu, rules):
    template = f"{{spec: {{containers: [{{name: a, image: a, resources: {{limits: {{cpu: {cpu}}}}}}}]}}}}"
    job = make("Job", f"spec: {{tasks: [{{name: a, replicas: 1, template: {template}}}]}}", "batch.volcano.sh/v1alpha1")
    assert [rule for rule, _ in our_errors(job)] == rules


@pytest.mark.parametrize(
    "mistake",
    [
        "name: My_App",
        "name: 'Bad_${X}'",
        "name: a, env: [{name: A, value: TRUE}]",
        "name: a, ports: [{containerPort: 80, protocol: HTTP}]",
        "name: a, ports: [{containerPort: HTTP}]",
        "name: a, resources: {limits: {memory: 4GB}}",
    ],
)
def test_placeholders_and_overlays_hide_no_mistake_beside_them(tmp_path, mistake):
    head = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\n"
    other = "name: b, env: [{name: A, value: a}], ports: [{containerPort: 80, protocol: TCP}], resources: {limits: {memory: 1G}}"  # noqa: E501
    files = {
        "base/pod.yaml": f"{head}spec:\n  containers:\n  - {{image: '${{IMAGE}}', {mistake}}}\n",
        "base/kustomization.yaml": "resources: [pod.yaml]\n",
        "prod/kustomization.yaml": "resources: [../base]\nnamespace: prod\npatches: [{path: patch.yaml}]\n",
        "prod/patch.yaml": f"{head}spec: {{containers: [{{image: b, {other}}}]}}\n",
    }
    assert [item["line"] for item in findings(tmp_path, files) if item["severity"] == "error"] == [6]
    # kustomize merges ports by number and protocol, so a patch to either adds a port and mends nothing.
    if mistake.startswith("name: a,") and "ports" not in mistake:
        files["prod/patch.yaml"] = files["prod/patch.yaml"].replace("name: b", "name: a")
        assert [item for item in findings(tmp_path, files) if item["severity"] == "error"] == []
