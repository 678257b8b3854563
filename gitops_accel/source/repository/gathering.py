"""Filling a unit with the objects that its tool would take from its folder."""

import os
from fnmatch import fnmatchcase

from gitops_accel.core.objects import KubeObject
from gitops_accel.core.units import Unit
from gitops_accel.source.inventory import Inventory
from gitops_accel.source.kustomizations import Kustomization
from gitops_accel.source.repository.files import Files
from gitops_accel.source.repository.locating import APPLICATION

# A kustomization with no other keys leaves its objects as they are written.
_LISTING_KEYS = frozenset({"apiVersion", "kind", "metadata", "resources", "bases", "sortOptions"})
_FLUX_EDITS = frozenset({"targetNamespace", "patches", "components", "images", "namePrefix", "nameSuffix"}) | {
    "commonMetadata"
}
_SKIP_MARKER = "+argocd:skip-file-rendering"


class Gatherer:
    def __init__(self, inventory: Inventory, files: Files) -> None:
        self.inventory = inventory
        self.files = files
        self._built: dict[tuple[str, str], tuple[list[KubeObject] | None, bool]] = {}
        self._needs_build = False

    def fill(self, unit: Unit) -> None:
        if unit.folder is None:
            return
        self._needs_build = False
        is_argo = unit.owner is not None and unit.owner.group_kind == APPLICATION
        if is_argo and self.files.is_file(os.path.join(unit.folder, "Chart.yaml")):
            unit.complete = False
        elif kustomization := self.inventory.kustomizations.in_folder(unit.folder):
            self._take_kustomization(unit, kustomization, ())
        elif is_argo:
            self._take_directory(unit, unit.folder)
        else:
            self._take_tree(unit, unit.folder)
        flux = None
        if unit.source and not is_argo and any(unit.source[key].value for key in _FLUX_EDITS):
            flux = Kustomization(unit.source, unit.folder, is_flux=True)
        elif unit.source and unit.source["kustomize"].mapping and self.inventory.kustomizations.in_folder(unit.folder):
            flux = Kustomization(unit.source["kustomize"], unit.folder, is_flux=True)
        if flux or self._needs_build:
            self._build(unit, unit.folder, flux)
        elif unit.complete:
            self.inventory.mark_built(unit.files)

    def _build(self, unit: Unit, folder: str, flux: Kustomization | None) -> None:
        from gitops_accel.source.repository.building import Build

        key = folder, repr(flux.root.value) if flux else ""
        own = self.inventory.kustomizations.in_folder(folder)
        if key not in self._built:
            build = Build(self.inventory)
            # The kustomizations under a folder that has none would be left unapplied.
            objects = None if self._needs_build and not own else build.run(own, unit.objects, flux)
            self._built[key] = objects, build.is_whole and (own is not None or unit.complete)
        objects, is_whole = self._built[key]
        unit.complete = objects is not None and is_whole
        if objects is not None:
            unit.objects = list(objects)

    def take_file(self, unit: Unit, path: str) -> None:
        unit.files.add(path)
        contents = self.inventory.contents_of(path)
        unit.objects += contents.objects
        unit.strays += contents.documents
        unit.complete = unit.complete and contents.is_whole

    def _take_kustomization(self, unit: Unit, kustomization: Kustomization, above: tuple[str, ...]) -> None:
        unit.files.add(kustomization.path)
        unit.files.update(patch.path for patch in kustomization.patches if patch.path)
        if kustomization.root.mapping.keys() - _LISTING_KEYS:
            self._needs_build = True
        for path in kustomization.members:
            if self.files.is_file(path):
                self.take_file(unit, path)
            elif path not in above and (inner := self.inventory.kustomizations.in_folder(path)):
                self._take_kustomization(unit, inner, (*above, kustomization.folder))
            else:
                unit.complete = False

    def _take_tree(self, unit: Unit, folder: str) -> None:
        """Flux writes a kustomization of every YAML file, and of every subfolder that has its own."""
        for path in self.files.inside(folder):
            if not self.files.is_folder(path):
                if path.endswith((".yaml", ".yml")):
                    self.take_file(unit, path)
            elif inner := self.inventory.kustomizations.in_folder(path):
                self._take_kustomization(unit, inner, ())
            elif not os.path.islink(path):
                self._take_tree(unit, path)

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
