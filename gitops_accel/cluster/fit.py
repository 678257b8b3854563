"""Whether a pod fits one pool of an empty cluster, decided as kube-scheduler decides it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from gitops_accel.cluster.demand import Demand, Spread, Term
from gitops_accel.cluster.model import HOSTNAME, SIZES, Cluster, Pool
from gitops_accel.cluster.quantity import Quantity
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import Taint, untolerated

NODE_NAME = "metadata.name"


class Obstacle(NamedTuple):
    """One reason why no node of a pool takes a pod."""

    kind: Literal["no-nodes", "selector", "empty-term", "taint", "absent", "too-small"]
    # The requirement, the taint or the resource's name.
    subject: Requirement | Taint | str = ""


class Share(NamedTuple):
    # None where nothing that is known sets a limit.
    copies_per_node: int | None
    nodes: int


class PoolFit(NamedTuple):
    pool: Pool
    obstacles: tuple[Obstacle, ...]
    # Empty if there are obstacles.
    shares: tuple[Share, ...]
    # The labels and resources that the pod depends on and that the model does not know for this pool.
    unknowns: tuple[str, ...]
    # The most nodes that it can use, where it names some whose pool is not known.
    most_nodes: int | None = None


def fit_pool(cluster: Cluster, pool: Pool, demand: Demand) -> PoolFit:
    choice = _Choice(cluster, pool)
    if demand.selector:
        choice.narrow(demand.selector)
    if demand.node_name:
        choice.narrow((Requirement(NODE_NAME, "In", (demand.node_name,)),), by_name=True)
    if demand.terms:
        choice.narrow_by_any(demand.terms)
    if pool.taints and (blocking := untolerated(pool.taints, demand.tolerations)):
        choice.obstacles += (
            Obstacle("taint", taint) for taint in blocking if not demand.node_name or taint.effect == "NoExecute"
        )
    shares = _shares(choice, demand)
    if not pool.nodes:
        choice.obstacles.append(Obstacle("no-nodes"))
    held = () if choice.obstacles else shares
    return PoolFit(pool, tuple(choice.obstacles), held, tuple(choice.unknowns), choice.most_nodes)


def spread_over(cluster: Cluster, pool: Pool, demand: Demand, spread: Spread) -> int:
    """The pool's nodes whose domains a spread constraint counts, whether or not the pod fits them."""
    if spread.honours_taints and untolerated(pool.taints, demand.tolerations):
        return 0
    choice = _Choice(cluster, pool)
    choice.narrow(Requirement(key, "Exists") for key in spread.keys)
    if spread.honours_affinity:
        choice.narrow(item for item in demand.selector if item not in demand.implied)
        if demand.terms:
            choice.narrow_by_any(demand.terms)
    return 0 if choice.obstacles else choice.nodes


class _Choice:
    """The nodes that are left. A requirement that none meets is noted and passed over, so that all are found."""

    def __init__(self, cluster: Cluster, pool: Pool, nodes: int = 0) -> None:
        self.cluster = cluster
        self.pool = pool
        self.nodes = nodes or pool.everyone
        self.obstacles: list[Obstacle] = []
        self.unknowns: list[str] = []
        self.most_nodes: int | None = None

    def narrow(self, requirements: Iterable[Requirement], by_name: bool = False) -> None:
        for requirement in requirements:
            if not self.pool.node_names and (by_name or requirement.key == HOSTNAME):
                selected = self._among_unnamed(requirement)
            elif by_name:
                listed = sum(self.pool.members.by_name.get(name, 0) for name in set(requirement.values))
                selected = listed if requirement.operator == "In" else ~listed
            else:
                selected = self.cluster.select(self.pool, requirement)
            if selected is None:
                self.unknowns.append(requirement.key)
            elif selected & self.nodes:
                self.nodes &= selected
            else:
                self.obstacles.append(Obstacle("selector", requirement))

    def narrow_by_any(self, terms: Iterable[Term]) -> None:
        tries = []
        for term in terms:
            attempt = _Choice(self.cluster, self.pool, self.nodes)
            attempt.narrow(term.on_labels)
            attempt.narrow(term.on_name, by_name=True)
            if term.on_labels or term.on_name:
                tries.append(attempt)
        if passed := [attempt for attempt in tries if not attempt.obstacles]:
            self.nodes = 0
            for attempt in passed:
                self.nodes |= attempt.nodes
                self.unknowns += attempt.unknowns
            if all(attempt.most_nodes for attempt in passed):
                self._limit(sum(attempt.most_nodes or 0 for attempt in passed))
        else:
            nearest = min(tries, key=lambda attempt: len(attempt.obstacles), default=None)
            self.obstacles += nearest.obstacles if nearest else [Obstacle("empty-term")]

    def _among_unnamed(self, requirement: Requirement) -> int | None:
        """Every node has a name, and one that another pool lists is not in this one."""
        if requirement.operator in ("Exists", "DoesNotExist"):
            return self.nodes if requirement.operator == "Exists" else 0
        if requirement.operator == "In":
            pools = self.cluster.pools
            free = {name for name in requirement.values if not any(name in pool.members.by_name for pool in pools)}
            if not free:
                return 0
            self._limit(len(free))
        return None

    def _limit(self, nodes: int) -> None:
        self.most_nodes = min(nodes, self.most_nodes or nodes)


def _times(amount: Quantity, room: Quantity) -> int:
    """`room // amount`, without the cost of Fraction's operators."""
    (asked, asked_scale), (free, free_scale) = amount.as_integer_ratio(), room.as_integer_ratio()
    return free * asked_scale // (free_scale * asked)


def _shares(choice: _Choice, demand: Demand) -> tuple[Share, ...]:
    pool, members = choice.pool, choice.pool.members
    limits = [1] if demand.host_port else []
    varying = []
    for name, amount in (*demand.requests.items(), ("pods", 1)):
        has = pool.allocatable.get(name)
        if has is None and (name in SIZES or not choice.cluster.knows_resource(name)):
            choice.unknowns.append(name)
        elif (largest := members.largest(name)) is not None and (
            enough := members.with_at_least(name, amount)
        ) & choice.nodes:
            choice.nodes &= enough
            varying.append((name, amount))
            limits.append(largest // amount)
        elif has is not None and (copies := _times(amount, has)) > 0:
            limits.append(copies)
        else:
            choice.obstacles.append(Obstacle("too-small" if has or name in SIZES else "absent", name))
    most = min(limits, default=None)
    if most is None or not varying:
        return (Share(most, choice.nodes),)
    # The nodes differ a little in size: step down from the most that any holds until each is placed.
    shares, left = [], choice.nodes
    while left:
        holding = left
        for name, amount in varying:
            holding &= members.with_at_least(name, amount * most)
        if holding:
            shares.append(Share(most, holding))
            left &= ~holding
            most -= 1
        else:
            most = min(most - 1, *((members.largest(name, left) or 0) // amount for name, amount in varying))
    return tuple(shares)
