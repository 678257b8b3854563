"""The pools of a node list, as the pools of a spec."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from gitops_accel.cluster.model import Pool

Pools = dict[str, dict[str, Any]]


def ordinary_pools(listed: Sequence[Pool]) -> Pools:
    return {pool.name: _ordinary(pool) for pool in listed}


def _ordinary(pool: Pool) -> dict[str, Any]:
    # Kubernetes sets and clears the taints of its own prefix.
    taints = [str(taint) for taint in pool.taints if not taint.key.startswith("node.kubernetes.io/")]
    return {"nodes": list(pool.node_names)} | ({"taints": taints} if taints else {})


def claim_pools(
    pools: Pools, listed: Sequence[Pool], accelerator: str, keys_of: Callable[[Pool], Mapping[str, Any] | None]
) -> None:
    """Gives the accelerator each pool that is still ordinary and that it has keys for."""
    for pool in listed:
        written = pools.get(pool.name)
        if written and "accelerator" not in written and (keys := keys_of(pool)) is not None:
            pools[pool.name] = {"accelerator": accelerator, **written, **keys}
