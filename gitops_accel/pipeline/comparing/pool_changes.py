"""How the pools of two cluster models differ."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from gitops_accel.cluster.model import SIZES, Cluster, Pool
from gitops_accel.cluster.nodes import allocatable_text
from gitops_accel.cluster.quantity import Quantity
from gitops_accel.cluster.taints import Taint
from gitops_accel.pipeline.comparing.drains import drain_between
from gitops_accel.pipeline.planning.capacity import capacity_of


class Change(NamedTuple):
    """None stands for absent, and for a size for unknown."""

    name: str
    old: str | None
    new: str | None


class PoolChange(NamedTuple):
    name: str
    status: Literal["added", "removed", "changed"]
    old: Pool | None
    new: Pool | None
    # Per node.
    resources: list[Change]
    labels: list[Change]
    taints_added: list[Taint]
    taints_removed: list[Taint]
    nodes_added: list[str]
    nodes_removed: list[str]
    # Why its nodes must be emptied first, if they must.
    drain: str | None


class DeviceChange(NamedTuple):
    """Over the whole cluster."""

    name: str
    old: Quantity
    new: Quantity


def pool_changes(old: Cluster, new: Cluster) -> list[PoolChange]:
    changes = (_compare(before, after, old, new) for before, after in paired(old, new))
    return [change for change in changes if _differs(change)]


def device_changes(old: Cluster, new: Cluster) -> list[DeviceChange]:
    names = {name for pool in (*old.pools, *new.pools) for name in pool.allocatable if name not in SIZES}
    counted = (
        DeviceChange(name, *(sum(capacity_of(pool, name) or 0 for pool in side.pools) for side in (old, new)))
        for name in sorted(names)
        if old.knows_resource(name) and new.knows_resource(name)
    )
    return [change for change in counted if change.old != change.new]


def paired(old: Cluster, new: Cluster) -> Iterator[tuple[Pool | None, Pool | None]]:
    """By name; failing that, by a node in common or a selector that picks the other."""
    left = {pool.name: pool for pool in old.pools}
    named = {pool.name: left.pop(pool.name) for pool in new.pools if pool.name in left}
    for pool in new.pools:
        before = named.get(pool.name) or next((other for other in left.values() if _same_nodes(other, pool)), None)
        if before:
            left.pop(before.name, None)
        yield before, pool
    yield from ((pool, None) for pool in left.values())


def _same_nodes(first: Pool, second: Pool) -> bool:
    return not first.members.by_name.keys().isdisjoint(second.node_names) or any(
        one.selector and one.selector.items() <= other.labels.items()
        for one, other in ((first, second), (second, first))
    )


def _compare(before: Pool | None, after: Pool | None, old: Cluster, new: Cluster) -> PoolChange:
    pool = after or before
    assert pool is not None
    blank = Pool(pool.name, 0, {}, (), {})
    was, now = before or blank, after or blank
    # Against a node list, a spec's silence on a label or a size is no change.
    is_mixed = old.complete != new.complete and before is not None and after is not None

    def knows_resource(name: str) -> bool:
        if name in SIZES:
            return not is_mixed or (name in was.allocatable and name in now.allocatable)
        return not is_mixed or (old.knows_resource(name) and new.knows_resource(name))

    def knows_label(key: str) -> bool:
        return not is_mixed or (old.knows_label(was, key) and new.knows_label(now, key))

    drain = drain_between(was, now) if was.nodes and now.nodes and not new.complete else None
    both_named = bool(was.node_names and now.node_names)
    return PoolChange(
        pool.name,
        "added" if before is None else "removed" if after is None else "changed",
        before,
        after,
        _changes(allocatable_text(was), allocatable_text(now), knows_resource),
        _changes(was.labels, now.labels, knows_label),
        [taint for taint in now.taints if taint not in was.taints],
        [taint for taint in was.taints if taint not in now.taints],
        [name for name in now.node_names if both_named and name not in was.members.by_name],
        [name for name in was.node_names if both_named and name not in now.members.by_name],
        drain.reason if drain else None,
    )


def _changes(old: Mapping[str, str], new: Mapping[str, str], is_known: Callable[[str], bool]) -> list[Change]:
    names = sorted({*old, *new})
    return [Change(key, old.get(key), new.get(key)) for key in names if old.get(key) != new.get(key) and is_known(key)]


def _differs(change: PoolChange) -> bool:
    old, new = change.old, change.new
    return (
        old is None
        or new is None
        or (old.nodes, old.min_nodes) != (new.nodes, new.min_nodes)
        or any((change.resources, change.labels, change.taints_added, change.taints_removed))
        or any((change.nodes_added, change.nodes_removed, change.drain))
    )
