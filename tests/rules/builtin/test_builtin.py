import json

import pytest

from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.resources import ResourceCatalog
from gitops_accel.rules.builtin.apis import apis_by_kind
from gitops_accel.rules.builtin.check import check_as, check_object, is_builtin, is_namespaced
from gitops_accel.rules.builtin.shapes import _read, schemas_for
from gitops_accel.source.document import Source, read_file
from gitops_accel.source.objects import objects_in
from tests.support import SHARED, needs_shared

CONTAINERS = "containers: [{name: a}]"
NOT_SERVED = "api-version-not-served"


def parse(text):
    return [item for document in Source("a.yaml", text).documents for item in objects_in(document, "a.yaml")]


def judge(items, version="1.34"):
    context = Context(Version.of(version), ResourceCatalog([]), objects=items)
    return [found for item in items for found in check_object(item, context)], context.unchecked


def check(api_version, kind, body="", version="1.34"):
    return judge(parse(f"apiVersion: {api_version}\nkind: {kind}\n{body}"), version)[0]


def test_a_finding_has_its_place_and_text():
    [found] = check("v1", "Pod", "spec:\n  containers:\n    - Name: a")
    assert (found.rule, found.severity, found.span.line, found.span.column) == ("unknown-field", "error", 5, 7)
    assert (found.message, found.hint) == ("unknown field Name in spec.containers[0]", "did you mean name?")
    [found] = check("v1", "Pod", "spec:\n  containers:\n    - image: a")
    assert (found.rule, found.span.line, found.message) == ("missing-field", 5, "spec.containers[0] needs name")


@pytest.mark.parametrize(
    ("spec", "version", "hint"),
    [
        ("contaners: [{name: a}]", "1.34", "did you mean containers?"),
        (f"{CONTAINERS}, node_selector: {{}}", "1.34", "did you mean nodeSelector?"),
        ("containers: [{name: a, tolerations: []}]", "1.34", "tolerations belongs under spec"),
        ("containers: [{name: a, limits: {cpu: 1}}]", "1.34", "limits belongs under spec.containers[0].resources"),
        (f"{CONTAINERS}, labels: {{a: b}}", "1.34", "labels belongs under metadata"),
        (f"{CONTAINERS}, nodeAffinity: {{}}", "1.34", "nodeAffinity belongs under spec.affinity"),
        (f"{CONTAINERS}, zebra: 1", "1.34", "remove it; PodSpec has no such field"),
        (f"{CONTAINERS}, schedulingGates: []", "1.25", "Kubernetes 1.26 adds schedulingGates, and"),
        (f"{CONTAINERS}, os: {{name: linux}}", "1.20", "Kubernetes 1.23 adds os, and"),
        ("containers: [{name: a, env: [{name: a, value: yes}]}]", "1.34", 'quote it: "yes"'),
        ("containers: [{name: a, tty: 'true'}]", "1.34", "remove the quotes"),
        ("containers: {name: a}", "1.34", "start each item with '- '"),
        ("containers: [{name: a, env: {A: b}}]", "1.34", "write a list whose items each start with '- name:'"),
        ("containers: [{name: a, resources: {limits: {memory: 2gib}}}]", "1.34", "did you mean 2Gi?"),
        (f"{CONTAINERS}, priority: 2147483648", "1.34", "use a number from -2147483648 to 2147483647"),
    ],
)
def test_one_mistake_gives_one_hint(spec, version, hint):
    [found] = check("v1", "Pod", f"spec: {{{spec}}}", version)
    assert found.hint.startswith(hint)


def test_a_misplaced_field_explains_the_missing_one():
    [found] = check("batch/v1", "Job", f"spec: {{{CONTAINERS}}}")
    assert found.hint == "containers belongs under spec.template.spec"


def test_a_dropped_field():
    assert check("v1", "Service", "spec: {topologyKeys: [a]}", "1.21") == []
    [found] = check("v1", "Service", "spec: {topologyKeys: [a]}")
    assert found.hint == "remove it; Kubernetes dropped topologyKeys in 1.22"


@pytest.mark.parametrize("body", ["data: {a: 4711x}", "data: {a: 4711}", "stringData: {a: 4711}", "data: x4711"])
def test_a_secret_is_never_shown(body):
    [found] = check("v1", "Secret", body)
    assert "4711" not in repr(found)


