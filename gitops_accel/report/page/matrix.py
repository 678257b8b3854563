"""Each workload against each pool."""

from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.cluster.model import SIZES
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import Taint
from gitops_accel.core.placement import Outcome
from gitops_accel.core.wording import join
from gitops_accel.pipeline.planning.workloads import Planned
from gitops_accel.report.page.meters import readable

NOWHERE, PARTLY, FITS = STANDINGS = "nowhere", "partly", "fits"
# The word in a cell, for the obstacle that is hardest to remove.
CAUSES = {
    "lacks": "the pool lacks a resource, or has no nodes",
    "size": "a node has too little of one",
    "rule": "the accelerator's own rule",
    "label": "a selector or an affinity",
    "taint": "a taint that the pod does not tolerate",
}


class Cell(NamedTuple):
    pool: str
    copies: int
    # Empty where the pool takes the pod.
    cause: str


class Reason(NamedTuple):
    pools: list[str]
    text: str
    # Whether they have every resource that the pod asks for.
    is_near: bool


class Row(NamedTuple):
    # Its place among the inputs.
    number: int
    item: Planned
    standing: str
    name: str
    asks: list[str]
    cells: list[Cell]
    # Pools that refuse alike are one entry. The nearest miss is first.
    reasons: list[Reason]


def rows_of(workloads: Sequence[Planned]) -> list[Row]:
    """What does not fit is first."""
    rows = [_row(number, item) for number, item in enumerate(workloads, 1)]
    return sorted(rows, key=lambda row: STANDINGS.index(row.standing))


def _row(number: int, item: Planned) -> Row:
    owner, requests, held = item.workload.owner, item.placement.asked.demand.requests, item.pools()
    outcomes = {outcome.fit.pool.name: outcome for outcome in item.placement.outcomes}
    cells = [Cell(name, held.get(name, 0), "" if own.takes else _cause(own)) for name, own in outcomes.items()]
    alike: dict[str, list[str]] = {}
    refusals = item.refusals()
    for name in sorted(refusals, key=lambda name: _distance(outcomes[name])):
        absent = _absent(outcomes[name])
        # Where the resource is missing, the other obstacles are noise, unless it may be there by another name.
        is_plain = absent and not (item.falls_short and _has_similar(outcomes[name]))
        alike.setdefault(f"has no {join(absent, 'or')}" if is_plain else refusals[name], []).append(name)
    order = {name: index for index, name in enumerate(outcomes)}
    reasons = [
        Reason(sorted(pools, key=order.__getitem__), text, not _absent(outcomes[pools[0]]))
        for text, pools in alike.items()
    ]
    names = sorted(filter(requests.get, requests), key=lambda name: (name in SIZES, name))
    return Row(
        number,
        item,
        standing=NOWHERE if not item.fit else PARTLY if item.falls_short else FITS,
        name=f"{owner.namespace}/{owner.name}" if owner.namespace else owner.name or "(no name)",
        asks=[f"{readable(requests[name], name)} {name}" for name in names],
        cells=cells,
        reasons=reasons,
    )


def _cause(outcome: Outcome) -> str:
    found = {"rule" for refusal in outcome.refusals if refusal.certain}
    for obstacle in outcome.fit.obstacles:
        if isinstance(obstacle.subject, Taint | Requirement):
            found.add("taint" if isinstance(obstacle.subject, Taint) else "label")
        else:
            found.add({"absent": "lacks", "no-nodes": "lacks", "too-small": "size"}.get(obstacle.kind, "label"))
    return next(filter(found.__contains__, CAUSES))


def _absent(outcome: Outcome) -> list[str]:
    return [str(item.subject) for item in outcome.fit.obstacles if item.kind == "absent"]


def _has_similar(outcome: Outcome) -> bool:
    """Whether the pool has a resource of the same vendor for each that it lacks."""
    domains = {name.partition("/")[0] for name in outcome.fit.pool.allocatable}
    return all(name.partition("/")[0] in domains for name in _absent(outcome))


def _distance(outcome: Outcome) -> tuple[bool, bool, int]:
    return not _has_similar(outcome), bool(_absent(outcome)), len(outcome.fit.obstacles)
