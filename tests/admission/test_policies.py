import json

import pytest

from tests.admission.test_pod_security import JOB as UNSAFE_JOB
from tests.admission.test_pod_security import namespace
from tests.cli.test_hook import hook
from tests.support import report

DEPLOYMENT = """\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: serve
  namespace: ml
  labels: {app: serve}
spec:
  replicas: 6
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers:
        - name: proxy
          image: registry.example.com/proxy:1
          resources: {limits: {cpu: 1, memory: 1Gi}}
        - name: main
          image: serve:1
          resources: {limits: {cpu: 1, memory: 9Gi}}
"""
REGISTRY = "object.spec.containers.all(c, c.image.startsWith('registry.example.com/'))"
PARAMS = {"paramKind": {"apiVersion": "v1", "kind": "ConfigMap"}}
BY_NAME = {"paramRef": {"name": "limits", "parameterNotFoundAction": "Deny"}}
LIMITS = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: limits, namespace: ml}\ndata: {most: '6'}\n"
MOST = "object.spec.replicas <= int(params.data.most)"
TIER = {"matchResources": {"namespaceSelector": {"matchLabels": {"tier": "prod"}}}}
NAMESPACE = "apiVersion: v1\nkind: Namespace\nmetadata: {name: ml, labels: {tier: prod}}\n"


def policy(expression, resources="pods", binding=None, rule=None, **spec):
    match = {"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["CREATE"], "resources": resources.split()}
    spec = {"validations": [{"expression": expression, "message": "no"}]} | spec
    specs = {
        "": {"matchConstraints": {"resourceRules": [match | (rule or {})]}} | spec,
        "Binding": {"policyName": "rule", "validationActions": ["Deny"]} | (binding or {}),
    }
    head = "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicy"
    return "---\n".join(
        f"{head}{kind}\nmetadata:\n  name: rule\nspec: {json.dumps(own)}\n" for kind, own in specs.items()
    )


def judged(folder, rules, manifest=DEPLOYMENT, *others):
    """The findings, and why a policy was left unchecked."""
    result = report(folder, {"app.yaml": manifest, "policy.yaml": "---\n".join([rules, *others])})
    found = [(item["severity"], item["line"], item["column"], item["message"]) for item in result["findings"]]
    return found, [
        item["reason"].partition(": ")[2] for item in result["unchecked"] if item["reason"].startswith("policy")
    ]


@pytest.mark.parametrize(
    ("expression", "resources", "place"),
    [
        (REGISTRY, "pods", (18, 18)),
        ("object.spec.replicas <= 5", "deployments", (8, 13)),
        ("'team' in object.metadata.labels", "deployments", (6, 3)),
        ("object.spec.containers.exists(c, c.name == 'agent')", "pods", (13, 7)),
        (
            "object.spec.containers.all(c, has(c.resources.limits.cpu) && "
            "quantity(c.resources.limits.memory).isLessThan(quantity('2Gi')))",
            "pods",
            (19, 48),
        ),
        ("false", "deployments", (4, 9)),
        ("false", "pods", (12, 5)),
    ],
)
def test_the_finding_is_at_the_offending_field(tmp_path, expression, resources, place):
    subject = "the pods of " * (resources == "pods") + "Deployment serve"
    assert judged(tmp_path, policy(expression, resources)) == (
        [("error", *place, f"policy rule denies {subject}: no")],
        [],
    )


@pytest.mark.parametrize(("actions", "severity"), [(["Warn", "Audit"], "warning"), (["Audit"], "note")])
def test_the_action_sets_the_severity(tmp_path, actions, severity):
    found, _ = judged(tmp_path, policy(REGISTRY, binding={"validationActions": actions}))
    assert [item[0] for item in found] == [severity]


def test_a_policy_on_every_layer_is_reported_once(tmp_path):
    found, _ = judged(tmp_path, policy("false", "deployments replicasets pods"))
    assert [item[3] for item in found] == ["policy rule denies Deployment serve: no"]


@pytest.mark.parametrize(
    "rules",
    [
        policy("false", rule={"operations": ["UPDATE"]}),
        policy("false", rule={"scope": "Cluster"}),
        policy("false", "pods/exec"),
        policy("false", "deployments", rule={"resourceNames": ["other"]}),
        policy("false", "deployments", rule={"apiVersions": ["v1beta1"]}),
        policy(
            "false",
            binding={
                "matchResources": {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "a", "b": "c"}}}
            },
        ),
        policy(
            "object.metadata.ownerReferences[0].kind == 'ReplicaSet' && object.spec.serviceAccountName == 'default'"
        ),
        policy("request.userInfo.username == 'admin' || object.spec.containers[0].resources.requests.cpu == '1'"),
        policy("object.spec.absent", failurePolicy="Ignore", validations=[{"expression": "object.spec.absent == 1"}]),
    ],
)
def test_what_passes_or_is_not_matched_draws_nothing(tmp_path, rules):
    assert judged(tmp_path, rules) == ([], [])


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (policy("request.userInfo.username == 'admin'"), "it depends on who applies it"),
        (policy("request.?userInfo.?username.orValue('') == 'admin'"), "it depends on who applies it"),
        (policy("authorizer.group('').resource('pods').check('get').allowed()"), "it asks the authorizer"),
        (policy("namespaceObject.metadata.labels.a == 'b'"), "its Namespace is not among the inputs"),
        (policy("object.metadata.name.size() < 3"), "it reads metadata.name, whose value is not known offline"),
        (policy("!has(object.spec.volumes)"), "it depends on what the cluster's admission plugins add to the pod"),
        (
            policy("false", binding=TIER),
            "the labels of namespace ml are not among the inputs; if the policy applies, it fails",
        ),
        (
            policy(MOST, "deployments", BY_NAME, **PARAMS),
            "its parameters, ConfigMap limits, are not among the inputs; without them it denies all that it matches",
        ),
    ],
)
def test_the_unknown_is_unchecked(tmp_path, rules, reason):
    assert judged(tmp_path, rules) == ([], [reason])


