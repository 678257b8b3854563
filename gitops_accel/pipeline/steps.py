"""What to do to the nodes, and in which order, to take a cluster from one model to another."""

import shlex
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from gitops_accel.cluster.model import SIZES, Cluster, LabelSwitch, Pool
from gitops_accel.pipeline.pool_changes import drain_reason, paired

_TIMEOUT = "--timeout=15m"


class Step(NamedTuple):
    action: Literal["apply", "drain", "relabel", "wait", "uncordon"]
    pool: str | None
    text: str
    commands: tuple[str, ...] = ()


class _Move(NamedTuple):
    """Nodes that were of one pool and will be of another, or of the same one changed."""

    old: Pool
    new: Pool
    # Empty where only a selector finds them.
    names: tuple[str, ...]


def steps_between(old: Cluster, new: Cluster) -> list[Step]:
    """One pool after another, so that the others keep serving. A node list says nothing of what nodes should be."""
    if new.complete:
        return []
    staying = {switch.key for pool in new.pools for switch in pool.switches}
    before: list[Step] = []
    after: list[Step] = []
    for move in _moves(old, new):
        labels = _labels(move)
        # Only the software that is about to go can undo what it set up.
        is_last_chance = any(
            switch.state_key and switch.key in labels and switch.key not in staying for switch in move.old.switches
        )
        (before if is_last_chance else after).extend(_steps(move, labels))
    if not before and not after:
        return []
    return [*before, Step("apply", None, "generate, commit, and wait until the cluster has the new tree"), *after]


def _moves(old: Cluster, new: Cluster) -> Iterator[_Move]:
    for was, now in paired(old, new):
        if was and now and was.nodes and now.nodes and not (was.node_names and now.node_names):
            yield _Move(was, now, was.node_names or now.node_names)
        for source in old.pools if now else ():
            if now and (names := tuple(name for name in now.node_names if name in source.members.by_name)):
                yield _Move(source, now, names)


def _switches(move: _Move) -> dict[str, LabelSwitch]:
    return {switch.key: switch for switch in (*move.old.switches, *move.new.switches)}


def _labels(move: _Move) -> dict[str, str | None]:
    """Those to set, and with None those to remove."""
    old, new, switches = move.old, move.new, _switches(move)
    labels: dict[str, str | None] = {
        key: value for key, value in new.assigned_labels.items() if old.labels.get(key) != value
    }
    is_handed_over = old.accelerator == new.accelerator and not new.switches
    for key in (*old.assigned_labels, *switches):
        switch = switches.get(key)
        if key in new.labels or (switch and is_handed_over):
            continue
        if set(old.values_of(key)) - set(switch.neutral if switch else ()):
            labels[key] = switch.reset if switch else None
    return labels


def _steps(move: _Move, labels: Mapping[str, str | None]) -> Iterator[Step]:
    old, new = move.old, move.new
    flipped = [switch for key, switch in _switches(move).items() if key in labels]
    # A switch that only comes or goes with its software describes the node as it already is.
    passing = set(old.switches) ^ set(new.switches) if old.accelerator == new.accelerator else set()
    drain = drain_reason(old, new) or any(switch.drain and switch not in passing for switch in flipped)
    nodes = _nodes(move, old)
    # Once relabelled, they may no longer match the old selector.
    moved = nodes if labels.keys().isdisjoint(old.selector) else _nodes(move, new)
    if drain:
        command = _kubectl("drain", *nodes, "--ignore-daemonsets", "--delete-emptydir-data")
        yield Step("drain", new.name, "evict its pods, which lose their emptyDir data", (command,))
    if commands := tuple(_relabel(move, labels, flipped, nodes)):
        yield Step("relabel", new.name, "set the new labels and taints, and remove the old", commands)
    if conditions := list(_conditions(move, flipped)):
        waits = tuple(_kubectl("wait", "nodes", *moved, condition, _TIMEOUT) for condition in conditions)
        yield Step("wait", new.name, "until the nodes report the change", waits)
    elif drain:
        yield Step("wait", new.name, "until the devices are set up anew; no label reports that, so check on the nodes")
    if drain:
        yield Step("uncordon", new.name, "let pods back", (_kubectl("uncordon", *moved),))


def _nodes(move: _Move, pool: Pool) -> tuple[str, ...]:
    return move.names or ("--selector=" + ",".join(f"{key}={value}" for key, value in sorted(pool.selector.items())),)


def _relabel(
    move: _Move, labels: Mapping[str, str | None], flipped: list[LabelSwitch], nodes: tuple[str, ...]
) -> Iterator[str]:
    old, new = move.old, move.new
    kept = {(taint.key, taint.effect) for taint in new.taints}
    taints = [str(taint) for taint in new.taints if taint not in old.taints]
    # A node list also has taints that are not the spec's to remove.
    if old.selector:
        taints += [f"{taint.key}:{taint.effect}-" for taint in old.taints if (taint.key, taint.effect) not in kept]
    if taints:
        yield _kubectl("taint", "nodes", *nodes, "--overwrite", *taints)
    # The last change's report would end the wait at once.
    stale = dict.fromkeys(switch.state_key for switch in flipped if switch.state_key)
    words = [f"{key}-" if value is None else f"{key}={value}" for key, value in sorted({**labels, **stale}.items())]
    if words:
        yield _kubectl("label", "nodes", *nodes, "--overwrite", *words)


def _conditions(move: _Move, flipped: list[LabelSwitch]) -> Iterator[str]:
    for switch in flipped:
        if switch.state_key:
            yield _condition("metadata.labels", switch.state_key, switch.ready)
    if move.old.accelerator in (None, move.new.accelerator) and flipped:
        for name, amount in move.new.allocatable.items():
            if name not in SIZES and amount != move.old.allocatable.get(name):
                # The API server writes 2000 as 2k.
                yield _condition("status.allocatable", name, str(amount) if amount % 1000 else f"{amount // 1000}k")


def _condition(block: str, key: str, value: str) -> str:
    escaped = key.replace(".", r"\.")
    return f"--for=jsonpath={{.{block}.{escaped}}}={value}"


def _kubectl(*words: str) -> str:
    return shlex.join(("kubectl", *words))
