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
