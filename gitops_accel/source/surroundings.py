"""What lies beside a file and completes its objects: Flux sources, ConfigMaps, and its kustomization."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject
from gitops_accel.source.discovery import SUFFIXES
from gitops_accel.source.document import STDIN, Source, read_if_possible
from gitops_accel.source.kustomizations import FILE_NAMES
from gitops_accel.source.objects import objects_of
from gitops_accel.source.rearranged import with_value

_KINDS = ("HelmRepository", "OCIRepository", "GitRepository", "ConfigMap")
_HASHED = "gitops-accel/hashed-name"


def with_surroundings(source: Source) -> list[KubeObject]:
    """The file's objects first, all in the namespace that the folder's kustomization gives them."""
    own = objects_of(source)
    if not own or source.path == STDIN:
        return own
    folder, name = os.path.split(source.path)
    kustomization = _kustomization_of(folder, name)
    names = kustomization["resources"].texts if kustomization else _names_in(folder)
    files = [_read(folder, other) for other in names if other.endswith(SUFFIXES) and os.path.normpath(other) != name]
    beside = [item for file in files if file and not file.broken for item in objects_of(file)]
    beside += _generated(kustomization, folder) if kustomization else ()
    taken = {(item.kind, item.name) for item in own}
    objects = own + [
        item
        for item in beside
        if item.kind in _KINDS and (item.kind, item.name) not in taken and "sops" not in item.root
    ]
    namespace = kustomization["namespace"].text if kustomization else None
    return [_moved(item, namespace) for item in objects] if namespace else objects


def gets_hashed_name(item: KubeObject) -> bool:
    """Whether it is a generated ConfigMap, whose name in the cluster may end in a hash."""
    return _HASHED in item.root.at("metadata.annotations")


def _names_in(folder: str) -> Sequence[str]:
    try:
        return sorted(os.listdir(folder or "."))
    except OSError:
        return ()


def _read(folder: str, name: str) -> Source | None:
    return read_if_possible(os.path.join(folder, name))


def _kustomization_of(folder: str, name: str) -> Field | None:
    files = (_read(folder, other) for other in FILE_NAMES)
    roots = (document for file in files if file for document in file.documents)
    return next((root for root in roots if name in map(os.path.normpath, root["resources"].texts)), None)


def _generated(kustomization: Field, folder: str) -> Iterator[KubeObject]:
    for entry in kustomization["configMapGenerator"].elements():
        data: dict[str, Any] = {}
        for line in entry["files"].texts:
            key, _, path = line.rpartition("=")
            if (file := _read(folder, path)) and not any("sops" in document for document in file.documents):
                data[key or os.path.basename(path)] = file.text
        metadata: dict[str, Any] = {key: entry[key].text for key in ("name", "namespace")}
        options = (entry["options"], kustomization["generatorOptions"])
        if not any(item["disableNameSuffixHash"].value is True for item in options):
            metadata["annotations"] = {_HASHED: "true"}
        yield KubeObject(entry.derive({"metadata": metadata, "data": data}), entry.span().path, "v1", "ConfigMap")


def _moved(item: KubeObject, namespace: str) -> KubeObject:
    root = item.root
    value = root.mapping | {"metadata": root["metadata"].mapping | {"namespace": namespace}}
    return item._replace(root=with_value(root, value))
