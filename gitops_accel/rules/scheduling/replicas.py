"""Replicas and gangs that the cluster can never run all at once."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from gitops_accel.addons.volcano.gangs import units
from gitops_accel.cluster.names import is_extended_resource
from gitops_accel.cluster.quantity import Quantity, format_quantity
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, finding
from gitops_accel.core.groups import Group, weaker
from gitops_accel.core.placement import Placement, placement_of
from gitops_accel.rules.scheduling.room import (
    bottleneck,
    counted_requests,
    is_closed,
    is_within,
    most_pods,
    nodes_of,
    pool_lines,
    slots,
)

checks = Checks()
_Placed = dict[int, Placement]


class _Shortfall(NamedTuple):
    reason: str
    fix: str
    details: list[tuple[str, str]]


@checks.placed
def all_fit(placement: Placement, context: Context) -> Iterator[Finding]:
    unit = units(context).get(id(placement.workload))
    if not unit or not unit.groups:
        return
    placed = {id(item): found for item in unit.workloads if (found := placement_of(item, context))}
    for group in unit.groups:
        own = {id(member.workload): placed[id(member.workload)] for member in group.members}
        if any(not item.by_pool and not item.may_run_elsewhere for item in own.values()):
            return  # That one pod fits nowhere is the cause.
        if short := _too_many(group, own, context) or _too_large(group, own, context):
            yield finding(
                weaker(group.severity, all(map(is_closed, own.values()))),
                "gang-exceeds-cluster" if group.is_gang else "replicas-exceed-cluster",
                group.at,
                f"{group.phrase} never fit at once: {short.reason}",
                f"{short.fix}, ask for less in each pod, or add nodes",
                short.details,
            )
            return


def _too_many(group: Group, placed: _Placed, context: Context) -> _Shortfall | None:
    """Each template alone on the cluster."""
    held = 0
    for workload, least, most in group.members:
        placement = placed[id(workload)]
        room = most if placement.most is None else min(most, placement.most)
        held += room
        alone = len(group.members) == 1
        if room < (group.size if alone else least):
            which = "" if alone or not workload.role else f" of {workload.role}"
            fix = f"{group.lowering} to {room}" if alone and group.at.integer == group.size else group.lowering
            reason = f"the cluster holds {room}{which}, as {bottleneck(placement, context)}"
            return _Shortfall(reason, fix, pool_lines(placement))
    return _Shortfall(f"the cluster holds at most {held}", group.lowering, []) if held < group.size else None


def _unit(resource: str) -> Quantity:
    return Fraction(1, 1000) if resource == "cpu" else 1


def _too_large(group: Group, placed: _Placed, context: Context) -> _Shortfall | None:
    """The templates that are confined to the same nodes, together."""
    if len(group.members) < 2:
        return None
    bound = {key: item for key, item in placed.items() if not item.may_run_elsewhere}
    reach = {key: nodes_of([item]) for key, item in bound.items()}
    requests = {key: counted_requests(item, context) for key, item in bound.items()}
    for area in {tuple(nodes.items()): nodes for nodes in (*reach.values(), nodes_of(bound.values()))}.values():
        asks = {key: requests[key] for key in bound if is_within(reach[key], area)}
        # A node holds whole pods, so each size that is asked for gives a bound, beside the plain sum.
        sizes = {(name, amount) for ask in asks.values() for name, amount in ask.items()}
        sizes |= {(name, _unit(name)) for name, _ in sizes}
        for name, size in sorted(sizes, key=lambda pair: (not is_extended_resource(pair[0]), pair)):
            needed = group.need({key: ask.get(name, 0) // size for key, ask in asks.items()})
            if (room := slots(area, name, size, context)) is not None and needed > room:
                if size == _unit(name):
                    reason = f"they need {format_quantity(needed * size, name)} {name}, and their nodes have "
                    return _Shortfall(reason + format_quantity(room * size, name), group.lowering, [])
                piece = f"{format_quantity(size, name)} {name}"
                reason = f"they need {piece} on one node {needed} times, and their nodes have room for {room}"
                return _Shortfall(reason, group.lowering, [])
            pods = [(asks.get(id(item.workload), {}).get(name, 0), item.least) for item in group.members]
            large = [(amount, count) for amount, count in pods if amount >= size]
            wanted = sum(count for _, count in large)
            if room is not None and (held := most_pods(area, name, large, context)) < wanted:
                reason = f"by their requests for {name}, their nodes hold at most {held} of the {wanted} largest"
                return _Shortfall(reason, group.lowering, [])
    return None
