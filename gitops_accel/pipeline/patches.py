"""Strategic merge patches, applied at generate time so that the result is mirrored and checked like the rest."""

from collections.abc import Mapping
from typing import Any

from gitops_accel.core.field import Field

# The keys by which Kubernetes merges the items of a list. Any other list is replaced.
_MERGE_KEYS = {
    "containers": ("name",),
    "initContainers": ("name",),
    "env": ("name",),
    "volumes": ("name",),
    "imagePullSecrets": ("name",),
    "resourceClaims": ("name",),
    "schedulingGates": ("name",),
    "volumeMounts": ("mountPath",),
    "volumeDevices": ("devicePath",),
    "ports": ("containerPort", "port"),
    "hostAliases": ("ip",),
    "topologySpreadConstraints": ("topologyKey",),
}
_DIRECTIVE = "$patch"


def is_aimed_at(patch: Field, manifest: Mapping[str, Any]) -> bool:
    """A patch without a name is for every object of its kind."""
    name = patch["metadata"]["name"].text
    return manifest["kind"] == patch["kind"].text and name in (None, manifest["metadata"]["name"])


def strategic_merge(base: Any, patch: Any, name: str = "") -> Any:
    """`base` with `patch` applied. Neither is changed."""
    if isinstance(patch, list):
        return _merge_list(base if isinstance(base, list) else [], patch, name)
    if not isinstance(patch, dict):
        return patch
    merged = dict(base) if isinstance(base, dict) and patch.get(_DIRECTIVE) != "replace" else {}
    for key, value in patch.items():
        if value is None or _directive(value) == "delete":
            merged.pop(key, None)
        elif key != _DIRECTIVE:
            merged[key] = strategic_merge(merged.get(key), value, key)
    return merged


def _directive(value: Any) -> Any:
    return value.get(_DIRECTIVE) if isinstance(value, dict) else None


def _merge_list(base: list[Any], patch: list[Any], name: str) -> list[Any]:
    items = [item for item in patch if item != {_DIRECTIVE: "replace"}]
    keys = (key for key in _MERGE_KEYS.get(name, ()) if all(isinstance(item, dict) and key in item for item in items))
    key = next(keys, None)
    if key is None or len(items) < len(patch):
        return items
    merged = list(base)
    for item in items:
        index = next((at for at, old in enumerate(merged) if isinstance(old, dict) and old.get(key) == item[key]), None)
        if _directive(item) == "delete":
            merged = [old for at, old in enumerate(merged) if at != index]
        elif index is None:
            merged.append(strategic_merge(None, item))
        else:
            merged[index] = strategic_merge(merged[index], item)
    return merged