@pytest.mark.parametrize(
    ("api_version", "kind", "version", "rule", "severity", "hint"),
    [
        ("extensions/v1beta1", "Ingress", "1.22", NOT_SERVED, "error", "networking.k8s.io/v1"),
        ("extensions/v1beta1", "Deployment", "1.18", NOT_SERVED, "error", "apps/v1"),
        ("extensions/v1beta1", "Ingress", "1.18", "deprecated-api-version", "warning", "networking.k8s.io/v1beta1"),
        ("batch/v1", "CronJob", "1.20", NOT_SERVED, "error", "batch/v1beta1"),
        ("batch/v1beta1", "CronJob", "1.21", "deprecated-api-version", "warning", "batch/v1"),
        ("networking.k8s.io/v1beta1", "ServiceCIDR", "1.34", NOT_SERVED, "warning", "networking.k8s.io/v1"),
        ("apps/v2", "Deployment", "1.34", NOT_SERVED, "error", "apps/v1"),
        ("v1", "Deployment", "1.34", "unknown-kind", "error", "apps/v1"),
        ("apps", "Deployment", "1.34", "unknown-kind", "error", "apps/v1"),
        ("app/v1", "Deployment", "1.34", "unknown-kind", "error", "apps/v1"),
        ("core/v1", "Pod", "1.34", "unknown-kind", "error", "v1"),
        ("rbac.authorisation.k8s.io/v1", "Role", "1.34", "unknown-kind", "error", "rbac.authorization.k8s.io/v1"),
        ("networking.k8s.oi/v1", "Ingress", "1.34", "unknown-kind", "warning", "networking.k8s.io/v1"),
    ],
)
def test_the_right_api_version_is_named(api_version, kind, version, rule, severity, hint):
    [found] = check(api_version, kind, version=version)
    assert (found.rule, found.severity, found.span.line, found.hint) == (rule, severity, 1, f"use apiVersion: {hint}")


def test_a_misspelt_kind():
    [found] = check("apps/v1", "Deploymnet")
    assert (found.rule, found.span.line, found.hint) == ("unknown-kind", 2, "did you mean Deployment?")


@pytest.mark.parametrize(
    "name",
    [
        "gateway.networking.k8s.io/v1 Gateway",
        "snapshot.storage.k8s.io/v1 VolumeSnapshot",
        "autoscaling.k8s.io/v1 VerticalPodAutoscaler",
        "migration.k8s.io/v1alpha1 StorageVersionMigration",
        "scheduling.x-k8s.io/v1alpha1 PodGroup",
        "batch.volcano.sh/v1alpha1 Job",
        "serving.knative.dev/v1 Service",
        "crd.projectcalico.org/v1 NetworkPolicy",
        "audit.k8s.io/v1 Event",
        "skaffold/v4beta6 Config",
        "v1 Config",
        "v1 Policy",
    ],
)
def test_custom_resources_and_config_files_are_left_alone(name):
    [item] = parse("apiVersion: {}\nkind: {}\nzebra: 1".format(*name.split()))
    assert (judge([item])[0], is_builtin(item), is_namespaced(item)) == ([], False, None)


def test_what_was_not_judged_is_listed():
    kinds = ["v1 ConfigMap", "v1 Secret", "policy/v1beta1 PodSecurityPolicy"]
    found, unchecked = judge(
        parse("".join("---\napiVersion: {}\nkind: {}\n".format(*k.split()) for k in kinds)), "1.20"
    )
    assert found == []
    of_version, of_kind = dict.fromkeys(unchecked)
    assert "those of 1.25" in of_version.reason
    assert "policy/v1beta1" in of_kind.reason


def test_a_patch_may_be_partial():
    [field] = Source("a.yaml", "spec: {volumes: [{$patch: replace}], nodeSelector: {$patch: delete}}").documents
    assert list(check_as(field, "core.v1.PodTemplateSpec", Version(1, 34), partial=True)) == []
    rules = [found.rule for found in check_as(field, "core.v1.PodTemplateSpec", Version(1, 34))]
    assert rules == ["unknown-field", "missing-field"]


@pytest.mark.parametrize("minor", range(25, 38))
def test_the_table_and_the_index_match_each_schema_file(minor):
    version = Version(1, minor)
    schemas = schemas_for(version)
    assert [schemas.definition(name) for name in schemas.names] == list(json.loads(_read(version)[0])["$defs"].values())
    for api in (api for apis in apis_by_kind().values() for api in apis):
        assert not api.exists_in(version) or "kind" in schemas.named(api.type_name).fields, api


@needs_shared
def test_no_error_on_files_that_the_server_accepts():
    names = (SHARED / "corpus" / "accepted.txt").read_text().splitlines()
    documents = [document for name in names for document in read_file(str(SHARED / "corpus" / name)).documents]
    items = [item for document in documents for item in objects_in(document, "") or ()]
    assert len(items) > 800
    assert [found for found in judge(items)[0] if found.severity != "note"] == []