def test_a_placeholder_is_unknown(tmp_path):
    manifest = DEPLOYMENT.replace("serve:1", "${IMAGE}")
    assert judged(tmp_path, policy(REGISTRY), manifest) == ([], ["it reads image, whose value is not known offline"])


def test_a_placeholder_that_an_expression_cannot_reach_does_not_count(tmp_path):
    manifest = DEPLOYMENT.replace("serve:1", "serve:1\n          env: [{name: A, value: '${A}'}]")
    manifest += "      tolerations: [{key: a, value: VALUE}]\n"
    expressions = ["object.spec.tolerations.all(t, t.?value.orValue('') != 'b')", "size(object.spec.containers) > 0"]
    rules = policy("", validations=[{"expression": text, "message": "no"} for text in expressions])
    assert judged(tmp_path, rules, manifest.replace("VALUE", "a")) == ([], [])
    breach = ("error", 21, 37, "policy rule denies the pods of Deployment serve: no")
    assert judged(tmp_path, rules, manifest.replace("VALUE", "b")) == ([breach], [])
    reason = "it reads value, whose value is not known offline"
    assert judged(tmp_path, rules, manifest.replace("VALUE", "'${B}'")) == ([], [reason])


@pytest.mark.parametrize(
    ("expression", "written", "placeholder", "reason"),
    [
        ("request.name == 'a'", "name: a", "name: '${A}'", "it depends on a generated name"),
        ("object['metadata']['namespace'] == 'ml'", "ml", "'${A}'", "it reads metadata.namespace"),
        ("has(object.spec.nodeSelector.zone)", "zone", "'${A}'", "it reads nodeSelector"),
    ],
)
def test_a_placeholder_beside_what_is_selected_counts(tmp_path, expression, written, placeholder, reason):
    manifest = "apiVersion: x.io/v1\nkind: Run\nmetadata: {name: a, namespace: ml}\nspec: {nodeSelector: {zone: b}}\n"
    assert judged(tmp_path, policy(expression, "runs"), manifest) == ([], [])
    found, reasons = judged(tmp_path, policy(expression, "runs"), manifest.replace(written, placeholder))
    assert (found, [text.partition(",")[0] for text in reasons]) == ([], [reason])


def test_a_placeholder_in_the_parameters_is_unknown(tmp_path):
    rules = policy("params.metadata.labels.most == '6'", "deployments", BY_NAME, **PARAMS)
    limits = LIMITS.replace("ml}", "ml, labels: {most: '${MOST}'}}")
    assert judged(tmp_path, rules, DEPLOYMENT, limits) == ([], ["it reads labels, whose value is not known offline"])


