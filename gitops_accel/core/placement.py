"""Where a workload's pods can run: the scheduler's decision, then each vendor's."""

from typing import NamedTuple

from gitops_accel.cluster.copies import count_copies
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.fit import PoolFit, Share, fit_pool
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.taints import Toleration
from gitops_accel.core.check import Context
from gitops_accel.core.crashes import answers
from gitops_accel.core.hooks import Cap, Refusal
from gitops_accel.core.objects import Workload
from gitops_accel.core.pod_demand import PodDemand, demand_of
from gitops_accel.core.wording import join

_CONTROL_PLANE = Pool("control plane", 1, {}, (), {})


class Outcome(NamedTuple):
    fit: PoolFit
    refusals: tuple[Refusal, ...]
    caps: tuple[Cap, ...]

    @property
    def takes(self) -> bool:
        return not (self.fit.obstacles or (self.refusals and any(refusal.certain for refusal in self.refusals)))


class Placement(NamedTuple):
    workload: Workload
    asked: PodDemand
    # One for each pool, in the cluster's order.
    outcomes: tuple[Outcome, ...]
    # The copies that each pool which takes the pod holds; for a DaemonSet, its nodes.
    by_pool: dict[str, int]
    # What the cluster can never exceed; None where nothing that is known sets a limit.
    most: int | None
    # Why `copies` is an estimate. Empty where it is exact.
    caveats: tuple[str, ...]
    # True where nodes that a spec need not list may take the pod.
    may_run_elsewhere: bool

    @property
    def copies(self) -> int:
        return sum(self.by_pool.values())


def placement_of(workload: Workload, context: Context) -> Placement | None:
    """None without a cluster model. Worked out once for each workload."""
    if context.cluster is None:
        return None
    key = id(workload)
    if key not in context.placements:
        context.placements[key] = _place(workload, context.cluster, context)
    return context.placements[key]


def exemptions(workload: Workload, context: Context) -> dict[str, str]:
    """The resources that the pod's scheduler does not look for on nodes, each with what decides on it."""
    given = answers(context.checks.on_exempt, workload.spec, context, workload, context)
    return {item.resource: item.decider for item in given}


def _place(workload: Workload, cluster: Cluster, context: Context) -> Placement:
    asked = demand_of(workload, context)
    exempt = exemptions(workload, context)
    demand = asked.demand._replace(
        requests={name: amount for name, amount in asked.demand.requests.items() if name not in exempt},
        tolerations=(Toleration(operator="Exists"),) if workload.open else asked.demand.tolerations,
        host_port=asked.demand.host_port or workload.per_node,
        # Only a node list shows every domain.
        spread=asked.demand.spread if cluster.complete else (),
    )
    outcomes = tuple(_outcome(workload, demand, asked.demand, pool, cluster, context) for pool in cluster.pools)
    taking = [outcome for outcome in outcomes if outcome.takes]
    copies = count_copies(cluster, [outcome.fit for outcome in taking], demand)
    by_pool = _within_totals(copies.by_pool, taking)
    is_capped = all(any(cap.in_all is not None for cap in outcome.caps) for outcome in taking)
    most = copies.most
    if copies.settled and (most is not None or is_capped):
        most = sum(by_pool.values())
    elsewhere = not cluster.complete and not fit_pool(cluster, _CONTROL_PLANE, demand).obstacles
    elsewhere = elsewhere and not any(outcome.refusals or outcome.caps for outcome in outcomes)

    unknowns = dict.fromkeys(name for outcome in taking for name in outcome.fit.unknowns)
    unknowns |= {
        key: None
        for key in (*demand.apart, *demand.together)
        if key not in cluster.unique_labels
        for outcome in taking
        if not cluster.knows_label(outcome.fit.pool, key)
    }
    if all(share.copies_per_node for outcome in taking for share in outcome.fit.shares):
        unknowns.pop("pods", None)
    caveats = [f"leaves out {text}" for text in asked.omissions]
    caveats += [f"{name} is left to {decider}" for name, decider in exempt.items() if name in asked.demand.requests]
    caveats += [f"the model does not know {join(unknowns)}"] if unknowns else []
    caveats += ["leaves out topology spread"] if demand.spread != asked.demand.spread else []
    caveats += [] if copies.settled else ["its affinity or spread makes the count depend on the order of placing"]
    return Placement(workload, asked, outcomes, by_pool, None if elsewhere else most, tuple(caveats), elsewhere)


def _outcome(
    workload: Workload, demand: Demand, whole: Demand, pool: Pool, cluster: Cluster, context: Context
) -> Outcome:
    fit = fit_pool(cluster, pool, demand)
    rulings = answers(context.checks.on_fit, workload.spec, context, workload, whole, pool, context)
    if not rulings:
        return Outcome(fit, (), ())
    caps = tuple(ruling for ruling in rulings if isinstance(ruling, Cap))
    for limit in (cap.per_node for cap in caps if cap.per_node is not None):
        fit = fit._replace(
            shares=tuple(Share(min(limit, share.copies_per_node or limit), share.nodes) for share in fit.shares)
        )
    return Outcome(fit, tuple(ruling for ruling in rulings if isinstance(ruling, Refusal)), caps)


def _within_totals(by_pool: dict[str, int], taking: list[Outcome]) -> dict[str, int]:
    held = dict(by_pool)
    left: dict[str, int] = {}
    for outcome in taking:
        name = outcome.fit.pool.name
        for cap in outcome.caps:
            if cap.in_all is not None:
                group = cap.shared_as or name
                held[name] = min(held[name], left.setdefault(group, cap.in_all))
                left[group] -= held[name]
    return held
