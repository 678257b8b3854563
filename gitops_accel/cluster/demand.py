"""What a pod asks of a node, as the scheduler sees it after admission."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from gitops_accel.cluster.model import EMPTY
from gitops_accel.cluster.quantity import Quantity
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import Toleration

Amounts = Mapping[str, Quantity]


class Term(NamedTuple):
    """One term of a required node affinity. An empty term matches no node."""

    on_labels: tuple[Requirement, ...]
    # Its `matchFields`, which can only be about the node's name.
    on_name: tuple[Requirement, ...] = ()


class Spread(NamedTuple):
    """A DoNotSchedule topology spread constraint that counts the pod's own copies."""

    key: str
    max_skew: int
    min_domains: int
    # Whether a node that the pod's selectors, or its taints, rule out is left out of the domains.
    honours_affinity: bool
    honours_taints: bool
    # A node that lacks any of these labels is in no domain.
    keys: tuple[str, ...]


class Demand(NamedTuple):
    requests: Amounts = EMPTY
    # All of these must hold, and one of the `terms` if there are any.
    selector: tuple[Requirement, ...] = ()
    terms: tuple[Term, ...] = ()
    tolerations: tuple[Toleration, ...] = ()
    # A pod that names its node skips the scheduler, and meets only the kubelet's checks.
    node_name: str = ""
    # Two pods with the same host port never share a node.
    host_port: bool = False
    # Topology keys: two copies never share a value of any of them.
    apart: tuple[str, ...] = ()
    # Topology keys: all copies share a value of each.
    together: tuple[str, ...] = ()
    spread: tuple[Spread, ...] = ()
    # The part of `selector` that only says which topology keys a node must have.
    implied: tuple[Requirement, ...] = ()


def stored(amount: Quantity) -> Quantity:
    """The API server rounds each amount up to a thousandth."""
    return amount if isinstance(amount, int) else Fraction(ceil(amount * 1000), 1000)


def rounded(resource: str, amount: Quantity) -> Quantity:
    """The scheduler counts CPU in thousandths and all else in whole units, rounding up."""
    if isinstance(amount, int):
        return amount
    return stored(amount) if resource == "cpu" else ceil(amount)


def total(parts: Iterable[Amounts]) -> dict[str, Quantity]:
    summed: dict[str, Quantity] = {}
    for part in parts:
        for name, amount in part.items():
            summed[name] = summed.get(name, 0) + amount
    return summed


def peak_of(containers: Iterable[Amounts], init_containers: Iterable[tuple[Amounts, bool]]) -> dict[str, Quantity]:
    """The most that a pod's containers hold at one time. An init container is paired with True if it is a sidecar."""
    sidecars: dict[str, Quantity] = {}
    moments = []
    for amounts, is_sidecar in init_containers:
        moments.append(total((sidecars, amounts)))
        if is_sidecar:
            sidecars = moments[-1]
    peak = total((sidecars, *containers))
    for moment in moments:
        for name, amount in moment.items():
            peak[name] = max(peak.get(name, 0), amount)
    return peak
