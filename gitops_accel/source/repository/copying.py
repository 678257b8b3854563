"""A copy of a unit for kustomize to build. It is written from parsed values, and every path in it is made up here."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from gitops_accel.core.field import Field
from gitops_accel.core.finding import Unchecked
from gitops_accel.core.objects import KubeObject
from gitops_accel.source.document import read_embedded
from gitops_accel.source.inventory import Inventory
from gitops_accel.source.kustomizations import Kustomization, Patch
from gitops_accel.source.rearranged import with_value
from gitops_accel.source.repository.generators import generated_config_map, generated_secret
from gitops_accel.source.repository.settings import (
    COPIED,
    LEFT_OUT,
    TRANSFORMER_KEYS,
    controller_settings,
    edits_of,
    picked,
)

# The annotation that holds an object's place in `Copy.bases`.
TAG = "gitops-accel/base"
Folder = dict[str, Any]
# Each entry of a kustomization, with the objects that it brings.
Listing = list[tuple[Field, list[KubeObject]]]


class Edit(NamedTuple):
    written: Field
    # The places in `Copy.bases` of the objects that it can reach.
    reach: range
    kind: str | None = None
    has_target: bool = False
    is_patch: bool = False


class Copy:
    def __init__(self, inventory: Inventory, members: list[str], top: Kustomization) -> None:
        """`top` holds the controller's own settings, which apply to the files and folders in `members`."""
        self.inventory = inventory
        self.bases: list[KubeObject] = []
        self.generated: set[int] = set()
        self.edits: list[Edit] = []
        self.listings: list[Listing] = []
        # The last one is built.
        self.folders: list[Folder] = []
        self.paths: set[str] = set()
        self.left_out: list[Unchecked] = []
        self._known = inventory.kustomizations
        self._top = top
        self._copy(top, [(top.root["path"], path) for path in members], (), 0)
        if not any(map(self._merges_into_builtin, self.edits)):
            # Kustomize needs its schemas only to merge lists, and takes most of a build's time to load them.
            folder = self.folders[-1]
            folder["kustomization.yaml"]["openapi"] = {"path": _add(folder, {"definitions": {}})}

    def _merges_into_builtin(self, edit: Edit) -> bool:
        if not edit.is_patch:
            return False
        if steps := edit.written.elements():
            # It may make a built-in object of another, for a later patch to merge into.
            return any(step["path"].text in ("", "/", "/apiVersion", "/kind") for step in steps)
        reached = (self.bases[place] for place in edit.reach)
        return any(edit.kind in (None, base.kind) and _may_be_builtin(base) for base in reached)

    def _skip(self, item: Kustomization, what: str) -> None:
        self.left_out.append(Unchecked(item.root.span().path, f"built without {what}"))

    def _copy(self, item: Kustomization, members: list[tuple[Field, str]], above: tuple[str, ...], first: int) -> str:
        folder: Folder = {}
        root = item.root
        settings = {"namePrefix": "", **picked(root, *COPIED)}
        settings["resources"] = self._members(item, members, folder, above, None)
        if item.is_flux:
            settings |= controller_settings(root)
        else:
            self.paths.add(item.path)
            settings |= self._generators(item, folder, first)
            if item.folder == self._top.folder:
                settings |= dict.fromkeys(picked(self._top.root, "namePrefix", "nameSuffix"), "")
        settings["components"] = self._members(item, item.entries("components[]"), folder, above, first)
        for patch in item.patches:
            key = "patchesJson6902" if "patchesJson6902" in patch.entry.path else "patches"
            settings.setdefault(key, []).extend(self._patches(item, patch, first))
        if not item.is_flux:
            settings |= self._transformations(item, folder, first)
        if root["kind"].text == "Component":
            settings |= {"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component"}
        if left_out := [key for key in LEFT_OUT if root[key].value]:
            self._skip(item, f"its {', '.join(left_out)}")
        own = with_value(root, picked(root, "namespace", "targetNamespace", "images"))
        self.edits.append(Edit(own, range(first, len(self.bases))))
        self.folders.append({**folder, "kustomization.yaml": settings})
        return f"../{len(self.folders) - 1}"

    def _members(
        self,
        item: Kustomization,
        members: list[tuple[Field, str]],
        folder: Folder,
        above: tuple[str, ...],
        first: int | None,
    ) -> list[str]:
        """`first` is set for components, whose edits reach back to their user's objects."""
        found, listing = [], []
        for entry, path in members:
            start = len(self.bases)
            if path not in above and (inner := self._known.in_folder(path)):
                entries = inner.entries("resources[]", "bases[]")
                if first is None and not edits_of(inner.root):
                    # Each kustomization costs the tool time, and this one only lists.
                    self.paths.add(inner.path)
                    found += self._members(inner, entries, folder, (*above, path), None)
                else:
                    found.append(self._copy(inner, entries, (*above, path), start if first is None else first))
            else:
                contents = self.inventory.contents_of(path)
                found += [_add(folder, self._tagged(base)) for base in contents.objects]
                if not contents.is_whole:
                    self._skip(item, "an entry that is remote, missing or not plain objects")
            listing.append((entry, self.bases[start:]))
        self.listings.append(listing)
        return found

    def _tagged(self, base: KubeObject) -> dict[str, Any]:
        metadata = base.root["metadata"]
        tags = {**metadata["annotations"].mapping, TAG: str(len(self.bases))}
        self.bases.append(base)
        return {**base.root.mapping, "metadata": {**metadata.mapping, "annotations": tags}}

    def _generators(self, item: Kustomization, folder: Folder, first: int) -> dict[str, Any]:
        settings: dict[str, Any] = {"generatorOptions": item.root["generatorOptions"].mapping}
        for key, generate in (("configMapGenerator", generated_config_map), ("secretGenerator", generated_secret)):
            for entry in item.root[key].elements():
                if not (base := generate(entry, item, self._known)):
                    self._skip(item, f"an entry of {key} whose file cannot be read")
                    continue
                data = base.root["data"].strings | base.root["stringData"].strings
                tags = {**entry.at("options.annotations").mapping, TAG: str(len(self.bases))}
                self.generated.add(len(self.bases))
                self.bases.append(base)
                self.edits.append(Edit(base.root, range(first, len(self.bases)), base.kind, True))
                files = [f"{name.partition('=')[0]}={_add(folder, text)}" for name, text in data.items()]
                options = {**entry["options"].mapping, "annotations": tags}
                copied = picked(entry, "name", "namespace", "behavior")
                settings.setdefault(key, []).append({**copied, "files": files, "options": options})
        return settings

    def _patches(self, item: Kustomization, patch: Patch, first: int) -> Iterator[dict[str, Any]]:
        self.paths.add(patch.path or item.path)
        documents = self._known.documents_of(patch)
        if not documents or any("sops" in document for document in documents):
            self._skip(item, "a patch that is missing, empty or encrypted")
            return
        options = picked(patch.entry.parent, "options") if patch.entry.parent else {}
        for document in documents:
            kind = patch.target["kind"].text if patch.target.present else document["kind"].text
            reach = range(first, len(self.bases))
            kind = kind if (kind or "").isalnum() else None
            self.edits.append(Edit(document, reach, kind, patch.target.present, is_patch=True))
            yield {"patch": json.dumps(document.value, ensure_ascii=False), "target": patch.target.value, **options}

    def _transformations(self, item: Kustomization, folder: Folder, first: int) -> dict[str, Any]:
        root = item.root
        variables = [entry for entry in root["vars"].elements() if self._is_public(item, entry["objref"])]
        transformers = [
            transformer
            for document in self._documents(item, root["transformers"].elements())
            for transformer in self._transformers(item, document, first)
        ]
        configurations = self._documents(item, root["configurations"].elements())
        return {
            "vars": [picked(entry, "name", "objref", "fieldref", "fieldRef") for entry in variables],
            "replacements": list(self._replacements(item, root)),
            "transformers": [_add(folder, transformer) for transformer in transformers],
            "configurations": [_add(folder, document.mapping) for document in configurations],
        }

    def _documents(self, item: Kustomization, entries: list[Field]) -> Iterator[Field]:
        for entry in entries:
            text = entry.text or ""
            source = read_embedded(entry) if "\n" in text else self._known.read(item.resolve(text))
            if source is None or source.broken:
                self._skip(item, "a transformer, configuration or replacement that cannot be read")
            else:
                yield from source.documents

    def _is_public(self, item: Kustomization, source: Field) -> bool:
        """A value that is copied out of a Secret could reach a message."""
        is_data = not (source["fieldPath"].text or "").startswith("metadata")
        if source["kind"].text == "Secret" and is_data:
            self._skip(item, "a value that is copied from a Secret")
            return False
        return True

    def _replacements(self, item: Kustomization, root: Field) -> Iterator[dict[str, Any]]:
        for entry in root["replacements"].elements():
            for document in self._documents(item, [entry["path"]]) if "path" in entry else [entry]:
                for replacement in document.elements() or [document]:
                    if self._is_public(item, replacement["source"]):
                        yield picked(replacement, "source", "sourceValue", "targets")

    def _transformers(self, item: Kustomization, document: Field, first: int) -> Iterator[dict[str, Any]]:
        kind = document["kind"].text or ""
        if document["apiVersion"].text != "builtin" or kind not in TRANSFORMER_KEYS:
            self._skip(item, "a transformer that is a plugin, or is not supported")
            return
        bodies: list[dict[str, Any]] = [{}]
        if kind == "PatchTransformer":
            path = document["path"].text
            patch = Patch(path and item.resolve(path), document["path" if path else "patch"], document["target"])
            bodies = list(self._patches(item, patch, first))
        elif kind == "ReplacementTransformer":
            bodies = [{"replacements": list(self._replacements(item, document))}]
        for number, body in enumerate(bodies):
            metadata = picked(document["metadata"], "name", "namespace")
            if kind == "PatchTransformer":
                metadata["name"] = f"patch-{len(self.edits)}-{number}"
            copied = picked(document, *TRANSFORMER_KEYS[kind])
            yield {"apiVersion": "builtin", "kind": kind, "metadata": metadata, **copied, **body}


def _may_be_builtin(item: KubeObject) -> bool:
    return "." not in item.group or (item.group.endswith(".k8s.io") and item.group != "gateway.networking.k8s.io")


def _add(folder: Folder, content: Any) -> str:
    folder[name := f"{len(folder)}.json"] = content
    return name
