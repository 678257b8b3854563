"""Capacity against demand, were every workload to run at once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from gitops_accel.cluster.model import SIZES, Cluster, Pool
from gitops_accel.cluster.quantity import Quantity, is_bytes
from gitops_accel.pipeline.planning.workloads import Planned

# Sums are kept in millionths, because fractions are slow.
_SCALE = 10**6
# Comparing groups of pools takes the square of their number.
_MOST_GROUPS = 200


class Balance(NamedTuple):
    """One resource of one pool."""

    resource: str
    # Over all its nodes; None where it is unknown.
    capacity: Quantity | None
    # What no other pool can serve.
    pinned: Quantity
    # An estimate of its part of what may also run elsewhere, in proportion to the copies that each pool holds.
    spread: Quantity
    exact: bool


class Total(NamedTuple):
    """One resource of the whole cluster."""

    resource: str
    capacity: Quantity | None
    demand: Quantity
    # The part of `demand` that comes from pods which fit nowhere.
    unplaced: Quantity
    exact: bool

    @property
    def exceeded(self) -> bool:
        return self.capacity is not None and self.demand > self.capacity


class Shortfall(NamedTuple):
    """Pods that no other pool takes ask for more than these pools have."""

    resource: str
    pools: tuple[str, ...]
    capacity: Quantity
    demand: Quantity


class Capacity(NamedTuple):
    by_pool: dict[str, list[Balance]]
    totals: list[Total]
    shortfalls: list[Shortfall]

    def excesses(self) -> list[Shortfall]:
        """Each said once. One that names no pool is the whole cluster's."""
        whole = [Shortfall(item.resource, (), item.capacity or 0, item.demand) for item in self.totals if item.exceeded]
        return whole + [item for item in self.shortfalls if item._replace(pools=()) not in whole]


def capacity_of(pool: Pool, resource: str) -> Quantity | None:
    if pool.members.largest(resource) is not None:
        return sum(own[resource] for own in pool.members.sizes)
    return pool.allocatable[resource] * pool.nodes if resource in pool.allocatable else None


def weigh(cluster: Cluster, workloads: Sequence[Planned]) -> Capacity:
    ledger = _Ledger()
    for item in workloads:
        ledger.add(item)
    by_pool = {pool.name: list(ledger.balances(pool)) for pool in cluster.pools}
    names = {*ledger.demand, *(item.resource for items in by_pool.values() for item in items)}
    totals = [ledger.total(name, cluster) for name in sorted(names, key=_devices_first)]
    shortfalls = [item for total in totals for item in ledger.shortfalls(total.resource, cluster)]
    return Capacity(by_pool, [item for item in totals if item.resource != "pods" or item.capacity], shortfalls)


def _devices_first(resource: str) -> tuple[int, str]:
    return SIZES.index(resource) if resource in SIZES else -1, resource


def _unscaled(amount: int) -> Quantity:
    return Fraction(amount, _SCALE) if amount % _SCALE else amount // _SCALE


def _approximately(amount: int, resource: str) -> Quantity:
    step = _SCALE * 2**20 if is_bytes(resource) else _SCALE // 10 if resource == "cpu" else _SCALE
    return _unscaled((amount + step // 2) // step * step)


class _Ledger:
    def __init__(self) -> None:
        self.demand: Counter[str] = Counter()
        self.unplaced: Counter[str] = Counter()
        # Each by pool, then by resource.
        self.pinned: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.spread: defaultdict[str, Counter[str]] = defaultdict(Counter)
        # By resource, then by the pools that can serve it.
        self.confined: defaultdict[str, Counter[frozenset[str]]] = defaultdict(Counter)
        # The resources of pods whose number is unknown, and the pools that take them.
        self.uncounted: dict[str, set[str]] = {}

    def add(self, item: Planned) -> None:
        pools, fit, replicas = item.pools(), item.fit, item.replicas
        group = frozenset(pools)
        for name, amount in (*item.placement.asked.demand.requests.items(), ("pods", 1)) if replicas else ():
            each = int(amount * _SCALE)
            self.demand[name] += each * replicas
            if not item.replicas_known:
                self.uncounted.setdefault(name, set()).update(pools)
            if not fit:
                self.unplaced[name] += each * replicas
            elif item.workload.per_node:
                for pool, nodes in pools.items():
                    self.pinned[pool][name] += each * nodes
                    self.confined[name][frozenset((pool,))] += each * nodes
            else:
                self.confined[name][group] += each * replicas
                sums = self.pinned if len(pools) == 1 and not item.placement.may_run_elsewhere else self.spread
                for pool, copies in pools.items():
                    sums[pool][name] += each * replicas * copies // fit

    def balances(self, pool: Pool) -> Iterator[Balance]:
        pinned, spread = self.pinned[pool.name], self.spread[pool.name]
        for name in sorted({*pool.allocatable, *({*pinned, *spread} - {"pods"})}, key=_devices_first):
            exact = name not in spread and pool.name not in self.uncounted.get(name, ())
            estimate = _approximately(spread[name], name)
            yield Balance(name, capacity_of(pool, name), _unscaled(pinned[name]), estimate, exact)

    def total(self, name: str, cluster: Cluster) -> Total:
        everywhere = name in SIZES or not cluster.knows_resource(name)
        # A pool that takes the pod without advertising the resource has it from elsewhere, such as an extender.
        serving = {pool for group in self.confined[name] for pool in group}
        pools = [pool for pool in cluster.pools if everywhere or name in pool.allocatable or pool.name in serving]
        capacity = _known_sum([capacity_of(pool, name) for pool in pools])
        demand, unplaced = _unscaled(self.demand[name]), _unscaled(self.unplaced[name])
        return Total(name, capacity, demand, unplaced, name not in self.uncounted)

    def shortfalls(self, name: str, cluster: Cluster) -> Iterator[Shortfall]:
        """A larger group is left out where it lacks no more than a group inside it."""
        confined = self.confined[name]
        capacities = {pool.name: capacity_of(pool, name) for pool in cluster.pools}
        lacking: dict[frozenset[str], Quantity] = {}
        for index, group in enumerate(sorted(confined, key=len)):
            if index >= _MOST_GROUPS and len(group) > 1:
                break
            capacity = _known_sum([capacities[pool] for pool in group])
            if capacity is None:
                continue
            demand = _unscaled(sum(amount for inner, amount in confined.items() if inner <= group))
            if demand - capacity > max((lack for inner, lack in lacking.items() if inner < group), default=0):
                lacking[group] = demand - capacity
                yield Shortfall(name, tuple(pool for pool in capacities if pool in group), capacity, demand)


def _known_sum(amounts: Sequence[Quantity | None]) -> Quantity | None:
    return None if None in amounts else sum(filter(None, amounts))
