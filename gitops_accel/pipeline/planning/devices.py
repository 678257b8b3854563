"""Each pool's hardware, as the accelerators describe it."""

from gitops_accel.cluster.devices import Devices, unknown_devices
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.spec import Spec
from gitops_accel.pipeline import registry


def devices_by_pool(cluster: Cluster, spec: Spec | None) -> dict[str, list[Devices]]:
    if spec is None:
        return {pool.name: _listed(pool) for pool in cluster.pools}
    given = {pool.name: pool for pool in spec.pools}
    return {
        pool.name: list(model.stated(pool, given[pool.name], spec))
        if pool.accelerator and (model := registry.device_model(pool.accelerator))
        else []
        for pool in cluster.pools
    }


def _listed(pool: Pool) -> list[Devices]:
    """Of two accelerators that describe one resource, the later is built on the earlier and knows more."""
    found: list[Devices] = []
    for model in filter(None, map(registry.device_model, registry.ACCELERATORS)):
        own = list(model.listed(pool))
        names = {name for item in own for name in item.resources}
        found = [item for item in found if names.isdisjoint(item.resources)] + own
    if found:
        return found
    return [
        unknown_devices("device", "", name)
        for name in filter(registry.resource_catalog().is_accelerator, pool.allocatable)
    ]
