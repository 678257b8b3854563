"""How many copies of a pod the pools that take it hold together."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gitops_accel.cluster.demand import Demand, Spread
from gitops_accel.cluster.fit import PoolFit, spread_over
from gitops_accel.cluster.model import HOSTNAME, Cluster, Pool

# The kubelet's default `maxPods`.
USUAL_PODS_PER_NODE = 110


class Copies(NamedTuple):
    # By pool name. Where a size is unknown or the order of placing matters, these are an estimate.
    by_pool: dict[str, int]
    # What these pools can never exceed; None where nothing that is known sets a limit.
    most: int | None
    # False where the scheduler's order of placing decides the number.
    settled: bool


class _Cell(NamedTuple):
    """Nodes of one pool that hold as many copies each."""

    pool: Pool
    nodes: int
    copies_per_node: int | None
    most_nodes: int | None

    @property
    def each(self) -> int:
        return USUAL_PODS_PER_NODE if self.copies_per_node is None else self.copies_per_node

    @property
    def holds(self) -> int:
        return self.each * min(self.nodes.bit_count(), self.most_nodes or self.pool.nodes)


def count_copies(cluster: Cluster, fits: Sequence[PoolFit], demand: Demand) -> Copies:
    """Each rule that ties nodes together is exact alone. Several give the least of their counts, as a bound."""
    cells = [
        _Cell(fit.pool, share.nodes, share.copies_per_node, fit.most_nodes) for fit in fits for share in fit.shares
    ]
    shared = [key for key in demand.apart if key not in cluster.unique_labels]
    for key in demand.apart:
        if key not in shared:
            cells = [part for cell in cells for part in _one_per_node(cluster, cell, key)]
    counts = [_apart(cluster, cells, key) for key in shared]
    counts += [_spread(cluster, cells, demand, spread) for spread in demand.spread]
    counts += [_together(cluster, cells, demand.together)] if demand.together else []
    least = min(counts or [_tally(cells)], key=_size)
    by_pool = {fit.pool.name: least.by_pool.get(fit.pool.name, 0) for fit in fits}
    most = min((count.most for count in counts or [least] if count.most is not None), default=None)
    return Copies(by_pool, most, (len(counts) < 2 and least.settled) or most in (0, 1))


def _size(copies: Copies) -> int:
    return sum(copies.by_pool.values())


def _tally(cells: Sequence[_Cell], domains: Iterable[Sequence[_Cell]] = (), limit: int = 0) -> Copies:
    """All that `cells` hold, and up to `limit` more in each of the `domains`."""
    by_pool: dict[str, int] = {}
    for cell in cells:
        by_pool[cell.pool.name] = by_pool.get(cell.pool.name, 0) + cell.holds
    for domain in domains:
        left = limit
        for cell in domain:
            held = min(left, cell.holds)
            by_pool[cell.pool.name] = by_pool.get(cell.pool.name, 0) + held
            left -= held
    bounded = all(cell.copies_per_node is not None for cell in cells)
    return Copies(by_pool, sum(by_pool.values()) if bounded else None, True)


def _labelled(cluster: Cluster, pool: Pool, key: str) -> int:
    everywhere = key in pool.labels or (key == HOSTNAME and not cluster.complete)
    return pool.everyone if everywhere else pool.members.having.get(key, 0)


def _values(pool: Pool, key: str) -> dict[str, int]:
    return {pool.labels[key]: pool.everyone} if key in pool.labels else pool.members.by_label.get(key, {})


def _within(cells: Iterable[_Cell]) -> list[_Cell]:
    return [cell for cell in cells if cell.nodes]


def _unlabelled(cluster: Cluster, cells: Iterable[_Cell], key: str) -> list[_Cell]:
    """A node without the label is in no domain, so the key does not limit it."""
    return _within(cell._replace(nodes=cell.nodes & ~_labelled(cluster, cell.pool, key)) for cell in cells)


def _one_per_node(cluster: Cluster, cell: _Cell, key: str) -> Iterator[_Cell]:
    yield from _unlabelled(cluster, [cell], key)
    if nodes := cell.nodes & _labelled(cluster, cell.pool, key):
        yield cell._replace(nodes=nodes, copies_per_node=1)


def _domains(cells: Iterable[_Cell], key: str) -> dict[str, list[_Cell]]:
    domains: dict[str, list[_Cell]] = {}
    for cell in cells:
        for value, nodes in _values(cell.pool, key).items():
            if nodes & cell.nodes:
                domains.setdefault(value, []).append(cell._replace(nodes=nodes & cell.nodes))
    return domains


def _apart(cluster: Cluster, cells: list[_Cell], key: str) -> Copies:
    return _tally(_unlabelled(cluster, cells, key), _domains(cells, key).values(), 1)


def _together(cluster: Cluster, cells: list[_Cell], keys: Sequence[str]) -> Copies:
    """The first copy may go to any domain, and the others follow it."""
    if cluster.unique_labels.intersection(keys):
        groups = [[cell._replace(most_nodes=1)] for cell in cells]
    else:
        groups = [cells]
        for key in keys:
            # Where a spec does not know the label, those nodes may be in any domain.
            groups = [
                [*domain, *_unlabelled(cluster, group, key)]
                for group in groups
                for domain in list(_domains(group, key).values()) or [[]]
            ]
    counts = [_tally(group) for group in groups or [[]]]
    largest = max(counts, key=lambda count: (count.most is None, _size(count)))
    return largest._replace(settled=all(_size(count) == _size(largest) for count in counts))


def _spread(cluster: Cluster, cells: list[_Cell], demand: Demand, spread: Spread) -> Copies:
    """No domain gets more than `max_skew` above what the smallest holds, which may be nothing."""
    if any(cell.copies_per_node is None for cell in cells):
        return _tally(cells)._replace(settled=False)
    counted = [(pool, spread_over(cluster, pool, demand, spread)) for pool in cluster.pools]
    if spread.key in cluster.unique_labels:
        number = sum(nodes.bit_count() for _, nodes in counted)
        all_hold = sum(cell.nodes.bit_count() for cell in cells) == number >= spread.min_domains
        limit = (min(cell.each for cell in cells) if all_hold else 0) + spread.max_skew
        return _tally([cell._replace(copies_per_node=min(cell.each, limit)) for cell in cells])
    values = {value for pool, nodes in counted for value, own in _values(pool, spread.key).items() if own & nodes}
    domains = list(_domains(cells, spread.key).values())
    all_hold = len(domains) == len(values) >= spread.min_domains
    smallest = min(sum(cell.holds for cell in domain) for domain in domains) if all_hold else 0
    return _tally((), domains, smallest + spread.max_skew)
