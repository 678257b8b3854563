"""Resources that a pod's scheduler does not look for on nodes, because an extender counts them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gitops_accel.addons.kube_scheduler import FACTS
from gitops_accel.addons.kube_scheduler.configs import SchedulerConfig, scheduler_configs
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.names import is_extended_resource
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.hooks import Exemption, Refusal
from gitops_accel.core.objects import DEFAULT_SCHEDULER, Workload

checks = Checks()
_UNMANAGED = "extender-resource-unmanaged"


class _Ruling(NamedTuple):
    """A resource that no node advertises, and that is not simply missing."""

    exemption: Exemption
    # Why its scheduler will not count it after all.
    refusal: Refusal | None = None


@checks.exempt
def left_to_an_extender(workload: Workload, context: Context) -> Iterator[Exemption]:
    return (ruling.exemption for ruling in _rulings(workload, context))


@checks.fit
def left_to_nobody(workload: Workload, demand: Demand, pool: Pool, context: Context) -> Iterator[Refusal]:
    for ruling in _rulings(workload, context):
        if ruling.refusal and ruling.exemption.resource in demand.requests:
            yield ruling.refusal


@lru_cache(maxsize=1)
def _rulings(workload: Workload, context: Context) -> tuple[_Ruling, ...]:
    """What some node advertises is never exempt: the kubelet counts it, whatever the scheduler does."""
    cluster = context.cluster
    unadvertised = {
        request.resource: request.amount
        for request in workload.requests()
        if cluster and is_extended_resource(request.resource) and not cluster.advertising(request.resource)
    }
    if cluster is None or not unadvertised:
        return ()
    named = workload.scheduler_name.text or DEFAULT_SCHEDULER
    # A webhook, such as HAMi's, moves pods that ask for its resources off the default scheduler.
    moved_to = [_left_to(name, context) for name in unadvertised] if named == DEFAULT_SCHEDULER else []
    scheduler = next(filter(None, moved_to), named)
    found = (_ruling(name, field, named, scheduler, cluster, context) for name, field in unadvertised.items())
    return tuple(filter(None, found))


def _ruling(name: str, at: Field, named: str, scheduler: str, cluster: Cluster, context: Context) -> _Ruling | None:
    exemption = Exemption(name, scheduler)
    for candidate in dict.fromkeys((named, scheduler)):
        if any(_ignores(config, candidate, name) for config in _configs_of(candidate, context)):
            return _Ruling(Exemption(name, f"the extenders of {candidate}"))
    if not _left_to(name, context):
        return None
    own = [config for config in _configs_of(scheduler, context) if not config.is_policy]
    if own and cluster.knows_resource(name):
        place = (own[0].root["extenders"] if own[0].extenders else own[0].root["kind"]).key_span()
        message = f"no node advertises {name}, and {scheduler} does not leave it to an extender"
        fix = f"list it under managedResources with ignoredByScheduler: true, in the config at {place}"
        return _Ruling(exemption, Refusal(_UNMANAGED, message, at.key_span(), f"has no {name}", fix, 1))
    if context.spec and named == DEFAULT_SCHEDULER and not _is_installed(scheduler, context):
        message = f"{name} needs {scheduler}, which neither the spec nor the files mention"
        fix = f"drop the request; if the cluster has {scheduler}, list it under schedulers in the spec"
        return _Ruling(exemption, Refusal(_UNMANAGED, message, at.key_span(), f"has no {name}", fix, 1, certain=False))
    return _Ruling(exemption)


def _left_to(resource: str, context: Context) -> str | None:
    known = context.catalog.find(resource)
    return known.left_to if known else None


def _is_installed(scheduler: str, context: Context) -> bool:
    chart = FACTS["schedulerCharts"].get(scheduler)
    return scheduler in context.schedulers or any(chart and release.chart == chart for release in context.releases)


def _configs_of(scheduler: str, context: Context) -> list[SchedulerConfig]:
    """A Policy does not say which scheduler reads it, so it counts for any."""
    return [config for config in scheduler_configs(context) if config.is_policy or scheduler in config.names]


def _ignores(config: SchedulerConfig, scheduler: str, resource: str) -> bool:
    by_extenders = [
        entry["name"].text
        for entry in config.root.find("extenders[].managedResources[]")
        if entry["ignoredByScheduler"].value is True
    ]
    arguments = [
        plugin["args"]
        for profile in config.root["profiles"].elements()
        if (profile["schedulerName"].text or DEFAULT_SCHEDULER) == scheduler
        for plugin in profile["pluginConfig"].elements()
        if plugin["name"].text == "NodeResourcesFit"
    ]
    return resource in by_extenders or any(
        resource in args["ignoredResources"].texts or resource.partition("/")[0] in args["ignoredResourceGroups"].texts
        for args in arguments
    )
