"""Mistakes that show only when a Kustomization is followed to its path."""

import pytest

from tests.support import findings


def kustomization(name, extra="", path=None):
    return f"""---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {{name: {name}, namespace: flux-system}}
spec: {{interval: 1h, prune: true, path: ./{path or name}, {extra and extra + ","}
  sourceRef: {{kind: GitRepository, name: flux-system}}}}
"""


RELEASE = """apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: kueue, namespace: kueue}
spec: {interval: 1h, chart: {spec: {chart: kueue, version: 0.19.2, sourceRef: {kind: HelmRepository, name: oci}}}}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: oci, namespace: kueue}
spec: {type: oci, url: 'oci://registry.example.com/charts'}
"""
FLAVOR = "apiVersion: kueue.x-k8s.io/v1beta2\nkind: ResourceFlavor\nmetadata: {name: gpu}\n"
ACCOUNT = "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: a, namespace: ml}\n"
JOB = """apiVersion: batch/v1
kind: Job
metadata: {name: a, namespace: ml}
spec:
  ttlSecondsAfterFinished: 60
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
"""
OPERATOR, APPS = kustomization("operator", "wait: true"), kustomization("apps", "dependsOn: [{name: operator}]")
CLEAN = {
    ".git/config": "",
    "cluster/sync.yaml": kustomization("flux-system", path="cluster"),
    "cluster/operator.yaml": OPERATOR,
    "cluster/apps.yaml": APPS,
    "operator/release.yaml": RELEASE,
    "apps/flavor.yaml": FLAVOR,
    "apps/account.yaml": ACCOUNT,
}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, []),
        (
            {
                "cluster/more.yaml": kustomization("more", "postBuild: {substitute: {A: b}}"),
                "more/a.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: ml}\n"
                "data:\n  a: echo ${A} $${B}\n  b: echo ${HOME}\n",
            },
            [("flux-unset-variable", "warning", 6)],
        ),
        ({"cluster/operator.yaml": kustomization("operator")}, [("flux-dependency-not-awaited", "note", 2)]),
        ({"cluster/apps.yaml": kustomization("apps")}, [("flux-resource-before-crd", "note", 2)]),
        ({"operator/more.yaml": FLAVOR.replace("gpu", "cpu")}, [("flux-resource-before-crd", "warning", 2)]),
        ({"cluster/more.yaml": kustomization("gone")}, [("flux-missing-path", "warning", 5)]),
        ({"apps/values.yaml": "replicas: 2\n"}, [("flux-stray-file", "warning", 1)]),
        ({"apps/account.yaml": ACCOUNT.replace(", namespace: ml", "")}, [("flux-no-namespace", "warning", 3)]),
        ({"apps/job.yaml": JOB}, [("flux-job", "warning", 5)]),
        ({"operator/account.yaml": ACCOUNT}, [("two-owners", "warning", 3)]),
        ({"apps/node.yaml": "apiVersion: v1\nkind: Node\nmetadata: {name: a}\n"}, [("unguarded-node", "warning", 3)]),
        (
            {
                "cluster/sync.yaml": kustomization("flux-system", "wait: true", "cluster"),
                "cluster/operator.yaml": kustomization("operator", "wait: true, dependsOn: [{name: flux-system}]"),
                "cluster/apps.yaml": "",
            },
            [("flux-dependency-cycle", "warning", 5)],
        ),
    ],
)
def test_one_mistake_gives_one_finding(change, expected, tmp_path):
    found = findings(tmp_path, CLEAN | change)
    assert [(item["rule"], item["severity"], item["line"]) for item in found] == expected


GIT = """---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: flux-system, namespace: flux-system}
spec: {interval: 1m, url: 'https://git.example.com/fleet.git'}
"""
NODE = "apiVersion: v1\nkind: Node\nmetadata: {name: a}\n"
PLAIN_JOB = JOB.replace("  ttlSecondsAfterFinished: 60\n", "")


def verdicts(folder, files):
    return [f"{item['severity']}[{item['rule']}]" for item in findings(folder, files)]


def apps(extra):
    return {"cluster/apps.yaml": kustomization("apps", f"dependsOn: [{{name: operator}}], {extra}")}


