"""Which pools a pod may land on."""

from collections.abc import Iterator

from gitops_accel.addons.kueue.routes import route_of
from gitops_accel.cluster.fit import fit_pool
from gitops_accel.cluster.model import SIZES, Pool
from gitops_accel.cluster.taints import Toleration
from gitops_accel.core.field import Field
from gitops_accel.core.placement import Outcome, Placement, placement_of
from gitops_accel.core.wording import join
from gitops_accel.rules.policy.devices import request_of
from gitops_accel.rules.policy.model import Breach, Gap, Subject, matches


def check_pools(settings: Field, subject: Subject) -> Iterator[Breach | Gap]:
    allowed, forbidden = settings["allowedPools"], settings["forbiddenPools"]
    if not (allowed.present or forbidden.present):
        return
    if (placement := placement_of(subject.workload, subject.context)) is None:
        yield Gap(allowed if allowed.present else forbidden, "there is no spec or node list to place pods on")
        return

    def barring(pool: Pool) -> Field | None:
        if matches(pool.name, forbidden.texts):
            return forbidden
        return allowed if allowed.present and not matches(pool.name, allowed.texts) else None

    taking = [outcome for outcome in placement.outcomes if _takes(outcome, placement, subject)]
    barred = [(outcome, setting) for outcome in taking if (setting := barring(outcome.fit.pool))]
    if not barred:
        return
    barred = [pair for pair in barred if not _doubt(pair[0], subject)] or barred
    pools = [outcome.fit.pool for outcome, _ in barred]
    fitting = [outcome.fit.pool for outcome in taking if not barring(outcome.fit.pool)]
    names = join((pool.name for pool in pools), most=4)
    verb = "can land" if fitting or len(barred) < len(taking) or placement.may_run_elsewhere else "can run only"
    yield Breach(
        "policy-pool",
        _cause(pools[0], placement, subject, is_confined=not fitting),
        f"{subject.workload.owner} {verb} on {'pool' if len(pools) == 1 else 'pools'} {names}, which it may not use",
        _remedy(fitting, [item.fit.pool for item in placement.outcomes if not barring(item.fit.pool)]),
        barred[0][1],
        _doubt(barred[0][0], subject),
    )


def _takes(outcome: Outcome, placement: Placement, subject: Subject) -> bool:
    """The placement lets a pod past any taint that something unseen may yet tolerate. That breaks no policy."""
    cluster, demand = subject.context.cluster, placement.asked.demand
    if not outcome.takes or cluster is None:
        return False
    route = route_of(subject.workload, subject.context)
    if not subject.workload.open and not (route and route.queue is None):
        return True
    tolerations = list(demand.tolerations)
    if route and route.queue is None:
        tolerations.remove(Toleration(operator="Exists"))
    return not fit_pool(
        cluster, outcome.fit.pool, demand._replace(requests={}, tolerations=tuple(tolerations))
    ).obstacles


def _doubt(outcome: Outcome, subject: Subject) -> str:
    route = route_of(subject.workload, subject.context)
    if subject.workload.open:
        return "its controller may add a selector"
    if route and route.queue is None:
        return "its Kueue queue is not among the inputs, and may pick the pool"
    if outcome.refusals:
        return f"pool {outcome.fit.pool.name} may refuse it"
    unknown = [name for name in outcome.fit.unknowns if name not in SIZES]
    return f"the model does not know {join(unknown)}" if unknown else ""


def _cause(pool: Pool, placement: Placement, subject: Subject, is_confined: bool) -> Field:
    """What leads the pod there: its choice of node, a toleration of the pool's taint, or its request."""
    spec = subject.workload.spec
    keys = {taint.key for taint in pool.taints}
    tolerations = [item for item in spec["tolerations"].elements() if keys and item["key"].text in (*keys, None, "")]
    pins = [spec["nodeName"]] if spec["nodeName"].text else list(placement.asked.sources.values())
    causes = [*pins, *tolerations] if is_confined else [*tolerations, *pins]
    return causes[0] if causes else request_of(subject, list(subject.resources))


def _remedy(fitting: list[Pool], permitted: list[Pool]) -> str:
    if pool := next((pool for pool in fitting if pool.selector), None):
        selector = ", ".join(f"{key}: {value}" for key, value in pool.selector.items())
        return f"keep it to {join((item.name for item in fitting), 'or', 4)}, as with nodeSelector {{{selector}}}"
    if fitting:
        return f"keep it to {join((item.name for item in fitting), 'or', 4)} with a nodeSelector"
    if permitted:
        return f"make it fit {join((item.name for item in permitted), 'or', 4)}; plan says why it does not"
    return "this policy leaves it no pool: move it to another namespace"
