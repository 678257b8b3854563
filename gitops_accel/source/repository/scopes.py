"""Sorting a repository's objects into scopes: those that can be in one cluster at the same time."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.units import DEPLOYER_KINDS, IN_CLUSTER, Scope, Unit
from gitops_accel.source.inventory import Inventory
from gitops_accel.source.kustomizations import FILE_NAMES, folders_above
from gitops_accel.source.repository.application_sets import APPLICATION_SET, applications_of
from gitops_accel.source.repository.entries import entry_findings, restriction_findings
from gitops_accel.source.repository.files import Files
from gitops_accel.source.repository.gathering import Gatherer, identity_of
from gitops_accel.source.repository.locating import FLUX_KUSTOMIZATION, Locator, path_sources
from gitops_accel.source.repository.variables import awaits_variables, substitute

# With variables, a unit can deploy itself under ever new names.
_DEEPEST = 10


def scopes_of(inventory: Inventory, generated: str | None = None) -> list[Scope]:
    """Roots that define the same object, as staging and production do, get a scope each. The rest share the first.

    `generated` is the folder of a generated tree that is not yet on disk.
    """
    written = list(inventory.objects)
    roots = _Roots(inventory, generated).find()
    inventory.findings += entry_findings(inventory, Files(inventory.unwritten))
    inventory.findings += restriction_findings(inventory, (unit for root in roots for unit in root.family()))
    inventory.drop_stale_unchecked()
    taken = {path for root in roots for unit in root.family() for path in unit.files}
    if any(item.rule == "kustomize-missing-file" for item in inventory.findings):
        from gitops_accel.source.repository.orphans import orphaned_patches

        for path in sorted(orphaned_patches(inventory, Files(inventory.unwritten), taken)):
            inventory.retake_as_patch(path)
            taken.add(path)
    loose = [item for item in written if inventory.absolute(item.path) not in taken]
    claims = [_claims(root) for root in roots]
    counts = Counter(claim for own in claims for claim in own)
    rivals = [root for root, own in zip(roots, claims, strict=True) if any(counts[claim] > 1 for claim in own)]
    scopes = _by_cluster([root for root in roots if root not in rivals], loose, ())
    for root in rivals:
        # What Flux bootstraps is a whole cluster. An overlay or a set of Applications may lean on the rest.
        is_cluster = any(unit.owner and unit.owner.group_kind == FLUX_KUSTOMIZATION for unit in root.family())
        scopes += _by_cluster([root], [], () if is_cluster else scopes[0].objects)
    return scopes


def _claims(root: Unit) -> set[Any]:
    units = list(root.family())
    objects = {
        (unit.cluster, *identity_of(item)) for unit in units for item in unit.objects if item.kind != "Namespace"
    }
    return objects | {(unit.cluster, path) for unit in units for path in unit.files}


def _by_cluster(roots: Iterable[Unit], loose: list[KubeObject], background: Sequence[KubeObject]) -> list[Scope]:
    units = [unit for root in roots for unit in root.family()]
    clusters = {"": {id(item): item for item in loose}}
    for unit in units:
        clusters.setdefault(unit.cluster, {}).update((id(item), item) for item in unit.objects)
    return [Scope(list(objects.values()), () if name else background, units) for name, objects in clusters.items()]


def _key(unit: Unit, owner: KubeObject, source: Field) -> Any:
    return unit.cluster, owner.path, *identity_of(owner), source.path, source["path"].text


def _is_same(owner: KubeObject, source: Field, other: KubeObject, other_source: Field) -> bool:
    same_object = (owner.path, owner.kind, owner.name) == (other.path, other.kind, other.name)
    return same_object and (source.key, source["path"].text) == (other_source.key, other_source["path"].text)


def _depth(unit: Unit) -> int:
    return 1 + _depth(unit.parent) if unit.parent else 0


class _Roots:
    def __init__(self, inventory: Inventory, generated: str | None) -> None:
        self.inventory = inventory
        self.files = Files(inventory.unwritten)
        self.gatherer = Gatherer(inventory, self.files)
        self.locator = Locator(self.files, inventory.objects, generated)
        self.roots: list[Unit] = []
        self.seen: set[str] = set()

    def find(self) -> list[Unit]:
        """Bootstraps first, then what nothing else deploys. What is left after that is never used, or is in a loop."""
        inventory = self.inventory
        owners = [
            (item, source, inventory.absolute(item.path), self.locator.locate(item, source).folder)
            for item, source in self._deployments(inventory.objects)
        ]
        for item, source, path, folder in sorted(owners, key=lambda owner: len(owner[3] or "")):
            # A bootstrap deploys the folder that holds the bootstrap itself.
            if path not in self.seen and folder in set(folders_above(path)):
                root = self._child(None, item, source)
                if path in root.files:
                    self._add(root)
        members = {path for item in inventory.kustomization_inputs for path in item.members}
        targets = {folder for *_, folder in owners}
        listed = (item for item in inventory.kustomization_inputs if item.root["kind"].text != "Component")
        starts = dict.fromkeys([*(item.path for item in listed), *(path for _, _, path, _ in owners)])

        def use(path: str) -> tuple[bool, bool, int]:
            is_member = path in members or os.path.dirname(path) in members
            return is_member, not targets.isdisjoint(folders_above(path)), path.count(os.sep)

        # What nothing uses will be a root, so those builds can run side by side.
        ordered = [path for path in sorted(starts, key=use) if path not in self.seen]
        early = {
            path: self._unowned(path)
            for path in ordered
            if os.path.basename(path) in FILE_NAMES and not any(use(path)[:2])
        }
        for path in ordered:
            if path not in self.seen:
                self._add(early.get(path) or self._unowned(path))
        return self.roots

    def _deployments(self, objects: Iterable[KubeObject]) -> list[tuple[KubeObject, Field]]:
        owners: list[KubeObject] = []
        for item in objects:
            if item.group_kind == APPLICATION_SET:
                owners += applications_of(item, self.locator, self.files)
            elif item.kind in DEPLOYER_KINDS:
                owners.append(item)
        return [(owner, source) for owner in owners for source in path_sources(owner)]

    def _unowned(self, start: str) -> Unit:
        """A kustomization, or the loose files of a folder that has Kustomizations or Applications."""
        folder, name = os.path.split(start)
        root = Unit(folder)
        if name in FILE_NAMES and self.inventory.kustomizations.in_folder(folder):
            self.gatherer.start(root)
            return root
        for path in self.inventory.inputs_in(folder):
            if path == start or (
                path not in self.seen and self.inventory.kustomizations.reader_of(path) != "kustomize"
            ):
                self.gatherer.take_file(root, path)
        root.strays.clear()
        root.files = {path for path in root.files if os.path.basename(path) not in FILE_NAMES}
        return root

    def _add(self, root: Unit) -> None:
        """A unit's variables are filled in before its children are found, so it waits for their sources."""
        expanded: set[Any] = set()
        sources: list[KubeObject] = []
        started = [root]
        waiting: list[Unit] = []
        while started or waiting:
            for unit in started:
                self.gatherer.finish(unit)
                sources += [item for item in unit.objects if item.kind in ("ConfigMap", "Secret")]
            waiting += started
            ready = [unit for unit in waiting if not awaits_variables(unit, sources)]
            ready = ready or [unit for unit in waiting if self._deployments(unit.objects)] or waiting
            waiting = [unit for unit in waiting if unit not in ready]
            for unit in ready:
                substitute(unit, sources, self.inventory.filled)
                texts = (str(item.root.value) for item in unit.objects)
                self.inventory.left_open += [text for text in texts if "${" in text]
                self._expand(unit, expanded)
            started = [child for unit in ready for child in unit.children]
        if root.owner is None and root.children:
            # What is applied once by hand and then managed by one of its own objects is there only once.
            managed = {
                (unit.cluster, *identity_of(item)) for unit in root.family() if unit.owner for item in unit.objects
            }
            root.objects = [item for item in root.objects if ("", *identity_of(item)) not in managed]
        self.roots.append(root)
        self.seen.update(path for unit in root.family() for path in unit.files)

    def _expand(self, unit: Unit, expanded: set[Any]) -> None:
        if _depth(unit) > _DEEPEST:
            unit.complete = False
            return
        for item, source in self._deployments(unit.objects):
            key = _key(unit, item, source)
            if unit.parent is None and unit.owner and unit.source and _is_same(item, source, unit.owner, unit.source):
                # A bootstrap's owner is the one that it builds.
                unit.owner, unit.source = item, source
            elif key not in expanded:
                unit.children.append(self._child(unit, item, source))
            expanded.add(key)

    def _child(self, parent: Unit | None, owner: KubeObject, source: Field) -> Unit:
        location = self.locator.locate(owner, source)
        unit = Unit(location.folder, owner, source, parent, location.reach)
        unit.repository = location.repository
        spec = owner.root["spec"]
        names = (spec.at(path).text for path in ("destination.server", "destination.name", "kubeConfig.secretRef.name"))
        unit.cluster = next((name for name in names if name and name not in IN_CLUSTER), unit.cluster)
        self.gatherer.start(unit)
        return unit
