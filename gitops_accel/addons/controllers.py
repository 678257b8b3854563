"""Keeping operators and other controllers schedulable."""

from gitops_accel.cluster.model import Cluster
from gitops_accel.cluster.taints import untolerated


def controller_tolerations(cluster: Cluster) -> list[dict[str, str]]:
    """Empty while some pool takes any pod. Else those of the pools without an accelerator, or failing that of all."""
    pools = [pool for pool in cluster.pools if pool.nodes] or list(cluster.pools)
    if any(not untolerated(pool.taints, ()) for pool in pools):
        return []
    hosts = [pool for pool in pools if pool.accelerator is None] or pools
    return [taint.toleration() for taint in sorted({taint for pool in hosts for taint in pool.taints})]
