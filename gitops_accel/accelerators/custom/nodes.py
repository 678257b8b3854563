"""What a pool's plugins advertise."""

from gitops_accel.accelerators.custom.plugins import plugins_of
from gitops_accel.accelerators.custom.spec_checks import check_spec
from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.spec import PoolSpec, Spec

__all__ = ["advertise", "check_spec"]


def advertise(pool: PoolSpec, spec: Spec) -> Advertisement:
    resources: dict[str, int] = {}
    assigned: dict[str, str] = {}
    discovered: dict[str, str] = {}
    addons: list[str] = []
    for plugin in plugins_of(pool, spec):
        resources |= plugin.counts_on(pool)
        assigned |= plugin.field["labels"].strings | plugin.marker
        discovered |= plugin.field["discoveredLabels"].strings
        addons += plugin.field["needs"].texts if plugin.is_installed_here else []
    return Advertisement(resources, assigned, discovered, addons=tuple(dict.fromkeys(addons)))
