"""How many copies of a pod the pools that take it hold together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitops_accel.cluster.fit import PoolFit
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
    """Nodes of one pool that hold as many copies each, and that are in the same topology domains."""

    pool: Pool
    nodes: int
    copies_per_node: int | None
    domains: frozenset[tuple[str, str]]


def count_copies(cluster: Cluster, fits: Sequence[PoolFit], apart: Sequence[str] = ()) -> Copies:
    unique = [key for key in apart if key in cluster.unique_labels]
    shared = [key for key in apart if key not in unique]
    by_pool, most = _count(cluster, fits, [*unique, *shared])
    if len(shared) < 2:
        return Copies(by_pool, most, True)
    bounds = [bound for key in shared if (bound := _count(cluster, fits, [*unique, key])[1]) is not None]
    return Copies(by_pool, min(bounds, default=None), False)


def _count(cluster: Cluster, fits: Sequence[PoolFit], keys: Sequence[str]) -> tuple[dict[str, int], int | None]:
    by_pool: dict[str, int] = {}
    taken: set[tuple[str, str]] = set()
    bounded = True
    for fit in fits:
        cells = [_Cell(fit.pool, share.nodes, share.copies_per_node, frozenset()) for share in fit.shares]
        for key in keys:
            cells = [part for cell in cells for part in _split(cluster, cell, key) if part.nodes]
        for cell in cells:
            if cell.domains:
                held = int(taken.isdisjoint(cell.domains))
                taken.update(cell.domains if held else ())
            else:
                nodes = min(cell.nodes.bit_count(), fit.most_nodes or fit.pool.nodes)
                held = nodes * (USUAL_PODS_PER_NODE if cell.copies_per_node is None else cell.copies_per_node)
                bounded = bounded and cell.copies_per_node is not None
            by_pool[fit.pool.name] = by_pool.get(fit.pool.name, 0) + held
    return by_pool, sum(by_pool.values()) if bounded else None


def _split(cluster: Cluster, cell: _Cell, key: str) -> Iterator[_Cell]:
    """A node without the label is in no domain, so the key does not limit it."""
    pool = cell.pool
    everywhere = key in pool.labels or (key == HOSTNAME and not cluster.complete)
    labelled = cell.nodes if everywhere else cell.nodes & pool.members.having.get(key, 0)
    yield cell._replace(nodes=cell.nodes & ~labelled)
    if key in cluster.unique_labels:
        yield cell._replace(nodes=labelled, copies_per_node=1)
    elif labelled:
        values = {pool.labels[key]: labelled} if everywhere else pool.members.by_label[key]
        for value, nodes in values.items():
            yield cell._replace(nodes=labelled & nodes, domains=cell.domains | {(key, value)})
