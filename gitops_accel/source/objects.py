"""Kubernetes objects among documents."""

from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject


def objects_in(document: Field, path: str) -> list[KubeObject] | None:
    """The object that a document is, or a List's items. None for other YAML."""
    api_version, kind = document["apiVersion"].text, document["kind"].text
    if not api_version or not kind:
        return None
    if kind.endswith("List") and "items" in document:
        return [item for element in document["items"].elements() for item in objects_in(element, path) or ()]
    return [KubeObject(document, path, api_version, kind)]
