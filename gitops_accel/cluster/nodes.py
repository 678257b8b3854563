"""The cluster model as Node objects."""

from typing import Any

from gitops_accel.cluster.model import HOSTNAME, Cluster, Pool
from gitops_accel.cluster.quantity import format_quantity
from gitops_accel.cluster.version import Version

UNKNOWN_SIZES = "gitops-accel/unknown-sizes"
_LARGE = {"cpu": "100000", "memory": "1Pi", "ephemeral-storage": "1Pi", "pods": "100000"}


def node_list(cluster: Cluster, kubernetes: Version) -> dict[str, Any]:
    taken = {name for pool in cluster.pools for name in pool.node_names}
    nodes = [
        _node(name, index, pool, kubernetes)
        for pool in cluster.pools
        for index, name in enumerate(pool.node_names or _names(pool, taken))
    ]
    return {"apiVersion": "v1", "kind": "List", "items": nodes}


def allocatable_text(pool: Pool) -> dict[str, str]:
    return {name: format_quantity(amount, name) for name, amount in pool.allocatable.items()}


def _names(pool: Pool, taken: set[str]) -> list[str]:
    names: list[str] = []
    number = 0
    while len(names) < pool.nodes:
        number += 1
        if (name := f"{pool.name[:55].rstrip('-')}-{number}") not in taken:
            names.append(name)
            taken.add(name)
    return names


def _node(name: str, index: int, pool: Pool, kubernetes: Version) -> dict[str, Any]:
    unknown = [size for size in _LARGE if size not in pool.allocatable]
    members = pool.members
    own_sizes = members.sizes[index] if members.sizes else {}
    own_labels = members.labels[index] if members.labels else {}
    resources = _LARGE | allocatable_text(pool._replace(allocatable={**pool.allocatable, **own_sizes}))
    hostname = {} if own_labels or members.sizes else {HOSTNAME: name[:63].rstrip("-.")}
    metadata: dict[str, Any] = {"name": name, "labels": {**hostname, **own_labels, **pool.labels}}
    if unknown:
        metadata["annotations"] = {UNKNOWN_SIZES: ",".join(unknown)}
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": metadata,
        "spec": {"taints": [taint.manifest() for taint in pool.taints]} if pool.taints else {},
        "status": {
            "capacity": resources,
            "allocatable": resources,
            "conditions": [{"type": "Ready", "status": "True"}],
            "nodeInfo": {"kubeletVersion": f"v{kubernetes}.0"},
        },
    }
