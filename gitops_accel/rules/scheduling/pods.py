"""A pod that fits nowhere: one finding that says why, pool by pool."""

from collections.abc import Iterator

from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, Severity, finding, warning
from gitops_accel.core.hooks import Refusal
from gitops_accel.core.objects import DEFAULT_SCHEDULER
from gitops_accel.core.placement import Placement
from gitops_accel.core.wording import join

checks = Checks()
_MOST_POOLS_SHOWN = 8
_RENAME = "unknown-resource-name"


@checks.placed
def pod_fits(placement: Placement, context: Context) -> Iterator[Finding]:
    if placement.workload.per_node:
        return
    taking = [outcome for outcome in placement.outcomes if outcome.takes]
    if not taking:
        yield from nowhere(placement, context)
    elif all(outcome.refusals for outcome in taking):
        doubt = taking[0].refusals[0]
        yield warning(doubt.rule, doubt.at, doubt.message, doubt.fix, [(taking[0].fit.pool.name, doubt.reason)])


def nowhere(placement: Placement, context: Context, at_most: Severity = "error") -> Iterator[Finding]:
    """The finding for a pod that no pool takes, unless nodes outside the model explain it."""
    from gitops_accel.rules.scheduling.fixes import fix_for
    from gitops_accel.rules.scheduling.reasons import pool_line, refusals_of

    by_pool = [(outcome.fit.pool, refusals_of(placement, outcome, context)) for outcome in placement.outcomes]
    by_pool.sort(key=lambda pair: _remoteness(*pair))
    pool, nearest = by_pool[0]
    first = max(nearest, key=lambda refusal: (refusal.certain, refusal.rule == _RENAME))
    if placement.may_run_elsewhere and first.rule != "request-exceeds-node":
        return
    is_certain = (
        all(any(refusal.certain for refusal in refusals) for _, refusals in by_pool)
        and not placement.may_run_elsewhere
        and placement.workload.replicas != 0
        and not _left_to_unseen_scheduler(placement, first, context)
    )
    details = [(item.name, pool_line(placement, item, refusals)) for item, refusals in by_pool[:_MOST_POOLS_SHOWN]]
    if len(by_pool) > _MOST_POOLS_SHOWN:
        details.append(("…", f"{len(by_pool) - _MOST_POOLS_SHOWN} more pools are further off"))
    fixes = list(dict.fromkeys(refusal.fix for refusal in (first, *nearest)))
    hint = fixes[0] if len(fixes) == 1 else f"to run on {pool.name}, {join(fixes)}"
    found = finding(at_most if is_certain else "warning", first.rule, first.at, first.message, hint, details)
    yield found.fixed_by(fix_for(found, placement, pool) if found.severity == "error" else None)


def _remoteness(pool: Pool, refusals: list[Refusal]) -> tuple[int, bool, bool]:
    """Among equals, the pod means the pool that has its resource, and then one whose taints it tolerates."""
    rules = {refusal.rule for refusal in refusals}
    is_invited = bool(pool.taints) and "untolerated-taint" not in rules
    return sum(refusal.distance for refusal in refusals), _RENAME in rules, not is_invited


def _left_to_unseen_scheduler(placement: Placement, refusal: Refusal, context: Context) -> bool:
    """A scheduler whose config is not in view may hand a resource that no node advertises to an extender."""
    from gitops_accel.addons.kube_scheduler.configs import scheduler_names

    name = placement.workload.scheduler_name.text
    if refusal.rule != _RENAME or not name or not context.cluster or not context.cluster.complete:
        return False
    known = {DEFAULT_SCHEDULER, *context.schedulers, *context.catalog.schedulers, *scheduler_names(context)}
    return name not in known and not all(map(context.cluster.advertising, placement.asked.demand.requests))
