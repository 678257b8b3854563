"""Demand against capacity, as bars."""

from fractions import Fraction
from typing import NamedTuple

from gitops_accel.cluster.model import SIZES
from gitops_accel.cluster.quantity import Quantity
from gitops_accel.pipeline.planning.capacity import Balance, Total
from gitops_accel.report.plan import amount_text


def readable(amount: Quantity, resource: str) -> str:
    """As the text report has it, but with cores as decimals."""
    if resource == "cpu" and amount.denominator != 1 and (amount * 1000).denominator == 1 and 0 < amount < 10**9:
        return str(float(amount))
    return amount_text(amount, resource)


class Meter(NamedTuple):
    """Widths are parts of the capacity or of the demand, whichever is larger."""

    firm: Fraction
    # What is estimated, or fits no pool.
    loose: Fraction
    # Where the capacity ends.
    limit: Fraction
    # Demand beyond the capacity.
    excess: Quantity
    percent: int


def _meter(capacity: Quantity | None, firm: Quantity, loose: Quantity) -> Meter | None:
    if capacity is None:
        return None
    firm, loose = max(firm, 0), max(loose, 0)
    demand = firm + loose
    scale = max(capacity, demand) or 1
    percent = round(Fraction(100 * demand, capacity)) if capacity else 0
    # Neither 0% nor 100% may come of rounding.
    percent = max(percent, 1) if demand else 0
    percent = min(percent, 99) if demand < capacity else max(percent, 101) if demand > capacity else percent
    excess = max(demand - capacity, 0)
    return Meter(Fraction(firm, scale), Fraction(loose, scale), Fraction(capacity, scale), excess, percent)


def pool_meters(balances: list[Balance]) -> list[tuple[Balance, Meter | None]]:
    return [(item, _meter(item.capacity, item.pinned, item.spread)) for item in balances if _matters(item)]


def _matters(item: Balance) -> bool:
    """A size must be known and asked for. Every pod asks for a place, so `pods` must also be half used."""
    if not _is_size(item.resource):
        return True
    if item.capacity is None:
        return False
    return 2 * (item.pinned + item.spread) > (item.capacity if item.resource == "pods" else 0)


def cluster_meters(totals: list[Total]) -> list[tuple[Total, Meter | None]]:
    return [
        (item, _meter(item.capacity, item.demand - item.unplaced, item.unplaced))
        for item in totals
        if item.demand or not _is_size(item.resource)
    ]


def _is_size(resource: str) -> bool:
    return resource in SIZES or resource.startswith("hugepages-")
