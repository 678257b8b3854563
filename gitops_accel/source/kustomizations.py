"""Reading kustomization files and Flux Kustomizations: which files they read, and as what."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from gitops_accel.core.field import Field
from gitops_accel.core.finding import InputError
from gitops_accel.source.discovery import find_files, git_root
from gitops_accel.source.document import Source, read_embedded, read_file
from gitops_accel.source.paths import absolute, absolutes

FILE_NAMES = ("kustomization.yaml", "kustomization.yml", "Kustomization")


class Patch(NamedTuple):
    # An absolute path, or None for a patch that is written in `entry`.
    path: str | None
    entry: Field
    target: Field


class Kustomization(NamedTuple):
    # The file's document, or a Flux Kustomization's `spec`.
    root: Field
    # Absolute. For Flux, the folder that it builds.
    folder: str
    is_flux: bool = False
    # The absolute path of the file that it is written in.
    path: str = ""

    def paths(self, *patterns: str) -> list[str]:
        return [path for _, path in self.entries(*patterns)]

    def entries(self, *patterns: str) -> list[tuple[Field, str]]:
        fields = (field for pattern in patterns for field in self.root.find(pattern))
        return [(field, self.resolve(field.text)) for field in fields if field.text]

    def resolve(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.folder, path))

    @property
    def members(self) -> list[str]:
        """The files and folders that it takes objects from."""
        return [self.folder] if self.is_flux else self.paths("resources[]", "bases[]", "components[]")

    @property
    def patches(self) -> list[Patch]:
        found = []
        for key in ("patchesStrategicMerge", "patches", "patchesJson6902"):
            for entry in self.root[key].elements():
                field = entry if entry.text else entry["patch"] if "patch" in entry else entry["path"]
                if text := field.text:
                    inline = field.key == "patch" or "\n" in text or text.startswith("{")
                    found.append(Patch(None if inline else self.resolve(text), field, entry["target"]))
        return found


def is_kustomization(source: Source, document: Field) -> bool:
    api_version = document["apiVersion"].text or ""
    return api_version.startswith("kustomize.config.k8s.io/") or (
        source.path.endswith(FILE_NAMES)
        and os.path.basename(source.path) in FILE_NAMES
        and not api_version.startswith("kustomize.toolkit.")
    )


def is_flux_kustomization(document: Field) -> bool:
    return (document["apiVersion"].text or "").startswith("kustomize.toolkit.fluxcd.io/")


def folders_above(path: str) -> Iterator[str]:
    while (parent := os.path.dirname(path)) != path:
        yield (path := parent)


class Kustomizations:
    """Those among the inputs, and those on disk in the folders above each input."""

    def __init__(self, sources: Sequence[Source]) -> None:
        paths = absolutes(source.path for source in sources)
        self._sources: dict[str, Source | None] = dict(zip(paths, sources, strict=True))
        self._by_folder: dict[str, Kustomization | None] = {}
        self._users: dict[str, list[Kustomization]] = {}
        self._patches: dict[str, list[Patch]] = {}
        self._data_files: set[str] = set()
        self._searched: set[str] = set()
        for path, source in zip(paths, sources, strict=True):
            if path.endswith(FILE_NAMES) and os.path.basename(path) in FILE_NAMES:
                self._add_file(source, os.path.dirname(path))
            for document in source.documents if "kustomize.toolkit." in source.text else ():
                if is_flux_kustomization(document) and (folder := _flux_folder(document["spec"], path)):
                    self._add(Kustomization(document["spec"], folder, is_flux=True, path=path))
        for path, source in zip(paths, sources, strict=True):
            for folder in folders_above(path) if source.on_disk else ():
                if folder in self._searched:
                    break
                self._searched.add(folder)
                self.in_folder(folder)
        self._searched.clear()

    def in_folder(self, folder: str) -> Kustomization | None:
        if folder not in self._by_folder:
            self._by_folder[folder] = None
            if source := next(filter(None, (self.read(os.path.join(folder, name)) for name in FILE_NAMES)), None):
                self._add_file(source, folder)
        return self._by_folder[folder]

    def read(self, path: str) -> Source | None:
        if path not in self._sources:
            self._sources[path] = None
            if os.path.isfile(path):
                with suppress(InputError):
                    self._sources[path] = read_file(_as_shown(path))
        return self._sources[path]

    def documents_of(self, patch: Patch) -> list[Field]:
        source = self.read(patch.path) if patch.path else read_embedded(patch.entry)
        return source.documents if source else []

    def uses_as_patch(self, path: str) -> list[Patch]:
        """Empty for a file that is a resource too."""
        return [] if path in self._users else self._patches.get(path, [])

    def is_data(self, path: str) -> bool:
        """Whether the file only feeds a generator or configures kustomize."""
        return path in self._data_files and path not in self._users

    def reader_of(self, path: str) -> str | None:
        """The program that will parse this file as objects or as a patch."""
        if path in self._users or path in self._patches:
            return "kustomize"
        return "Flux" if self._flux_over(path) else None

    def applied_to(self, path: str) -> list[Kustomization]:
        """Each kustomization that builds on this file, and their components. This searches the repository."""
        if path in self._users:
            self._search(path)
        found: dict[int, Kustomization] = {}
        waiting = [*self._users.get(path, ()), *self._flux_over(path)]
        while waiting:
            if id(item := waiting.pop()) not in found:
                found[id(item)] = item
                waiting += [
                    *self._users.get(item.folder, ()),
                    *filter(None, map(self.in_folder, item.paths("components[]"))),
                ]
        return list(found.values())

    def _flux_over(self, path: str) -> list[Kustomization]:
        """Flux takes every YAML file under a folder that has no kustomization file."""
        found = []
        for folder in folders_above(path) if path.endswith((".yaml", ".yml")) else ():
            if self._by_folder.get(folder):
                break
            found += [item for item in self._users.get(folder, ()) if item.is_flux]
        return found

    def _search(self, path: str) -> None:
        """Overlays lie beside their base, and a hook names only the file that changed."""
        folders = list(folders_above(path))
        nearby = os.getcwd() if os.getcwd() in folders[1:4] else folders[min(1, len(folders) - 1)]
        top = git_root(os.path.dirname(path)) or nearby
        if top not in self._searched and (source := self._sources.get(path)) and source.on_disk:
            self._searched.add(top)
            with suppress(InputError):
                for file in find_files([top], lambda problem: None):
                    if os.path.basename(file) in FILE_NAMES:
                        self.in_folder(os.path.dirname(file))

    def _add_file(self, source: Source, folder: str) -> None:
        if source.documents and is_kustomization(source, source.documents[0]):
            self._by_folder[folder] = item = Kustomization(source.documents[0], folder, path=absolute(source.path))
            self._add(item)

    def _add(self, item: Kustomization) -> None:
        for path in item.members:
            self._users.setdefault(path, []).append(item)
        for patch in item.patches:
            if patch.path:
                self._patches.setdefault(patch.path, []).append(patch)
        self._data_files.update(item.paths("configurations[]", "replacements[].path", "transformers[]", "generators[]"))


def _flux_folder(spec: Field, own_path: str) -> str | None:
    """`spec.path` starts at the root of the source, which is some folder above the object if it is this repository."""
    path = os.path.normpath((spec["path"].text or ".").lstrip("/") or ".")
    repository = git_root(os.path.dirname(own_path))
    if path == ".":
        return repository if spec.at("sourceRef.name").text == "flux-system" else None
    roots = [*filter(None, [repository]), *folders_above(own_path)]
    return next(filter(os.path.isdir, (os.path.normpath(os.path.join(root, path)) for root in roots)), None)


def _as_shown(path: str) -> str:
    """A file that the user did not name is shown from the current folder, if it is near."""
    relative = os.path.relpath(path)
    return path if relative.startswith(os.path.join(*[os.pardir] * 3)) else relative
