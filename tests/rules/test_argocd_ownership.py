"""Shared objects, Nodes and CRDs under Argo CD."""

import pytest

from tests.support import findings


def application(name, source=None, extra="", cluster="in-cluster"):
    return f"""---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {{name: {name}, namespace: argocd}}
spec: {{project: default, destination: {{name: {cluster}, namespace: ml}}, {extra and extra + ","}
  source: {{repoURL: 'https://git.example.com/fleet.git', {source or f"path: {name}"}}}}}
"""


def marked(text, key, value):
    return text.replace("metadata: {", f"metadata: {{annotations: {{argocd.argoproj.io/{key}: '{value}'}}, ", 1)


ACCOUNT = "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: a}\n"
NODE = "apiVersion: v1\nkind: Node\nmetadata: {name: a}\n"
GUARDS = "ServerSideApply=true,Prune=false,Delete=false"
WIDGET = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n"
CRD = """apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Cluster
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
"""
QUEUE = "apiVersion: scheduling.volcano.sh/v1beta1\nkind: Queue\nmetadata: {name: a}\nspec: {weight: 1}\n"
VOLCANO = application("volcano", "chart: volcano, targetRevision: 1.15.0")
SKIP = "SkipDryRunOnMissingResource=true"
CLEAN = {
    ".git/config": "",
    "root/root.yaml": application("root"),
    "root/one.yaml": application("one"),
    "root/two.yaml": application("two"),
    "one/account.yaml": ACCOUNT,
    "two/account.yaml": ACCOUNT.replace("name: a", "name: b"),
}
SHARED, UNGUARDED = ["warning[two-owners]"], ["warning[unguarded-node]"]
STUCK, DELAYED = ["warning[argocd-resource-before-crd]"], ["note[argocd-resource-before-crd]"]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, []),
        ({"two/account.yaml": ACCOUNT}, SHARED),
        ({"two/account.yaml": ACCOUNT.replace("name: a", "name: a, namespace: ml")}, SHARED),
        ({"two/account.yaml": ACCOUNT.replace("name: a", "name: a, namespace: web")}, []),
        ({"two/account.yaml": ACCOUNT, "root/two.yaml": application("two", cluster="staging")}, []),
        ({"one/node.yaml": NODE}, UNGUARDED),
        ({"one/node.yaml": marked(NODE, "sync-options", GUARDS)}, []),
        ({"one/node.yaml": marked(NODE, "sync-options", GUARDS.replace("false", "confirm"))}, []),
        ({"one/node.yaml": marked(NODE, "sync-options", GUARDS + ",Replace=true")}, UNGUARDED),
        ({"one/crd.yaml": CRD, "one/widget.yaml": WIDGET}, []),
        ({"one/crd.yaml": marked(CRD, "sync-wave", 1), "one/widget.yaml": WIDGET}, STUCK),
        ({"one/crd.yaml": CRD, "two/widget.yaml": WIDGET}, DELAYED),
        ({"one/crd.yaml": CRD, "two/widget.yaml": marked(WIDGET, "sync-options", SKIP)}, []),
        (
            {
                "one/crd.yaml": CRD,
                "two/widget.yaml": WIDGET,
                "root/two.yaml": application("two", extra="syncPolicy: {retry: {limit: 10}}"),
            },
            [],
        ),
        ({"root/volcano.yaml": VOLCANO, "root/queue.yaml": QUEUE}, STUCK),
        ({"root/volcano.yaml": VOLCANO, "one/queue.yaml": QUEUE}, DELAYED),
        ({"root/volcano.yaml": VOLCANO.replace("in-cluster", "staging"), "root/queue.yaml": QUEUE}, []),
    ],
)
def test_one_mistake_gives_one_finding(change, expected, tmp_path):
    assert [f"{item['severity']}[{item['rule']}]" for item in findings(tmp_path, CLEAN | change)] == expected
