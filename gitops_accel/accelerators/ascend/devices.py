"""Ascend chips: whole, or as virtual NPUs."""

import re
from collections.abc import Iterator

from gitops_accel.accelerators.ascend import FACTS, STATIC_VNPU, layouts, servers
from gitops_accel.accelerators.ascend.settings import resource_name
from gitops_accel.cluster.devices import Devices, Slice, count_in, unknown_devices
from gitops_accel.cluster.model import Pool
from gitops_accel.core.spec import PoolSpec, Spec

_STATIC, _DYNAMIC = "static vNPUs", "dynamic vNPUs"
_ON_DEMAND = "The scheduler makes a virtual NPU of the cores that a pod asks for."
_WHOLE = {
    item["name"]
    for item in FACTS["resources"]
    if "pattern" not in item and "HAMi" not in item["owner"] and item["name"] != FACTS["coresResource"]
}


def stated(pool: Pool, given: PoolSpec, spec: Spec) -> Iterator[Devices]:
    whole, model, cores = resource_name(given, spec), given.field["model"].value, layouts.cores(given)
    if layouts.plugin_mode(given) == layouts.DYNAMIC:
        chips = Devices("NPU", model, servers.devices(given), (FACTS["coresResource"],), note=_ON_DEMAND)
        yield chips.split(_DYNAMIC, cores or 1, "core")
        return
    for kind, count in given.field["cards"].mapping.items():
        yield Devices("NPU", f"{model} {kind}", count, (f"{whole}-{kind}",))
    left = int(pool.allocatable.get(whole, 0))
    if sizes := layouts.static_sizes(given):
        names, slices = tuple(f"{whole}-{size}" for size in sizes), tuple(map(_slice, sizes, sizes.values()))
        yield Devices("NPU", model, servers.devices(given) - left, names, _STATIC, slices, cores)
    if left:
        yield Devices("NPU", model, left, (whole,))


def listed(pool: Pool) -> Iterator[Devices]:
    model = pool.labels.get(FACTS["chipLabel"], "")
    # HAMi's plugin advertises shares under one of the same names.
    may_be_shared = any(key.startswith("hami.io/") for own in pool.annotations for key in own)
    virtual = {}
    for name, amount in pool.allocatable.items():
        if name == FACTS["coresResource"]:
            yield Devices("NPU", model, None, (name,), _DYNAMIC, (Slice("core", int(amount)),), together=True)
        elif name in _WHOLE:
            yield unknown_devices("NPU", model, name) if may_be_shared else Devices("NPU", model, int(amount), (name,))
        elif re.fullmatch(STATIC_VNPU, name):
            virtual[name] = _slice(name.partition("-")[2], int(amount))
    if virtual:
        yield Devices("NPU", model, None, tuple(virtual), _STATIC, tuple(virtual.values()), together=True)


def _slice(size: str, count: int) -> Slice:
    """A size's name starts with its AI cores."""
    return Slice(size, count, count_in(size.partition("c")[0]) or None)
