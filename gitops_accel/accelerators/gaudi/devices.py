"""Gaudi cards, each advertised whole."""

from collections.abc import Iterator

from gitops_accel.accelerators.gaudi import FACTS
from gitops_accel.cluster.devices import Devices
from gitops_accel.cluster.model import Pool
from gitops_accel.core.spec import PoolSpec, Spec


def stated(pool: Pool, given: PoolSpec, spec: Spec) -> Iterator[Devices]:
    return listed(pool)


def listed(pool: Pool) -> Iterator[Devices]:
    if count := int(pool.allocatable.get(FACTS["resource"], 0)):
        yield Devices("card", "Gaudi", count, (FACTS["resource"],))
