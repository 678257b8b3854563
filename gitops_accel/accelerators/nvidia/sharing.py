"""How a pool shares the GPUs behind a resource, as far as the inputs say."""

from typing import NamedTuple

from gitops_accel.accelerators.nvidia import RENAMED
from gitops_accel.cluster.model import Pool

MPS = "mps"
TIME_SLICING = "time-slicing"


class PoolSharing(NamedTuple):
    strategy: str
    # The device plugin's `failRequestsGreaterThanOne`.
    one_per_container: bool
    # False where `one_per_container` is only the strategy's default.
    certain: bool
    # Where the config is, if it is among the inputs.
    set_at: str = ""


def sharing_of(pool: Pool, resource: str) -> PoolSharing | None:
    """None for whole GPUs or MIG instances. The sources are tried from the surest down."""
    if not pool.allocatable.get(resource):
        return None
    if "sharing" in pool.traits:
        foreseen: PoolSharing | None = pool.traits["sharing"].get(resource)
        return foreseen
    return _from_spec(pool, resource) if "onePerContainer" in pool.traits else _from_labels(pool, resource)


def _from_spec(pool: Pool, resource: str) -> PoolSharing | None:
    if pool.traits["replicas"] == 1:
        return None
    return PoolSharing(pool.traits["sharingStrategy"], resource in pool.traits["onePerContainer"], certain=True)


def _from_labels(pool: Pool, resource: str) -> PoolSharing | None:
    stem = resource.removesuffix(RENAMED)
    strategy = pool.labels.get(f"{stem}.sharing-strategy")
    # GPU Feature Discovery wrote no strategy while time-slicing was the only one.
    if strategy is None and pool.labels.get(f"{stem}.replicas", "1") not in ("0", "1"):
        strategy = TIME_SLICING
    return PoolSharing(strategy, strategy == MPS, certain=False) if strategy in (MPS, TIME_SLICING) else None
