"""Live nodes, and the pool that each belongs to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gitops_accel.cluster.model import HOSTNAME, SIZES, Pool
from gitops_accel.cluster.quantity import Quantity
from gitops_accel.cluster.taints import Taint
from gitops_accel.core.field import Field
from gitops_accel.core.naming import POOL_LABEL
from gitops_accel.core.objects import taints_in
from gitops_accel.core.pod_demand import amounts_in
from gitops_accel.live.expected import Expected
from gitops_accel.live.snapshot import condition, labels_of, name_of
from gitops_accel.pipeline import registry


class Node(NamedTuple):
    name: str
    labels: Mapping[str, str]
    taints: tuple[Taint, ...]
    capacity: Mapping[str, Quantity]
    allocatable: Mapping[str, Quantity]
    readiness: Field
    is_cordoned: bool

    @property
    def is_ready(self) -> bool:
        return self.readiness["status"].text == "True"

    @property
    def accelerators(self) -> dict[str, Quantity]:
        catalog = registry.resource_catalog()
        return {name: count for name, count in self.allocatable.items() if count and catalog.is_accelerator(name)}

    def carries(self, labels: Mapping[str, str]) -> bool:
        return bool(labels) and labels.items() <= self.labels.items()


def read_node(item: Field) -> Node:
    taints = taints_in(item["spec"]["taints"])
    return Node(
        name=name_of(item),
        labels=labels_of(item),
        taints=tuple(taints),
        capacity=amounts_in(item["status"]["capacity"]),
        allocatable=amounts_in(item["status"]["allocatable"]),
        readiness=condition(item, "Ready"),
        is_cordoned=item["spec"]["unschedulable"].value is True,
    )


def devices_of(pool: Pool) -> dict[str, Quantity]:
    return {name: count for name, count in pool.allocatable.items() if name not in SIZES and count}


def pairs(labels: Mapping[str, str]) -> list[str]:
    return [f"{key}={value}" for key, value in labels.items()]


def sort_into_pools(nodes: Sequence[Node], expected: Expected) -> dict[str | None, list[Node]]:
    """By pool name, and under None the nodes of no pool. A name in the spec counts for more than a label."""
    pools = sorted(expected.cluster.pools, key=lambda pool: -len(pool.selector))
    named = {name: pool.name for pool in pools for name in pool.node_names}
    members: dict[str | None, list[Node]] = {pool.name: [] for pool in pools} | {None: []}
    for node in nodes:
        pool = named.get(node.name) or named.get(node.labels.get(HOSTNAME, ""))
        pool = pool or next((item.name for item in pools if node.carries(item.selector)), None)
        if pool is None and POOL_LABEL not in node.labels:
            selecting = [item.name for item in expected.spec.pools if node.carries(item.selector)]
            pool = selecting[0] if len(selecting) == 1 else None
        members[pool].append(node)
    return members
