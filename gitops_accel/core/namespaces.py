"""What the inputs say of a namespace's labels."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.units import IN_CLUSTER

_APPLICATION = "argoproj.io/Application"


class Namespace(NamedTuple):
    item: KubeObject
    # A Namespace's `metadata`, or an Application's `managedNamespaceMetadata`.
    metadata: Field
    # False where the inputs also define it otherwise.
    is_certain: bool


class Namesakes:
    """Objects that cannot all be in one cluster. Those with the same `gist` count as one."""

    def __init__(self, items: Sequence[KubeObject], gist: Callable[[KubeObject], Any]) -> None:
        self.items, self.gist = items, gist
        self.agree = self._agree(items)
        self._in_file: dict[str, list[KubeObject]] = {}
        self._in_folder: dict[str, list[KubeObject]] = {}
        self._below: dict[str, list[KubeObject]] = {}
        self._agreed: dict[int, bool] = {}
        for item in () if self.agree else items:
            folders = _folders(item.path)
            self._in_file.setdefault(item.path, []).append(item)
            self._in_folder.setdefault(folders[0], []).append(item)
            for folder in folders:
                self._below.setdefault(folder, []).append(item)

    def likeliest(self, path: str) -> tuple[KubeObject | None, bool]:
        """The one nearest to `path`, and whether it is surely the one."""
        if self.agree:
            return self.items[0], True
        folders = _folders(path)
        beside = self._in_file.get(path) or self._in_folder.get(folders[0])
        nearest = beside or next((self._below[folder] for folder in folders if folder in self._below), self.items)
        if id(nearest) not in self._agreed:
            self._agreed[id(nearest)] = self._agree(nearest)
        return (nearest[0], beside is not None) if self._agreed[id(nearest)] else (None, False)

    def _agree(self, items: Sequence[KubeObject]) -> bool:
        first = self.gist(items[0])
        return all(self.gist(item) == first for item in items[1:])


def by_name(items: Iterable[KubeObject], gist: Callable[[KubeObject], Any]) -> dict[str, Namesakes]:
    found: dict[str, list[KubeObject]] = {}
    for item in items:
        found.setdefault(item.name, []).append(item)
    return {name: Namesakes(variants, gist) for name, variants in found.items()}


def namespace_for(name: str | None, path: str, context: Context) -> Namespace | None:
    """The namespace as the file at `path` most likely means it. As in Argo CD, a manifest beats managed metadata."""
    if not name or not (found := _definitions(context).get(name)):
        return None
    chosen, is_certain = found.likeliest(path)
    return Namespace(chosen, _metadata(chosen), is_certain) if chosen else None


@lru_cache(maxsize=1)
def namespaces_labelled(prefix: str, context: Context) -> frozenset[str]:
    """Those to which some definition gives a label that starts so."""
    return frozenset(
        name
        for name, found in _definitions(context).items()
        if any(key.startswith(prefix) for item in found.items for key in _labels(item))
    )


def _folders(path: str) -> list[str]:
    """From the file's own up to the root."""
    folders = [os.path.dirname(os.path.abspath(path))]
    while (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    return folders


def _labels(item: KubeObject) -> dict[str, Any]:
    return _metadata(item)["labels"].mapping


def _metadata(item: KubeObject) -> Field:
    return item.root.at("metadata" if item.kind == "Namespace" else "spec.syncPolicy.managedNamespaceMetadata")


@lru_cache(maxsize=1)
def _definitions(context: Context) -> dict[str, Namesakes]:
    managed: dict[str, list[KubeObject]] = {}
    for app in _managers(context):
        managed.setdefault(app.root.at("spec.destination.namespace").text or "", []).append(app)
    written = by_name(context.of_kind("Namespace"), _labels)
    return {name: Namesakes(apps, _labels) for name, apps in managed.items()} | written


def _managers(context: Context) -> list[KubeObject]:
    """The Applications that label a namespace of this cluster."""

    def manages(app: KubeObject) -> bool:
        return _metadata(app).present and "CreateNamespace=true" in app.root.at("spec.syncPolicy.syncOptions").texts

    local = [
        app
        for app in filter(manages, context.of_kind(_APPLICATION))
        if all(app.root.at(f"spec.destination.{key}").text in (None, *IN_CLUSTER) for key in ("server", "name"))
    ]
    owners = [(unit.owner, unit.objects) for unit in context.units if unit.owner and manages(unit.owner)]
    here = set(map(id, context.objects)) if owners else set()
    return local + [owner for owner, objects in owners if not here.isdisjoint(map(id, objects))]
