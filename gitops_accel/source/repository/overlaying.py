"""Patches that need no tool. Flux repositories often give every Kustomization the same few defaults this way."""

from typing import Any

from gitops_accel.core.field import Field
from gitops_accel.core.layers import merge_layers
from gitops_accel.core.objects import KubeObject
from gitops_accel.source.document import read_embedded
from gitops_accel.source.repository.blame import as_built


def patched(objects: list[KubeObject], patches: Field) -> list[KubeObject] | None:
    """None unless each patch is for a whole kind, and finds no object or only sets scalars in maps under `spec`."""
    objects = list(objects)
    for entry in patches.elements():
        target = entry["target"]
        if not (target["kind"].text or "").isalnum() or not (documents := read_embedded(entry["patch"]).documents):
            return None
        for index, item in enumerate(objects):
            if item.kind != target["kind"].text:
                continue
            patch, spec = documents[0], item.root["spec"]
            is_for_kind = target.mapping in ({"kind": item.kind}, {"kind": item.kind, "group": item.group})
            if len(documents) > 1 or not is_for_kind or "options" in entry:
                return None
            if patch.mapping.keys() != {"apiVersion", "kind", "metadata", "spec"}:
                return None
            if patch["metadata"].mapping.keys() != {"name"} or not _only_sets(patch["spec"].value, spec.value):
                return None
            value = {**item.root.mapping, "spec": merge_layers([spec, patch["spec"]], patch).value}
            objects[index] = as_built(item, value, [patch])
    return objects


def _only_sets(patch: Any, base: Any) -> bool:
    if type(patch) is not dict:
        return patch is not None and not isinstance(patch, list) and not isinstance(base, dict | list)
    if not patch or not (base is None or type(base) is dict):
        return False
    return all(not key.startswith("$") and _only_sets(value, (base or {}).get(key)) for key, value in patch.items())