def test_a_limit_range_fills_in_a_pod(tmp_path):
    rules = policy("object.spec.containers.all(c, 'ephemeral-storage' in c.resources.limits)")
    limits = "apiVersion: v1\nkind: LimitRange\nmetadata: {name: a, namespace: ml}\n"
    limits += "spec: {limits: [{type: Container, default: {ephemeral-storage: 1Gi}}]}\n"
    assert len(judged(tmp_path, rules)[0]) == 1
    assert judged(tmp_path, rules, DEPLOYMENT, limits) == ([], [])


def test_a_custom_resource_gets_its_defaults_and_an_equivalent_version(tmp_path):
    schema = {"type": "object", "properties": {"size": {"type": "integer", "default": 3}}}
    versions = [
        {"name": name, "served": True, "storage": name == "v1", "schema": {"openAPIV3Schema": schema}}
        for name in ("v1", "v2")
    ]
    spec = {
        "group": "example.com",
        "scope": "Cluster",
        "names": {"kind": "Mouse", "plural": "mice"},
        "versions": versions,
    }
    crd = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: mice.example.com}\n"
    rules = policy("object.size != 3 || object.apiVersion != 'example.com/v1'", "mice", rule={"apiVersions": ["v1"]})
    mouse = "apiVersion: example.com/v2\nkind: Mouse\nmetadata: {name: a}\n"
    found, _ = judged(tmp_path, rules, mouse, f"{crd}spec: {json.dumps(spec)}\n")
    assert found == [("error", 3, 18, "policy rule denies Mouse a: no")]


def test_a_secret_stays_out_of_the_message(tmp_path):
    validation = {"expression": "false", "message": "no", "messageExpression": "'has ' + object.data.key"}
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {key: hunter2}\n"
    found, _ = judged(tmp_path, policy("", "secrets", validations=[validation]), secret)
    assert [item[3] for item in found] == ["policy rule denies Secret a: no"]


@pytest.mark.parametrize(
    ("expression", "problem"),
    [
        ("object.spec.(", "is not CEL"),
        ("params.a == 1", "reads params, which is not one of its variables"),
        ("variables.a == 1", "reads variables.a, which is not defined before it"),
        ("object.kind.startWith('a')", "calls startWith, which is not a function (did you mean startsWith?)"),
    ],
)
def test_a_policy_that_the_server_refuses_is_not_evaluated(tmp_path, expression, problem):
    found, unchecked = judged(tmp_path, policy("", validations=[{"expression": expression}, {"expression": "false"}]))
    assert [(item[0], problem in item[3]) for item in found] == [("error", True)]
    assert unchecked == []


def test_a_policy_without_a_binding_is_a_note(tmp_path):
    message = "no binding among the inputs names ValidatingAdmissionPolicy rule, and without one it does nothing"
    assert judged(tmp_path, policy("false").partition("---")[0]) == ([("note", 4, 9, message)], [])


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("apps/serve.yaml", "replicas: 6", "replicas: 7"),
        ("policies/rule.yaml", "<=", "<"),
        ("params/limits.yaml", "'6'", "'5'"),
        ("namespaces/ml.yaml", "tier: prod", "tier: prod, frozen: x"),
    ],
)
def test_the_hook_finds_each_part_of_a_policy(tmp_path, path, old, new):
    expression = f"{MOST} && !has(namespaceObject.metadata.labels.frozen)"
    files = {
        "apps/serve.yaml": DEPLOYMENT,
        "policies/rule.yaml": policy(expression, "deployments", BY_NAME | TIER, **PARAMS),
        "params/limits.yaml": LIMITS,
        "namespaces/ml.yaml": NAMESPACE,
    }
    shown = hook(tmp_path, files, {path: files[path].replace(old, new)})
    assert [item[:2] for item in shown] == [("admission-policy", "apps/serve.yaml")]


@pytest.mark.parametrize("changed", ["apps/job.yaml", "namespaces/ml.yaml"])
def test_the_hook_ties_a_level_to_its_pods(tmp_path, changed):
    after = {"apps/job.yaml": UNSAFE_JOB, "namespaces/ml.yaml": namespace(enforce="baseline")}
    before = after | {changed: DEPLOYMENT if "job" in changed else namespace(enforce="privileged")}
    assert hook(tmp_path, before, {changed: after[changed]}) == {("pod-security", "apps/job.yaml", 11)}
