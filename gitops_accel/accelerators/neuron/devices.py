"""Neuron devices and their cores."""

from collections.abc import Iterator

from gitops_accel.accelerators.neuron import CORE, DEVICE, FACTS, INSTANCE_LABEL
from gitops_accel.cluster.devices import Devices
from gitops_accel.cluster.model import Pool
from gitops_accel.core.spec import PoolSpec, Spec


def stated(pool: Pool, given: PoolSpec, spec: Spec) -> Iterator[Devices]:
    return listed(pool)


def listed(pool: Pool) -> Iterator[Devices]:
    names = tuple(name for name in (DEVICE, FACTS["retired"]) if pool.allocatable.get(name))
    if not names:
        return
    count, cores = int(pool.allocatable[names[0]]), int(pool.allocatable.get(CORE, 0))
    chips = Devices("Neuron device", pool.labels.get(INSTANCE_LABEL, ""), count, names)
    if count and cores and cores % count == 0:
        note = "Devices and cores are two names for the same hardware."
        chips = chips._replace(resources=(*names, CORE), note=note).split("Neuron cores", cores // count, "core")
    yield chips
