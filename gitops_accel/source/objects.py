"""Kubernetes objects among documents."""

from collections.abc import Iterator

from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject
from gitops_accel.source.document import Source


def objects_of(source: Source) -> list[KubeObject]:
    return [item for document in source.documents for _, item in members_of(document, source.path) if item]


def objects_in(document: Field, path: str) -> list[KubeObject] | None:
    """The object that a document is, or a List's items. None for other YAML."""
    members = list(members_of(document, path))
    return None if members == [(document, None)] else [item for _, item in members if item]


def members_of(
    document: Field, path: str, implied: tuple[str, str] | None = None
) -> Iterator[tuple[Field, KubeObject | None]]:
    """The document, or each item of a List, with the object that it is. A `PodList` implies its items' kind."""
    api_version, kind = document["apiVersion"].text, document["kind"].text
    if implied and document.mapping and not api_version and not kind:
        api_version, kind = implied
    if kind and kind.endswith("List") and "items" in document and (api_version or kind == "List"):
        typed = (api_version, kind.removesuffix("List")) if api_version and kind != "List" else None
        for element in document["items"].elements():
            yield from members_of(element, path, typed)
    else:
        yield document, KubeObject(document, path, api_version, kind) if api_version and kind else None
