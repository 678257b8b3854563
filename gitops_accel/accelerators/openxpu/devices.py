"""GPUs in OpenXPU's shares."""

from collections.abc import Iterator

from gitops_accel.accelerators.openxpu import FACTS
from gitops_accel.accelerators.openxpu.names import NAME_SETS
from gitops_accel.cluster.devices import Devices, unknown_devices
from gitops_accel.cluster.model import Pool
from gitops_accel.core.spec import PoolSpec, Spec


def stated(pool: Pool, given: PoolSpec, spec: Spec) -> Iterator[Devices]:
    return (gpus._replace(model=given.field["model"].value) for gpus in listed(pool))


def listed(pool: Pool) -> Iterator[Devices]:
    for name_set in NAME_SETS.values():
        names = name_set.shares, name_set.counts
        shares, count = (int(pool.allocatable.get(name, 0)) for name in names)
        if shares and count and shares % count == 0:
            gpus = Devices("GPU", "", count, names, note=f"A share is {FACTS['shareMiB']} MiB of a GPU's memory.")
            yield gpus.split("OpenXPU shares", shares // count, "share")
        elif shares:
            yield unknown_devices("GPU", "", names[0], count or None)
