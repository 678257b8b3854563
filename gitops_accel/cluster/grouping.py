"""Nodes into pools of like nodes."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple, TypeVar

from gitops_accel.cluster.members import Members
from gitops_accel.cluster.model import EMPTY, Cluster, Pool, key_matches
from gitops_accel.cluster.quantity import Quantity
from gitops_accel.cluster.taints import Taint

# Machines of one type report slightly different amounts of these.
_INEXACT = ("memory", "ephemeral-storage")
_TOLERANCE_PERCENT = 3
Value = TypeVar("Value")


class Node(NamedTuple):
    name: str
    labels: Mapping[str, str]
    taints: tuple[Taint, ...]
    allocatable: Mapping[str, Quantity]
    annotations: Mapping[str, str] = EMPTY


def cluster_of(nodes: Sequence[Node], naming_labels: Sequence[str], pool_labels: Sequence[str]) -> Cluster:
    """Nodes are alike if they agree on taints, sizes and these labels. The first of `naming_labels` names a pool."""
    keys = Counter(key for node in nodes for key in node.labels)
    telling = sorted(key for key in keys if key_matches(key, (*naming_labels, *pool_labels)))

    def likeness(node: Node) -> Any:
        sizes = frozenset((name, name in _INEXACT or amount) for name, amount in node.allocatable.items())
        return frozenset(node.taints), sizes, tuple(map(node.labels.get, telling))

    groups = _grouped(nodes, likeness)
    for resource in _INEXACT:
        groups = [part for group in groups for part in _by_size(group, resource)]
    order = {node.name: index for index, node in enumerate(nodes)}
    groups = [sorted(group, key=lambda node: order[node.name]) for group in groups]
    pools: dict[str, Pool] = {}
    for group in sorted(groups, key=lambda group: order[group[0].name]):
        pool = _pool(group, naming_labels)
        name, number = pool.name, 1
        while name in pools:
            number += 1
            name = f"{pool.name}-{number}"
        pools[name] = pool._replace(name=name)
    values = Counter(key for key, _ in {pair for node in nodes for pair in node.labels.items()})
    unique = frozenset(key for key, count in keys.items() if values[key] == count)
    return Cluster(tuple(pools.values()), ("*",), complete=True, unique_labels=unique)


def _grouped(nodes: Iterable[Node], likeness: Callable[[Node], Any]) -> list[list[Node]]:
    groups: dict[Any, list[Node]] = {}
    for node in nodes:
        groups.setdefault(likeness(node), []).append(node)
    return list(groups.values())


def _by_size(nodes: list[Node], resource: str) -> list[list[Node]]:
    groups: list[list[Node]] = []
    ceiling: Quantity = -1
    for node in sorted(nodes, key=lambda node: node.allocatable.get(resource, 0)):
        amount = node.allocatable.get(resource, 0)
        if amount > ceiling or not groups:
            groups.append([])
            ceiling = amount * (100 + _TOLERANCE_PERCENT) // 100
        groups[-1].append(node)
    return groups


def _split(maps: Sequence[Mapping[str, Value]]) -> tuple[dict[str, Value], list[dict[str, Value]]]:
    """The entries that all the maps share, and what is left of each."""
    shared = {key: value for key, value in maps[0].items() if all(other.get(key) == value for other in maps)}
    return shared, [{key: value for key, value in own.items() if key not in shared} for own in maps]


def _pool(nodes: Sequence[Node], naming_labels: Sequence[str]) -> Pool:
    names = [node.name for node in nodes]
    labels, own_labels = _split([node.labels for node in nodes])
    _, own_sizes = _split([node.allocatable for node in nodes])
    least = {name: min(node.allocatable[name] for node in nodes) for name in nodes[0].allocatable}
    start = "".join(first for first, _ in takewhile(lambda pair: eq(*pair), zip(min(names), max(names), strict=False)))
    stem = names[0] if len(names) == 1 else start.rstrip("0123456789").rstrip("-.")
    name = next((labels[key] for key in naming_labels if labels.get(key)), stem or "nodes")
    members, annotations = Members(names, own_labels, own_sizes), tuple(node.annotations for node in nodes)
    return Pool(name, len(nodes), labels, nodes[0].taints, least, members, annotations=annotations)
