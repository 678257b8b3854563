"""A node list as it is when all is well: without what passes, and in as few pools as describe it."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from gitops_accel.cluster.grouping import Node, cluster_of
from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.names import (
    is_extended_resource,
    label_value_problem,
    qualified_name_problem,
)
from gitops_accel.cluster.quantity import Quantity, parse_quantity
from gitops_accel.core.importing import INSTANCE_TYPE
from gitops_accel.core.wording import join
from gitops_accel.pipeline import registry
from gitops_accel.source.data import load_data
from gitops_accel.source.document import Source
from gitops_accel.spec import node_list

_SIZES = ("cpu", "memory", "pods")


@cache
def is_marked(key: str, kind: str) -> bool:
    """Whether a list of node_marks.yaml has this key."""
    return any(fnmatchcase(key, pattern) for pattern in load_data(node_list.__file__, "node_marks.yaml")[kind])


def nodes_of(pool: Pool) -> list[Node]:
    members = pool.members
    return [
        Node(name, {**pool.labels, **labels}, pool.taints, {**pool.allocatable, **sizes}, annotations)
        for name, labels, sizes, annotations in zip(
            members.names, members.labels, members.sizes, pool.annotations, strict=True
        )
    ]


def devices_of(holder: Node | Pool) -> dict[str, int]:
    return {name: int(count) for name, count in holder.allocatable.items() if name not in _SIZES}


def pool_label(holder: Node | Pool) -> str | None:
    """The key of the label that names its pool."""
    return next((key for key in registry.resource_catalog().pool_name_labels if holder.labels.get(key)), None)


def settled_pools(listed: Sequence[Pool], source: Source, guesses: list[str]) -> Sequence[Pool]:
    fields = (node for document in source.documents for node in node_list.nodes_in(document))
    capacities = {node.at("metadata.name").text: node.at("status.capacity").mapping for node in fields}
    found = [node for pool in listed for node in nodes_of(pool)]
    left_out: dict[str, dict[str, None]] = {}
    nodes = [_settled(node, capacities[node.name], left_out) for node in found]
    guesses += [f"{what}: {join(names, most=5)}" for what, names in left_out.items()]
    starting = {node.name for node in found if any(is_marked(taint.key, "passingTaints") for taint in node.taints)}
    catalog = registry.resource_catalog()
    return cluster_of(_like_siblings(nodes, starting, guesses), catalog.pool_name_labels, catalog.pool_labels).pools


def _settled(node: Node, capacity: dict[str, Any], said: dict[str, dict[str, None]]) -> Node:
    def is_valid(key: str, value: str = "") -> bool:
        if problem := qualified_name_problem(key) or label_value_problem(value):
            said.setdefault("left out, as Kubernetes would refuse them", {})[repr(key[:80])] = None
        return not problem

    taints = {(taint.key, taint.effect): taint for taint in node.taints if is_valid(taint.key, taint.value)}
    for key in [key for key in taints if is_marked(key[0], "passingTaints")]:
        said.setdefault("these taints are taken to pass, and are left out", {})[taints.pop(key).key] = None
    amounts: dict[str, Quantity] = {name: node.allocatable[name] for name in _SIZES if node.allocatable.get(name)}
    for name in filter(is_extended_resource, {**node.allocatable, **capacity}):
        healthy = int(node.allocatable.get(name, 0))
        # The capacity includes unhealthy devices, and for a while those that have since been split or renamed.
        is_replaced = not healthy and any(other.startswith(f"{name.partition('/')[0]}/") for other in node.allocatable)
        count = 0 if is_replaced else max(healthy, int(parse_quantity(capacity.get(name)) or 0))
        if count > 0 and is_valid(name) and not is_marked(name, "bookkeeping"):
            amounts[name] = count
            if count > healthy:
                said.setdefault("devices that are not allocatable today are counted on", {})[repr(node.name)] = None
    labels = {key: value for key, value in node.labels.items() if is_valid(key, value)}
    if old_type := labels.get("beta.kubernetes.io/instance-type"):
        labels.setdefault(INSTANCE_TYPE, old_type)
    return node._replace(labels=labels, taints=tuple(sorted(taints.values())), allocatable=amounts)


def _like_siblings(nodes: Sequence[Node], starting: set[str], guesses: list[str]) -> list[Node]:
    """A node that is starting or lost has no devices yet, but will have those of its node pool's other machines."""

    def kind(node: Node) -> Any:
        key = pool_label(node)
        return key and (node.labels[key], node.labels.get(INSTANCE_TYPE), node.taints)

    def has_devices(node: Node) -> bool:
        return any(map(registry.resource_catalog().is_accelerator, devices_of(node)))

    served = {kind(node): node for node in nodes if kind(node) and has_devices(node)}
    late = {node.name for node in nodes if node.name in starting and kind(node) in served and not has_devices(node)}
    if late:
        guesses.append(
            f"these are taken to get the devices of their node pools: {join(map(repr, sorted(late)), most=5)}"
        )
    result = []
    for node in nodes:
        sibling = served[kind(node)] if node.name in late else node
        result.append(sibling._replace(name=node.name, labels={**sibling.labels, **node.labels}))
    return result
