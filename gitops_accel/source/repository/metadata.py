"""The namespaces, labels and annotations that a kustomization or a controller sets, worked out with no tool."""

from typing import Any

from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject
from gitops_accel.source.rearranged import with_value
from gitops_accel.source.repository.blame import as_built

# kustomize also rewrites the namespaces that these refer to.
REFERRING_KINDS = frozenset(
    {"APIService", "ClusterRoleBinding", "MutatingWebhookConfiguration", "RoleBinding"}
    | {"PersistentVolume", "ValidatingWebhookConfiguration"}
)
# kubernetes-sigs/kustomize, kyaml/openapi/openapi.go. It takes every other kind for namespaced.
_CLUSTER_KINDS = (REFERRING_KINDS - {"RoleBinding"}) | frozenset(
    {"CSIDriver", "CSINode", "CertificateSigningRequest", "ClusterRole", "ComponentStatus", "CustomResourceDefinition"}
    | {"FlowSchema", "IngressClass", "Namespace", "Node", "PodSecurityPolicy", "PriorityClass"}
    | {"PriorityLevelConfiguration", "RuntimeClass", "StorageClass", "VolumeAttachment"}
)
# Groups in which every kind but those above is namespaced.
_KNOWN_GROUPS = frozenset({"", "apps", "autoscaling", "batch", "policy", "rbac.authorization.k8s.io"})


def _is_cluster_wide(item: KubeObject) -> bool:
    return item.kind in _CLUSTER_KINDS and ("." not in item.group or item.group.endswith(".k8s.io"))


def _with(item: KubeObject, changes: dict[str, Any], edit: Field) -> KubeObject:
    metadata = item.root["metadata"].mapping
    if not metadata or metadata | changes == metadata:
        return item
    return as_built(item, {**item.root.mapping, "metadata": metadata | changes}, [edit])


def _only(field: Field) -> Field:
    """The map that holds the field, without its other keys."""
    return with_value(field.parent or field, {field.key: field.value})


def in_namespace(item: KubeObject, namespace: Field) -> KubeObject:
    """As a kustomization's `namespace` leaves it."""
    if not namespace.text or (_is_cluster_wide(item) and item.kind != "Namespace"):
        return item
    return _with(item, {"name" if item.group_kind == "Namespace" else "namespace": namespace.text}, _only(namespace))


def with_default_namespace(item: KubeObject, namespace: Field) -> KubeObject:
    """As Argo CD applies it. A kind that may be cluster-wide is left alone."""
    is_open = not item.root.at("metadata.namespace").value and "{{" not in (namespace.text or "")
    is_namespaced = item.group in _KNOWN_GROUPS and not _is_cluster_wide(item)
    return in_namespace(item, namespace) if is_open and is_namespaced else item


def with_common_metadata(item: KubeObject, common: Field) -> KubeObject:
    """Flux sets these after the build, and only on the object itself."""
    metadata = item.root["metadata"]
    keys = [key for key in ("labels", "annotations") if metadata[key].mapping or not metadata[key].value]
    changes = {key: metadata[key].mapping | common[key].mapping for key in keys if common[key].mapping}
    return _with(item, changes, _only(common))
