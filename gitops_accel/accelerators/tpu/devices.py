"""The chips of a TPU slice that one node has."""

from collections.abc import Iterator

from gitops_accel.accelerators.tpu import LABELS, RESOURCE
from gitops_accel.accelerators.tpu.slices import chips_in
from gitops_accel.cluster.devices import Devices
from gitops_accel.cluster.model import Pool
from gitops_accel.core.spec import PoolSpec, Spec
from gitops_accel.core.wording import plural


def stated(pool: Pool, given: PoolSpec, spec: Spec) -> Iterator[Devices]:
    return listed(pool)


def listed(pool: Pool) -> Iterator[Devices]:
    if count := int(pool.allocatable.get(RESOURCE, 0)):
        topology = pool.labels.get(LABELS["topology"], "")
        chips = chips_in(topology)
        is_known = chips and chips % count == 0
        note = f"A {topology} slice is {plural(chips, 'chip')} on {plural(chips // count, 'node')}." if is_known else ""
        yield Devices("TPU chip", pool.labels.get(LABELS["model"], ""), count, (RESOURCE,), note=note)
