"""Patches that their kustomization misses only because it misspells their path."""

import os
from collections.abc import Collection

from gitops_accel.core.wording import closest
from gitops_accel.source.inventory import Inventory
from gitops_accel.source.repository.files import Files


def orphaned_patches(inventory: Inventory, files: Files, taken: Collection[str]) -> set[str]:
    """`taken` are the files of all units. A file that is much like the path, or patches what is listed, is meant."""
    found: set[str] = set()
    for item in inventory.kustomization_inputs:
        if not (absent := [patch.path for patch in item.patches if patch.path and not files.is_file(patch.path)]):
            continue
        loose = [one for one in inventory.objects if inventory.absolute(one.path) not in taken]
        paths = {inventory.absolute(one.path) for one in loose}
        known = {(one.kind, one.name) for one in inventory.objects if inventory.absolute(one.path) in taken}
        namesakes = {inventory.absolute(one.path) for one in loose if (one.kind, one.name) in known}
        below = {path for path in paths if path.startswith(item.folder + os.sep)}
        for path in absent:
            names = {os.path.relpath(other, item.folder): other for other in paths}
            if meant := closest(os.path.relpath(path, item.folder), names):
                found.add(names[meant])
            else:
                found |= {other for other in below if os.path.basename(other) == os.path.basename(path)} or (
                    below & namesakes
                )
    return found
