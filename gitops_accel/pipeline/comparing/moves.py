"""Which nodes pass from which pool to which, and the labels and taints that this changes."""

from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.cluster.model import EMPTY, Cluster, LabelSwitch, Pool
from gitops_accel.cluster.taints import Taint
from gitops_accel.core.naming import POOL_LABEL
from gitops_accel.delivery.nodes import existing_selector
from gitops_accel.pipeline.comparing.pool_changes import paired

# With None, a label is removed.
Labels = dict[str, str | None]
_NO_POOL = Pool("", 0, EMPTY, (), EMPTY)


class Move(NamedTuple):
    """Nodes that were of one pool and will be of another, or of the same one changed. A pool without a name is none."""

    old: Pool
    new: Pool
    # Empty where only a selector finds them.
    names: tuple[str, ...]

    @property
    def joins(self) -> bool:
        return not self.old.name

    @property
    def leaves(self) -> bool:
        return not self.new.name

    @property
    def switches(self) -> dict[str, LabelSwitch]:
        return {switch.key: switch for switch in (*self.old.switches, *self.new.switches)}

    def labels(self) -> Labels:
        old, new, switches = self.old, self.new, self.switches
        labels: Labels = {key: value for key, value in new.assigned_labels.items() if old.labels.get(key) != value}
        is_handed_over = old.accelerator == new.accelerator and not new.switches
        for key in (*old.assigned_labels, *switches):
            switch = switches.get(key)
            # Software that stays for other pools would take over a node that left.
            if key in new.labels or (switch and (is_handed_over or (switch.early and not new.accelerator))):
                continue
            if set(old.values_of(key)) - set(switch.neutral if switch else ()):
                labels[key] = switch.reset if switch else None
        return labels

    def taints_added(self) -> list[Taint]:
        return [taint for taint in self.new.taints if taint not in self.old.taints]

    def taints_removed(self) -> list[Taint]:
        """A node list, whose pools have no selector, also has taints that are not the spec's to remove."""
        kept = {(taint.key, taint.effect) for taint in self.new.taints}
        return [taint for taint in self.old.taints if self.old.selector and (taint.key, taint.effect) not in kept]


def moves_between(old: Cluster, new: Cluster) -> Iterator[Move]:
    were, will_be = ({name for pool in side.pools for name in pool.node_names} for side in (old, new))
    for was, now in _successions(old, new):
        if was and now and not (was.node_names and now.node_names):
            names = _without(was.node_names, will_be) or _without(now.node_names, were)
            if names or not (was.node_names or now.node_names):
                yield Move(was, now, names)
        else:
            if was and not old.complete and ((names := _without(was.node_names, will_be)) or not was.node_names):
                yield Move(was, _NO_POOL, names)
            if now and ((names := _without(now.node_names, were)) or not now.node_names):
                yield Move(_NO_POOL._replace(selector=existing_selector(now)), now, names)
        if now is None:
            continue
        for source in old.pools:
            if names := tuple(name for name in now.node_names if name in source.members.by_name):
                yield Move(source, now, names)


def _without(names: tuple[str, ...], others: set[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name not in others)


def _successions(old: Cluster, new: Cluster) -> Iterator[tuple[Pool | None, Pool | None]]:
    """As `paired`, but about nodes: a pool that has none is no pool, and one that is only renamed keeps its own."""
    pairs = list(paired(old, new))
    gone = [was for was, now in pairs if was and not now]
    for was, now in pairs:
        if now and not was and (was := next((pool for pool in gone if _is_renamed(pool, now)), None)):
            gone.remove(was)
        if not now:
            continue
        was, now = (pool if pool and pool.nodes else None for pool in (was, now))
        yield from ((was, None), (None, now)) if was and now and _are_apart(was, now) else ((was, now),)
    yield from ((pool, None) for pool in gone if pool.nodes)


def _is_renamed(old: Pool, new: Pool) -> bool:
    def essence(pool: Pool) -> object:
        return pool.nodes, pool.accelerator, pool.allocatable, {**pool.labels, POOL_LABEL: ""}

    return not (old.node_names or new.node_names) and essence(old) == essence(new)


def _are_apart(old: Pool, new: Pool) -> bool:
    """No node has two values of one label."""
    was, now = existing_selector(old), existing_selector(new)
    return not (old.node_names or new.node_names) and any(now.get(key, value) != value for key, value in was.items())
