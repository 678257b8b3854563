"""`poolDefaults`, as layers under the pools of each accelerator."""

from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.core.field import Field, KeyPath, Span

DEFAULTS = "poolDefaults"


class _DefaultsOrigin(NamedTuple):
    """Places `pools.NAME.…` where the defaults were written."""

    defaults: Field

    def locate(self, path: KeyPath, key: bool = False, inner: tuple[int, int] | None = None) -> Span:
        return self.defaults.origin.locate((*self.defaults.path, *path[2:]), key, inner)

    def spelling(self, path: KeyPath) -> str | None:
        return self.defaults.origin.spelling((*self.defaults.path, *path[2:]))


def with_pool_defaults(layers: Sequence[Field], merged: Field) -> list[Field]:
    """Each pool's defaults come before all that is said of that pool, so its own values and nulls win."""
    result = list(layers)
    for name, pool in merged["pools"].entries():
        defaults = merged[DEFAULTS][pool["accelerator"].text or ""]
        if defaults.mapping:
            start = max((index + 1 for index, layer in enumerate(result) if _removes(layer, name)), default=0)
            result.insert(start, Field({"pools": {name: defaults.value}}, _DefaultsOrigin(defaults)))
    return result


def _removes(layer: Field, pool: str) -> bool:
    pools = layer["pools"]
    return ("pools" in layer and not pools.present) or (pool in pools and not pools[pool].present)
