"""The nodes that a pod may use, and what they hold."""

from collections.abc import Iterable

from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.names import is_extended_resource
from gitops_accel.cluster.quantity import Quantity, format_quantity
from gitops_accel.cluster.taints import Taint
from gitops_accel.core.check import Context
from gitops_accel.core.placement import Placement, exemptions
from gitops_accel.core.wording import join, plural

# Sets of nodes, by pool name.
Nodes = dict[str, int]
PASSING_TAINTS = "node.kubernetes.io/"


def nodes_of(placements: Iterable[Placement]) -> Nodes:
    nodes: Nodes = {}
    for placement in placements:
        for fit in (outcome.fit for outcome in placement.outcomes if outcome.takes):
            for share in fit.shares:
                nodes[fit.pool.name] = nodes.get(fit.pool.name, 0) | share.nodes
    return nodes


def is_within(inner: Nodes, outer: Nodes) -> bool:
    return all(not nodes & ~outer.get(name, 0) for name, nodes in inner.items())


def per_node(pool: Pool, resource: str) -> Quantity | None:
    """The most that any of its nodes has."""
    return pool.members.largest(resource) or pool.allocatable.get(resource)


def slots(nodes: Nodes, resource: str, size: Quantity, context: Context) -> int | None:
    """How many pieces of `size` these nodes hold at most; None where that is unknown."""
    held = 0
    for pool in context.cluster.pools if context.cluster else ():
        if pool.name in nodes:
            if (has := per_node(pool, resource)) is None:
                return None
            held += has // size * nodes[pool.name].bit_count()
    return held


def most_pods(nodes: Nodes, resource: str, pods: list[tuple[Quantity, int]], context: Context) -> int:
    """A bound for pods given as amounts and counts: no node holds more of them than if it took the smallest."""
    held = 0
    for pool in context.cluster.pools if context.cluster else ():
        left = per_node(pool, resource) or 0
        for amount, count in sorted(pods):
            taken = min(count, left // amount)
            left -= taken * amount
            held += taken * nodes.get(pool.name, 0).bit_count()
    return held


def counted_requests(placement: Placement, context: Context) -> dict[str, Quantity]:
    """The requests that its scheduler looks for on nodes."""
    exempt = exemptions(placement.workload, context)
    return {name: amount for name, amount in placement.asked.demand.requests.items() if name not in exempt}


def is_closed(placement: Placement) -> bool:
    """False where a cordoned node may come back, or an unseen RuntimeClass may open another pool."""
    return not any(
        outcome.fit.obstacles
        and all(
            isinstance(item.subject, Taint)
            and (placement.asked.may_tolerate_more or item.subject.key.startswith(PASSING_TAINTS))
            for item in outcome.fit.obstacles
        )
        for outcome in placement.outcomes
    )


def bottleneck(placement: Placement, context: Context) -> str:
    """What keeps more copies from running, as a clause."""
    demand, nodes = placement.asked.demand, nodes_of([placement])
    requests = counted_requests(placement, context)
    held = {name: count for name, size in requests.items() if (count := slots(nodes, name, size, context)) is not None}
    scarcest = min(held, key=lambda name: (held[name], not is_extended_resource(name)), default=None)
    if scarcest is None or held[scarcest] > placement.copies:
        if demand.apart:
            return f"its anti-affinity allows one pod per {join(demand.apart)}"
        if demand.host_port:
            return "its host port allows one pod per node"
    if scarcest is None:
        return "each node takes a limited number of pods"
    return f"each needs {format_quantity(requests[scarcest], scarcest)} {scarcest}"


def pool_lines(placement: Placement) -> list[tuple[str, str]]:
    nodes = nodes_of([placement])
    return [
        (name, f"holds {copies} on {plural(nodes.get(name, 0).bit_count(), 'node')}")
        for name, copies in list(placement.by_pool.items())[:8]
    ]