def marked(text, policy):
    return text.replace("metadata: {", f"metadata: {{annotations: {{kustomize.toolkit.fluxcd.io/{policy}}}, ")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"cluster/more.yaml": kustomization("gone")}, ["error[flux-missing-path]"]),
        ({"loose.yaml": kustomization("gone")}, ["warning[flux-missing-path]"]),
        (
            {
                "cluster/more.yaml": kustomization("gone"),
                "cluster/git.yaml": GIT.replace("1m,", "1m, recurseSubmodules: true,"),
            },
            ["warning[flux-missing-path]"],
        ),
        ({"apps/values.yaml": "a: 1\n---\nb: 2\n"}, ["error[flux-stray-file]"]),
        ({"apps/values.yaml": "a: 1\n", ".sourceignore": "values.yaml\n"}, []),
        (
            {
                "cluster/other.yaml": (GIT + kustomization("deploy"))
                .replace("name: flux-system", "name: other")
                .replace("fleet", "other"),
                "deploy/values.yaml": "a: 1\n",
            },
            ["warning[flux-stray-file]"],
        ),
        ({"apps/job.yaml": PLAIN_JOB}, ["note[flux-job]"]),
        ({"apps/job.yaml": marked(PLAIN_JOB, "force: enabled")}, []),
        ({"apps/job.yaml": PLAIN_JOB, **apps("force: true")}, []),
        ({"apps/job.yaml": marked(JOB, "force: enabled")}, ["warning[flux-job]"]),
        ({"apps/job.yaml": marked(JOB, "reconcile: disabled")}, []),
        ({"operator/account.yaml": marked(ACCOUNT, "ssa: merge")}, []),
        ({"apps/node.yaml": marked(NODE, "ssa: merge")}, ["warning[unguarded-node]"]),
        ({"apps/node.yaml": marked(NODE, "ssa: merge, kustomize.toolkit.fluxcd.io/prune: disabled")}, []),
    ],
)
def test_severity_follows_the_evidence(change, expected, tmp_path):
    assert verdicts(tmp_path, CLEAN | {"cluster/git.yaml": GIT} | change) == expected


def labelled(version):
    labels = f"{{app.kubernetes.io/part-of: flux, app.kubernetes.io/version: {version}}}"
    return f"---\napiVersion: v1\nkind: Namespace\nmetadata: {{name: flux-system, labels: {labels}}}\n"


def instance(version):
    return f"""---
apiVersion: fluxcd.controlplane.io/v1
kind: FluxInstance
metadata: {{name: flux, namespace: flux-system}}
spec: {{distribution: {{version: {version}, registry: registry.example.com/fluxcd}}}}
"""


@pytest.mark.parametrize(
    ("evidence", "version", "extra", "expected"),
    [
        (labelled("v2.8.1"), "v1beta2", "", ["error"]),
        (labelled("v2.7.5"), "v1beta2", "", []),
        (labelled("v0.41.2"), "v1", "", ["error"]),
        (labelled("v2.8.1"), "v2", "", ["error"]),
        (labelled("v3.0.0"), "v2", "", ["warning"]),
        (labelled("v2.4.0"), "v1", "deletionPolicy: Orphan", ["error"]),
        (labelled("v2.5.0"), "v1", "deletionPolicy: Orphan", []),
        (instance("2.8.x"), "v1beta2", "", ["error"]),
        (instance("2.x"), "v1beta2", "", ["warning"]),
        (instance("2.8.x") + labelled("v2.6.0"), "v1beta2", "", ["warning"]),
        ("", "v1beta2", "", ["warning"]),
    ],
)
def test_an_api_version_is_judged_by_the_release(evidence, version, extra, expected, tmp_path):
    text = evidence + kustomization("apps", extra).replace("fluxcd.io/v1", f"fluxcd.io/{version}")
    assert verdicts(tmp_path, text) == [f"{severity}[flux-api-version]" for severity in expected]


def release(name, needs="", namespace=None):
    return f"""---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {{name: {name}{f", namespace: {namespace}" if namespace else ""}}}
spec: {{interval: 1h, chartRef: {{kind: OCIRepository, name: charts}}, dependsOn: [{needs}]}}
"""


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        (
            release("db", "", "data") + release("web", "{name: db}", "web"),
            "one is in data: set namespace: data in this reference",
        ),
        (
            kustomization("db") + release("web", "{name: db}", "flux-system"),
            "db is a Kustomization, and this reference can only mean a HelmRelease",
        ),
    ],
)
def test_a_dependency_in_the_wrong_place_is_explained(text, hint, tmp_path):
    assert [(item["rule"], item["hint"]) for item in findings(tmp_path, text)] == [("flux-missing-dependency", hint)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (release("a", "{name: b}") + release("b", "{name: a}"), ["error"]),
        (release("a", "{name: a}", "one"), ["error"]),
        (release("a", "{name: b, namespace: two}") + release("b", "{name: a}"), ["warning"]),
        (release("a", "{name: a, namespace: two}"), []),
    ],
)
def test_a_cycle_is_an_error_where_each_link_is_certain(text, expected, tmp_path):
    assert verdicts(tmp_path, text) == [f"{severity}[flux-dependency-cycle]" for severity in expected]
