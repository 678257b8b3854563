"""A plugin as the spec describes it."""

from typing import NamedTuple

from gitops_accel.accelerators.custom import NAME
from gitops_accel.core.field import Field
from gitops_accel.core.spec import PoolSpec, Spec

_USUAL_KEYS = {"selectorKeys": "nodeSelector", "tolerationKeys": "tolerations"}


class Plugin(NamedTuple):
    name: str
    field: Field
    pools: list[PoolSpec]

    @property
    def is_installed_here(self) -> bool:
        return self.field["install"].value is not False and ("chart" in self.field or "image" in self.field)

    @property
    def marker(self) -> dict[str, str]:
        """A chart takes one node selector, so its pools need a label in common."""
        is_needed = self.is_installed_here and "chart" in self.field and len(self.pools) > 1
        return {f"gitops-accel/plugin-{self.name}": "true"} if is_needed else {}

    def chart_keys(self, setting: str) -> list[str]:
        given = self.field["chart"][setting]
        return given.texts if given.present else [_USUAL_KEYS[setting]]

    def counts_on(self, pool: PoolSpec) -> dict[str, int]:
        own = pool.field["resources"].mapping
        counts = {name: own.get(name, count) for name, count in self.field["resources"].mapping.items()}
        return {name: count for name, count in counts.items() if count}


def plugins_in(spec: Spec) -> list[Plugin]:
    return [
        Plugin(name, field, [pool for pool in spec.pools if name in pool.field["plugins"].texts])
        for name, field in spec.settings(NAME)["plugins"].entries()
    ]


def plugins_of(pool: PoolSpec, spec: Spec) -> list[Plugin]:
    return [plugin for plugin in plugins_in(spec) if plugin.name in pool.field["plugins"].texts]
