"""A removal over several commits, so that Git alone keeps its order.

A component that has left the spec keeps the files that the folder has for it until its turn comes.
"""

import os
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from gitops_accel.core.component import Manifest
from gitops_accel.core.field import Field
from gitops_accel.core.finding import InputError
from gitops_accel.core.naming import LEAVING_MARK
from gitops_accel.core.spec import Spec
from gitops_accel.delivery.argocd import without_chart
from gitops_accel.delivery.controller import Controller
from gitops_accel.delivery.files import command, kustomization, manifest_folder, with_notice
from gitops_accel.delivery.order import NAMESPACES
from gitops_accel.delivery.removal import Inventory, crds_at_risk, names_in, retired
from gitops_accel.delivery.renames import APPLICATIONS, has_new_root, target
from gitops_accel.source.document import Source, read_file

# Stands in the inventory for what the project must allow until the last Application has gone.
PROJECT = "AppProject"
_PERMISSIONS = ("sourceRepos", "destinations", "clusterResourceWhitelist")


class Stage(NamedTuple):
    # What this run takes out of the tree, and what stays for later ones.
    dropped: list[str]
    held: Inventory
    # How to see that the cluster has reached this stage.
    checks: list[str]


def is_in_stages(old: Inventory, new: Inventory) -> bool:
    return any(old[name].get("leaving") for name in retired(old, new))


def next_stage(spec: Spec, old: Inventory, new: Inventory, advance: bool) -> Stage:
    """Without `advance` nothing more goes, so that a tree between two stages is up to date."""
    names = retired(old, new)
    if names and has_new_root(names_in(old), names_in(new)):
        raise InputError("a staged removal cannot also change the tree's name or its tool; finish the removal first")
    dropped = _outermost(old, new) if advance else []
    held = {name: {**old[name], "leaving": True} for name in names if name not in dropped}
    if spec.delivery.tool == "argocd" and not spec.delivery.field["project"].present and set(names) - {PROJECT}:
        held[PROJECT] = {"order": -1, "remove": [], "leaving": True}
    checks = [line.replace(" delete ", " get ", 1) for name in dropped for line in old[name]["remove"]]
    checks = ["# Push, and wait until these find nothing:", *checks] if checks else []
    for name in crds_at_risk(old, new):
        application = target(APPLICATIONS, old[name].get("names", {}).get("owner", ""))
        checks += [
            f"# After the push, wait until {name} has no pre-delete or post-delete finalizer:",
            command("kubectl", "get", *application, "-o", "jsonpath={.metadata.finalizers}"),
        ]
    return Stage(dropped, held, checks)


def _outermost(old: Inventory, new: Inventory) -> list[str]:
    names = retired(old, new)
    if tests := [name for name in names if old[name].get("test")]:
        return tests
    if names == [PROJECT]:
        return names
    waiting = {PROJECT, *crds_at_risk(old, new), *(need for name in names for need in old[name].get("needs", ()))}
    return [name for name in names if name not in waiting]


def held_files(spec: Spec, folder: str, files: Mapping[str, str], held: Inventory) -> dict[str, str]:
    """What to add to the new tree's `files`, or to replace there."""
    controller = Controller(spec)
    kept: dict[str, str] = {}
    names = [name for name in held if name != PROJECT]
    if names and f"components/{NAMESPACES}/kustomization.yaml" not in files:
        names += [NAMESPACES] if os.path.isdir(os.path.join(folder, "components", NAMESPACES)) else []
    owners = {item["metadata"]["name"].text: item for item in _objects(folder, "sync")} if names else {}
    syncs = []
    for name in names:
        if (owner := owners.get(controller.name_of(name))) is None:
            raise _incomplete(os.path.join(folder, "sync"), f"it has nothing for {name}")
        home, sync = f"components/{name}", owner.value
        if held.get(name, {}).get("deleteHooks"):
            sync = without_chart(controller, sync, home)
            kept |= manifest_folder(home, [])
        elif not owner.at("spec.source.helm").present:
            kept |= manifest_folder(home, [item.value for item in _objects(folder, home)])
        syncs.append(sync)
    if syncs:
        added = manifest_folder("sync", syncs)
        index = "sync/kustomization.yaml"
        listed = [name for side in (files, added) for name in _listed(Source(index, side[index]))]
        kept |= added | {index: kustomization(listed)}
    if PROJECT in held:
        kept |= _wider_project(folder, files)
    return {path: ("" if path in files else LEAVING_MARK) + with_notice(path, text) for path, text in kept.items()}


def _wider_project(folder: str, files: Mapping[str, str]) -> dict[str, str]:
    path = next(path for path in files if path.startswith("bootstrap/appproject-"))
    project: Manifest = Source(path, files[path]).documents[0].value
    for earlier in _objects(folder, "bootstrap"):
        for key in _PERMISSIONS if earlier["kind"].text == PROJECT else ():
            allowed: list[Any] = [item.value for item in earlier["spec"][key].elements()]
            project["spec"][key] = allowed + [item for item in project["spec"][key] if item not in allowed]
    return {path: manifest_folder("bootstrap", [project])[path]}


def _listed(index: Source) -> list[str]:
    return [name for document in index.documents for name in document["resources"].texts]


def _objects(folder: str, part: str) -> Iterator[Field]:
    def read(name: str) -> Source:
        path = os.path.join(folder, part, os.path.basename(name))
        if not os.path.isfile(path):
            raise _incomplete(path, "it is missing")
        return read_file(path)

    for source in map(read, _listed(read("kustomization.yaml"))):
        if not source.documents or not all(map(_is_object, source.documents)):
            raise _incomplete(source.path, "it is not as it was generated")
        yield from source.documents


def _is_object(item: Field) -> bool:
    return bool(item["kind"].text and item["metadata"]["name"].text)


def _incomplete(path: str, reason: str) -> InputError:
    return InputError(f"a staged removal needs {path}, but {reason}; restore it from git")
