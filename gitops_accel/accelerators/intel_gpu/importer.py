"""Intel's two charts, and the nodes that they serve, as settings and pools."""

from collections.abc import Sequence
from typing import Any

from gitops_accel.accelerators.intel_gpu import FACTS, NAME, PLUGIN_CHART
from gitops_accel.accelerators.intel_gpu.plugins import plugins_in
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.importing import Draft, number_in, unserved_keys
from gitops_accel.core.objects import ChartRelease
from gitops_accel.source.data import load_data


def express(release: ChartRelease, context: Context, listed: Sequence[Pool], draft: Draft) -> None:
    if release.chart == PLUGIN_CHART:
        names = [name for name in FACTS["drivers"].values() if any(pool.allocatable.get(name) for pool in listed)]
        shares = max(release.values["sharedDevNum"].integer or 1, 1)
        draft.settings["resources"] = dict.fromkeys(names or draft.settings["resources"], shares)
        return
    plugins = plugins_in(context)
    if len(plugins) == 1:
        draft.placeholder |= _sharing(plugins[0].fields)
    for pool in listed:
        own = next((item for item in plugins if item.selector.items() <= pool.labels.items()), None)
        if own and "accelerator" not in draft.pools[pool.name] and (keys := _keys(pool, _sharing(own.fields))):
            draft.pools[pool.name] = {"accelerator": NAME, **draft.pools[pool.name], **keys}


def _sharing(fields: Field) -> dict[str, Any]:
    if (shares := fields["sharedDevNum"].integer or 1) <= 1:
        return {}
    policy = fields["preferredAllocationPolicy"].text or fields["allocationPolicy"].text
    return {"sharedDevNum": shares} | ({"allocationPolicy": policy} if policy in ("balanced", "packed") else {})


def pool_keys(pool: Pool, draft: Draft) -> dict[str, Any] | None:
    """No GpuDevicePlugin is at hand for these nodes, so only a label can tell GPUs from shares."""
    if (keys := _keys(pool, {})) is None:
        return None
    count = number_in(pool.labels, "gpu.intel.com/device.count")
    if not count or keys["devices"] % count:
        draft.guesses.append(f"pool {pool.name}: its GPUs are taken to be unshared; else set `sharedDevNum`")
        return keys
    shares = keys["devices"] // count
    return _keys(pool, {"sharedDevNum": shares} if shares > 1 else {})


def _keys(pool: Pool, sharing: dict[str, Any]) -> dict[str, Any] | None:
    for driver, resource in FACTS["drivers"].items():
        if amount := int(pool.allocatable.get(resource) or 0):
            return {"driver": driver, "devices": max(amount // sharing.get("sharedDevNum", 1), 1), **sharing}
    return None


def node_keys(pool: Pool, listed: Sequence[Pool], draft: Draft) -> dict[str, Any] | None:
    if keys := pool_keys(pool, draft):
        if any(name.startswith("gpu.intel.com/") and name.endswith("monitoring") for name in pool.allocatable):
            draft.settings["monitoring"] = True
    elif keys := unserved_keys(pool, load_data(__file__, "starter.yaml")["hardware"], draft):
        keys["driver"] = "i915"
        draft.guess(pool, "nothing names its kernel driver, so `driver: i915` is made up")
    if keys and FACTS["presenceLabel"] in pool.labels:
        draft.settings["discovery"] = True
    return keys
