"""Filling a unit with the objects that its tool would take from its folder."""

import os
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.units import Unit
from gitops_accel.source.inventory import Inventory
from gitops_accel.source.kustomizations import Kustomization
from gitops_accel.source.repository.files import Files
from gitops_accel.source.repository.locating import APPLICATION
from gitops_accel.source.repository.metadata import (
    REFERRING_KINDS,
    in_namespace,
    with_common_metadata,
    with_default_namespace,
)
from gitops_accel.source.repository.overlaying import patched
from gitops_accel.source.repository.settings import edits_of

if TYPE_CHECKING:
    from gitops_accel.source.repository.building import Build

_FLUX_EDITS = ("images", "namePrefix", "nameSuffix")
_SKIP_MARKER = "+argocd:skip-file-rendering"


class Gatherer:
    def __init__(self, inventory: Inventory, files: Files) -> None:
        self.inventory = inventory
        self.files = files
        self._builds: dict[tuple[str, str], Build] = {}
        self._pending: dict[Unit, Build] = {}
        self._needs_build = False

    def start(self, unit: Unit) -> None:
        """Gives the unit its objects as far as they are known with no tool, and starts a build if it needs one."""
        if unit.folder is None:
            return
        self._needs_build = False
        is_argo = unit.owner is not None and unit.owner.group_kind == APPLICATION
        own = self.inventory.kustomizations.in_folder(unit.folder)
        members = [unit.folder]
        if is_argo and self.files.is_file(os.path.join(unit.folder, "Chart.yaml")):
            unit.complete = False
            return
        if own:
            self._take_kustomization(unit, own, ())
        elif is_argo:
            self._take_directory(unit, unit.folder)
            return
        else:
            members = self._take_tree(unit, unit.folder)
        if unit.source and not is_argo:
            settings = unit.source
            self._needs_build |= any(settings[key].value for key in _FLUX_EDITS)
            for path in Kustomization(settings, unit.folder).paths("components[]"):
                if component := self.inventory.kustomizations.in_folder(path):
                    self._take_kustomization(unit, component, ())
                else:
                    unit.complete = False
            if settings["patches"].value and not self._needs_build:
                objects = patched(unit.objects, settings["patches"])
                self._needs_build = objects is None
                unit.objects = objects or unit.objects
            self._set_namespace(unit, 0, settings["targetNamespace"])
        elif unit.source:
            settings = unit.source["kustomize"]
            self._needs_build |= bool(settings.mapping)
            self._set_namespace(unit, 0, settings["namespace"])
        else:
            assert own
            settings = own.root.derive({})
        # Only the tool can say for certain that it refuses an object that is there twice.
        has_repeats = own is not None and len(set(map(identity_of, unit.objects))) < len(unit.objects)
        if self._needs_build or has_repeats:
            unit.complete, unit.awaits_build = False, self._needs_build
            top = Kustomization(settings, unit.folder, is_flux=True)
            self._start_build(unit, members, top, own.root if own else settings)

    def _start_build(self, unit: Unit, members: list[str], top: Kustomization, at: Field) -> None:
        from gitops_accel.source.repository.building import Build, find_tool
        from gitops_accel.source.repository.copying import Copy

        if (key := (top.folder, repr(top.root.value))) not in self._builds:
            if not (command := find_tool()):
                return
            self._builds[key] = Build(command, Copy(self.inventory, members, top), at)
        self._pending[unit] = self._builds[key]

    def finish(self, unit: Unit) -> None:
        if (build := self._pending.pop(unit, None)) and build.objects is not None:
            unit.objects, unit.complete = list(build.objects), not build.copy.left_out
            unit.awaits_build = False
        if unit.owner and unit.source:
            spec = unit.owner.root["spec"]
            if unit.owner.group_kind == APPLICATION:
                unit.objects = [with_default_namespace(item, spec.at("destination.namespace")) for item in unit.objects]
                unit.complete = unit.complete and "plugin" not in unit.source
            elif spec["commonMetadata"].mapping:
                unit.objects = [with_common_metadata(item, spec["commonMetadata"]) for item in unit.objects]
        inventory = self.inventory
        if unit.complete:
            inventory.checked_as_built |= unit.files
        for path in (*unit.files, *([inventory.absolute(unit.owner.path)] if unit.owner and unit.folder else ())):
            inventory.fully_built[path] = inventory.fully_built.get(path, True) and unit.complete
        inventory.written_names |= {item.namespace: "" for item in unit.objects if item.namespace}

    def _set_namespace(self, unit: Unit, first: int, namespace: Field) -> None:
        if namespace.present:
            objects = unit.objects[first:]
            self._needs_build |= not namespace.text or any(item.kind in REFERRING_KINDS for item in objects)
            unit.objects[first:] = [in_namespace(item, namespace) for item in objects]

    def take_file(self, unit: Unit, path: str) -> None:
        unit.files.add(path)
        contents = self.inventory.contents_of(path)
        unit.objects += contents.objects
        unit.strays += contents.documents
        unit.complete = unit.complete and contents.is_whole

    def _take_kustomization(self, unit: Unit, kustomization: Kustomization, above: tuple[str, ...]) -> None:
        unit.files.add(kustomization.path)
        unit.files.update(patch.path for patch in kustomization.patches if patch.path)
        root, first = kustomization.root, len(unit.objects)
        edits = edits_of(root) - {"components"}
        # A component's namespace reaches its user's objects too.
        self._needs_build |= bool(edits if root["kind"].text == "Component" else edits - {"namespace"})
        for path in kustomization.members:
            if self.files.is_file(path):
                self.take_file(unit, path)
            elif path not in above and (inner := self.inventory.kustomizations.in_folder(path)):
                self._take_kustomization(unit, inner, (*above, kustomization.folder))
            else:
                unit.complete = False
        self._set_namespace(unit, first, root["namespace"])

    def _take_tree(self, unit: Unit, folder: str) -> list[str]:
        """Flux writes a kustomization of every YAML file, and of every subfolder that has its own: its members."""
        members = []
        for path in self.files.inside(folder):
            if not self.files.is_folder(path):
                if path.endswith((".yaml", ".yml")):
                    self.take_file(unit, path)
                    members.append(path)
            elif inner := self.inventory.kustomizations.in_folder(path):
                self._take_kustomization(unit, inner, ())
                members.append(path)
            elif not os.path.islink(path):
                members += self._take_tree(unit, path)
        return members

    def _take_directory(self, unit: Unit, folder: str) -> None:
        assert unit.source and unit.folder
        options = unit.source["directory"]
        for path in self.files.inside(folder):
            relative = os.path.relpath(path, unit.folder)
            if self.files.is_folder(path):
                if options["recurse"].value is True and not os.path.islink(path):
                    self._take_directory(unit, path)
            elif path.endswith(".jsonnet"):
                unit.complete = False
            elif (
                path.endswith((".yaml", ".yml", ".json"))
                and _matches(relative, options["include"].text or "*")
                and not _matches(relative, options["exclude"].text or "")
                and (source := self.inventory.kustomizations.read(path))
                and _SKIP_MARKER not in source.text
            ):
                self.take_file(unit, path)


def _matches(path: str, pattern: str) -> bool:
    before, brace, rest = pattern.partition("{")
    choices, _, after = rest.partition("}")
    if not brace:
        return fnmatchcase(path, pattern)
    return any(_matches(path, before + choice + after) for choice in choices.split(","))


def identity_of(item: KubeObject) -> tuple[str, str | None, str]:
    return item.group_kind, item.namespace, item.name
