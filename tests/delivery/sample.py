"""A made-up system that uses every feature of a component."""

from gitops_accel.cluster.members import Members
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.taints import Taint
from gitops_accel.cluster.version import Version
from gitops_accel.core.component import Chart, Component, Drift, Guide, PostRenderPatch, Readiness, Release
from gitops_accel.core.field import Field, Span
from gitops_accel.core.smoke import smoke_job, smoke_pod_spec
from gitops_accel.core.spec import DeliverySpec, Spec
from gitops_accel.core.tree import ImageCopy, Installation
from gitops_accel.delivery.layout import lay_out
from gitops_accel.delivery.objects import CRD
from gitops_accel.source.parser import parse

LABELS = {"pool": "big", "node-role.kubernetes.io/worker": ""}
POOL = Pool(
    "big",
    1,
    LABELS,
    (Taint("a", "b", "NoSchedule"),),
    {},
    Members(("n1",), [{}]),
    selector={"pool": "big"},
    assigned_labels=LABELS,
)
PATCH = {
    "apiVersion": "v1",
    "kind": "ConfigMap",
    "metadata": {"name": "settings"},
    "data": {"image": "it's patched"},
}


class Nowhere:
    def locate(self, path, key=False, inner=None):
        return Span(".".join(path))


def spec_for(tool, kubernetes="1.34", version=None, url="https://git.example.com/lab.git", revision="main", **more):
    field = Field({"delivery": more}, Nowhere())
    delivery = DeliverySpec(tool, field["delivery"], url, revision, "clusters/lab", version and Version.of(version))
    return Spec("lab", field, Version.of(kubernetes), None, delivery, None, ())


def tree_for(tool, values=None, repository="https://charts.example.com", **settings):
    spec = spec_for(tool, **settings)
    release = Release(
        Chart(repository, "widget", "1.0.0"),
        "widget",
        values or {"size": 1},
        post_render=[PostRenderPatch(PATCH, "its image is retired", ("/data/image",))],
        crds=["widgets.example.com"],
        cluster_kinds=[CRD, "rbac.authorization.k8s.io/ClusterRole"],
        other_namespaces=["kube-system"],
    )
    pod = smoke_pod_spec(POOL, "example.com/test:1", ["true"], {})
    custom = {
        "apiVersion": "example.com/v1",
        "kind": "Widget",
        "metadata": {"name": "test-of-a-pool-with-a-rather-long-name", "namespace": "widgets"},
        "spec": {"template": {"spec": pod}},
    }
    config = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "config", "namespace": "kube-system"}}
    components = [
        Component(
            "operator",
            "widgets",
            spec.field,
            release,
            pod_security="privileged",
            readiness=[Readiness("example.com/v1", "Policy", "state", "ready")],
            drift=[Drift("", "Secret", "certificate", ("/data",))],
        ),
        Component("config", "kube-system", spec.field, objects=[config], needs=["operator"]),
        Component(
            "tests", "widgets", spec.field, None, [smoke_job(POOL, "widgets", pod), custom], needs=["config"], test=True
        ),
    ]
    images = [ImageCopy("b.io/x:1", "mirror/x:1", "per OS"), ImageCopy("a.io/y:1", "mirror/y:1")]
    guides = {"Widgets": Guide(hosts=["A widget driver."])}
    return lay_out(Installation(spec, Cluster((POOL,), ()), components, guides, images))


def documents(tree, kind):
    """By name."""
    found = [item for path, text in tree.files.items() if path.endswith(".yaml") for item in parse(text).documents]
    return {item["metadata"]["name"]: item for item in found if item.get("kind") == kind and "metadata" in item}
