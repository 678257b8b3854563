"""What the inputs say of a namespace's labels."""

import os
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject

_APPLICATION = "argoproj.io/Application"
_IN_CLUSTER = (None, "https://kubernetes.default.svc", "in-cluster")


class Namespace(NamedTuple):
    item: KubeObject
    # A Namespace's `metadata`, or an Application's `managedNamespaceMetadata`.
    metadata: Field
    # False where the inputs also define it otherwise.
    is_certain: bool


def namespace_for(name: str | None, path: str, context: Context) -> Namespace | None:
    """The namespace as the file at `path` most likely means it. As in Argo CD, a manifest beats managed metadata."""
    if not name or not (found := _definitions(context).get(name)):
        return None
    chosen, is_certain = likeliest(path, found, lambda item: _metadata(item)["labels"].mapping)
    return Namespace(chosen, _metadata(chosen), is_certain) if chosen else None


def likeliest(
    path: str, namesakes: Sequence[KubeObject], gist: Callable[[KubeObject], Any]
) -> tuple[KubeObject | None, bool]:
    """Of objects that cannot all be in one cluster, the one nearest to `path`, and whether it is surely the one."""

    def agree(items: Sequence[KubeObject]) -> bool:
        return all(gist(item) == gist(items[0]) for item in items[1:])

    if agree(namesakes):
        return namesakes[0], True
    own = _folder(path)
    folders = (_folder(item.path) for item in namesakes)
    ranks = [(len(os.path.commonpath([own, folder])), folder == own) for folder in folders]
    best = max(ranks)
    nearest = [item for item, rank in zip(namesakes, ranks, strict=True) if rank == best]
    beside = [item for item in nearest if item.path == path] or nearest
    return (beside[0], best[1]) if agree(beside) else (None, False)


def _folder(path: str) -> str:
    return os.path.dirname(os.path.abspath(path))


def _metadata(item: KubeObject) -> Field:
    return item.root.at("metadata" if item.kind == "Namespace" else "spec.syncPolicy.managedNamespaceMetadata")


@lru_cache(maxsize=1)
def _definitions(context: Context) -> dict[str, list[KubeObject]]:
    written: dict[str, list[KubeObject]] = {}
    for item in context.of_kind("Namespace"):
        written.setdefault(item.name, []).append(item)
    managed: dict[str, list[KubeObject]] = {}
    for app in _managers(context):
        managed.setdefault(app.root.at("spec.destination.namespace").text or "", []).append(app)
    return managed | written


def _managers(context: Context) -> list[KubeObject]:
    """The Applications that label a namespace of this cluster."""

    def manages(app: KubeObject) -> bool:
        return _metadata(app).present and "CreateNamespace=true" in app.root.at("spec.syncPolicy.syncOptions").texts

    local = [
        app
        for app in filter(manages, context.of_kind(_APPLICATION))
        if all(app.root.at(f"spec.destination.{key}").text in _IN_CLUSTER for key in ("server", "name"))
    ]
    owners = [(unit.owner, unit.objects) for unit in context.units if unit.owner and manages(unit.owner)]
    here = set(map(id, context.objects)) if owners else set()
    return local + [owner for owner, objects in owners if not here.isdisjoint(map(id, objects))]
