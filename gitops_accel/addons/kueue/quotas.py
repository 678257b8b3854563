"""Workloads that their ClusterQueue can never admit."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitops_accel.addons.kueue import FACTS
from gitops_accel.addons.kueue.config import config_of
from gitops_accel.addons.kueue.flavors import ResourceGroup, groups_of
from gitops_accel.addons.kueue.routes import Route, job_metadata, route_of
from gitops_accel.cluster.demand import total
from gitops_accel.cluster.quantity import Quantity, format_quantity
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, finding
from gitops_accel.core.groups import count_field, weaker
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.pod_demand import PodDemand, demand_of
from gitops_accel.core.wording import join

_OVER = "kueue-exceeds-quota"


class _PodSet(NamedTuple):
    """The pods of one template that Kueue admits together, all with one flavor of each group."""

    workload: Workload
    route: Route
    queue: KubeObject
    asked: PodDemand
    # What one pod counts against the quotas.
    each: dict[str, Quantity]
    pods: int

    @property
    def amounts(self) -> dict[str, Quantity]:
        return {name: amount * self.pods for name, amount in self.each.items()}

    def request(self, resource: str) -> Field:
        """The request, else the limit that stands in for it."""
        sides = (item["resources"][side] for item in self.workload.all_containers for side in ("requests", "limits"))
        return next((side[resource] for side in sides if resource in side), self.route.at)


def check(workloads: Sequence[Workload], context: Context) -> Iterator[Finding]:
    """One object's templates give at most one finding."""
    sets = [found for workload in workloads for found in _pod_set(workload, context)]
    findings = [item for pods in sets for item in _uncovered(pods, context)]
    findings += [
        item
        for pods in sets
        for group in groups_of(pods.queue, context)
        if pods.each.keys() & group.covered and group.flavors
        for item in _without_flavor(pods, group)
    ]
    together = [pods for pods in sets if not pods.route.by_pod]
    yield from findings[:1] or list(_in_all(together, context))[:1]


def _pod_set(workload: Workload, context: Context) -> Iterator[_PodSet]:
    route = route_of(workload, context)
    if route and route.queue and workload.replicas != 0:
        asked, config = demand_of(workload, context), config_of(context)
        each = {name: amount for name, amount in asked.demand.requests.items() if config.counts(name)}
        yield _PodSet(workload, route, route.queue, asked, each | {"pods": 1}, _count(workload, route))


def _count(workload: Workload, route: Route) -> int:
    if route.by_pod:
        return 1
    if workload.owner.kind == "LeaderWorkerSet":
        return workload.gang or 1
    least = job_metadata(workload.owner)["annotations"][FACTS["partialAdmission"]].text
    if least is not None:
        return int(least) if least.isascii() and least.isdigit() and len(least) < 10 else 1
    return workload.replicas or 1


def _uncovered(pods: _PodSet, context: Context) -> Iterator[Finding]:
    config, groups = config_of(context), groups_of(pods.queue, context)
    covered = {"pods", *(name for group in groups for name in group.covered)}
    missing = [name for name in pods.each if name not in covered]
    if missing and not config.ignores_uncovered and all(group.covered for group in groups):
        at = pods.request(missing[0])
        yield finding(
            weaker("error", pods.route.is_certain and config.is_known),
            "kueue-resource-not-covered",
            at if at is pods.route.at else at.key_span(),
            f"{pods.queue} does not cover {join(missing)}, so Kueue never admits {pods.workload.owner}",
            f"give the queue at {pods.queue.root.at('spec.resourceGroups').span()} a quota for {join(missing)}, "
            "or use resources.excludeResourcePrefixes in Kueue's configuration",
        )


def _without_flavor(pods: _PodSet, group: ResourceGroup) -> Iterator[Finding]:
    objections = {flavor.name: flavor.objection(pods.workload, pods.asked.demand) for flavor in group.flavors}
    details = [(name, objection[0]) for name, objection in objections.items() if objection]
    suitable = [flavor for flavor in group.flavors if not objections[flavor.name]]
    if not suitable:
        wanted = next((objection[1] for objection in objections.values() if objection and objection[1]), None)
        yield finding(
            weaker("error", pods.route.is_certain),
            "kueue-no-flavor",
            pods.asked.sources[wanted] if wanted else pods.route.at,
            f"no flavor of {pods.queue} suits this pod, so Kueue never admits {pods.workload.owner}",
            "select a flavor's labels, or use another queue" if wanted else "add a toleration to the pod or the flavor",
            details,
        )
        return
    excesses = [(flavor, flavor.exceeded(pods.amounts)) for flavor in suitable]
    if not all(names for _, names in excesses):
        return
    is_certain = all(flavor.ceilings[names[0]].is_certain for flavor, names in excesses)
    flavor, (name, *_) = max(excesses, key=lambda pair: pair[0].ceilings[pair[1][0]].amount / pods.amounts[pair[1][0]])
    most = flavor.ceilings[name]
    is_one_too_much = pods.each[name] > most.amount
    subject = "one pod needs" if pods.pods == 1 else f"the {pods.pods} pods that Kueue admits together need"
    yield finding(
        weaker("error", pods.route.is_certain and is_certain),
        _OVER,
        pods.request(name) if is_one_too_much else count_field([pods.workload]),
        f"{subject} {format_quantity(pods.amounts[name], name)} {name}, "
        f"but {pods.queue} gives at most {format_quantity(most.amount, name)} of flavor {flavor.name}",
        f"{'request less' if is_one_too_much else 'run fewer pods'}, or raise the quota at {most.at.span()}",
        details + [(other.name, f"has too little {names[0]}") for other, names in excesses if other is not flavor],
    )


def _in_all(sets: list[_PodSet], context: Context) -> Iterator[Finding]:
    """Templates may take different flavors, so only the sum of all flavors bounds the whole."""
    if len(sets) < 2:
        return
    first = sets[0]
    for name, needed in total(pods.amounts for pods in sets).items():
        groups = [group for group in groups_of(first.queue, context) if name in group.covered]
        known = [flavor.ceilings.get(name) for group in groups for flavor in group.flavors]
        ceilings = [item for item in known if item]
        if ceilings and len(ceilings) == len(known) and needed > (most := sum(item.amount for item in ceilings)):
            yield finding(
                weaker("error", first.route.is_certain and all(item.is_certain for item in ceilings)),
                _OVER,
                count_field([pods.workload for pods in sets]),
                f"the pods of {first.workload.owner} need {format_quantity(needed, name)} {name} together, "
                f"but {first.queue} gives at most {format_quantity(most, name)}",
                f"run fewer pods, or raise the quota at {ceilings[0].at.span()}",
            )
