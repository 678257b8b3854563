"""The IPUs of a rack, which its Poplar servers reach over the network."""

from collections.abc import Iterator

from gitops_accel.accelerators.graphcore_ipu_pod import FACTS
from gitops_accel.cluster.devices import Devices
from gitops_accel.cluster.model import Pool
from gitops_accel.core.spec import PoolSpec, Spec

_RACK = Devices("IPU", "IPU-POD", None, (), "in a rack", per_node=False)


def stated(pool: Pool, given: PoolSpec, spec: Spec) -> Iterator[Devices]:
    note = f"The controller {pool.traits['controller']} hands them out; no node advertises them."
    yield _RACK._replace(number=pool.traits["ipus"], note=note)


def listed(pool: Pool) -> Iterator[Devices]:
    if any(key in pool.labels for key in FACTS["poolLabels"]):
        yield _RACK._replace(note="A V-IPU controller hands them out; no node advertises them.")
