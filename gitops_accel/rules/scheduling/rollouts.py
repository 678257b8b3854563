"""Rolling updates that wait for room which only the old pod can free."""

import re
from collections.abc import Iterator
from functools import lru_cache

from gitops_accel.cluster.fit import fit_pool
from gitops_accel.cluster.model import HOSTNAME
from gitops_accel.cluster.names import is_extended_resource
from gitops_accel.cluster.quantity import Quantity
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.groups import STANDING, autoscaler_of, count_field
from gitops_accel.core.objects import Workload
from gitops_accel.core.placement import Placement, placement_of
from gitops_accel.core.pod_demand import demand_of
from gitops_accel.core.pod_topology import REQUIRED
from gitops_accel.core.wording import plural
from gitops_accel.rules.scheduling.room import bottleneck, counted_requests, is_within, nodes_of, pool_lines, slots

checks = Checks()
_DEFAULT = "25%"
_REVISION_LABELS = {"pod-template-hash", "controller-revision-hash"}


@checks.placed
def deployment_has_a_spare(placement: Placement, context: Context) -> Iterator[Finding]:
    workload = placement.workload
    if workload.owner.group_kind != "apps/Deployment" or placement.most is None:
        return
    strategy, replicas = workload.owner.root.at("spec.strategy"), _steady_replicas(workload, context)
    if strategy["type"].text == "Recreate" or not 0 < replicas <= placement.most:
        return
    unavailable = strategy.at("rollingUpdate.maxUnavailable")
    # With no surge either, the controller takes one pod down all the same.
    if _scaled(unavailable, replicas) != 0 or not _scaled(strategy.at("rollingUpdate.maxSurge"), replicas, up=True):
        return
    if placement.most == replicas and not _revisions_may_meet(workload):
        reason = f"the cluster holds only its {plural(replicas, 'pod')}, as {bottleneck(placement, context)}"
    elif taken := _taken_by_all(placement, context):
        reason = f"with the other workloads in these files, no {taken} is spare"
    else:
        return
    setting = "0" if unavailable.integer == 0 else f"{unavailable.text or _DEFAULT} of {replicas}, which rounds to 0"
    yield warning(
        "rollout-needs-spare",
        next((field for field in (unavailable, strategy["type"]) if field.present), count_field([workload])),
        f"a RollingUpdate of {workload.owner} never ends: the new pod must start before an old one stops, but {reason}",
        "set strategy.rollingUpdate to {maxSurge: 0, maxUnavailable: 1}, or strategy to {type: Recreate}",
        [*pool_lines(placement), ("maxUnavailable", f"is {setting}")],
    )


def _steady_replicas(workload: Workload, context: Context) -> int:
    scaling = autoscaler_of(workload, context)
    return (scaling[0]["minReplicas"].integer or 1) if scaling else workload.replicas or 0


def _scaled(field: Field, replicas: int, up: bool = False) -> int | None:
    if field.integer is not None:
        return field.integer
    match = re.fullmatch(r"([0-9]{1,9})%", (field.text or "") if field.present else _DEFAULT)
    return (int(match[1]) * replicas + (99 if up else 0)) // 100 if match else None


def _revisions_may_meet(workload: Workload) -> bool:
    """Whether its anti-affinity holds only among pods of one revision."""
    terms = workload.spec["affinity"]["podAntiAffinity"][REQUIRED].elements()
    return any(_REVISION_LABELS.intersection(term["matchLabelKeys"].texts) for term in terms)


@lru_cache(maxsize=1)
def _standing_use(context: Context) -> dict[str, dict[tuple[tuple[str, int], ...], Quantity]]:
    """What the workloads that never end hold of each device, by the nodes that they are confined to."""
    use: dict[str, dict[tuple[tuple[str, int], ...], Quantity]] = {}
    seen = set()
    for workload in context.workloads:
        owner = workload.owner
        identity = (owner.kind, owner.namespace, owner.name, workload.role)
        if owner.kind in STANDING and identity not in seen and (placement := placement_of(workload, context)):
            seen.add(identity)
            area = tuple(nodes_of([placement]).items())
            for name, amount in counted_requests(placement, context).items():
                if area and is_extended_resource(name):
                    by_area = use.setdefault(name, {})
                    by_area[area] = by_area.get(area, 0) + amount * _steady_replicas(workload, context)
    return use


def _taken_by_all(placement: Placement, context: Context) -> str | None:
    nodes = nodes_of([placement])
    for name, amount in counted_requests(placement, context).items():
        if is_extended_resource(name) and (room := slots(nodes, name, 1, context)):
            areas = _standing_use(context).get(name, {})
            used = sum(held for area, held in areas.items() if is_within(dict(area), nodes))
            if used <= room < used + amount:
                return name
    return None


@checks.workload
def daemon_has_a_spare(workload: Workload, context: Context) -> Iterator[Finding]:
    if not workload.per_node:
        return
    strategy = workload.owner.root.at("spec.updateStrategy")
    surge = strategy.at("rollingUpdate.maxSurge")
    if not surge.present or strategy["type"].text == "OnDelete" or not _scaled(surge, 1, up=True):
        return
    if reason := _why_one_per_node(workload, context):
        yield warning(
            "rollout-needs-spare",
            surge,
            f"a RollingUpdate of {workload.owner} never ends: maxSurge starts the new pod beside the old, but {reason}",
            "set updateStrategy.rollingUpdate to {maxSurge: 0, maxUnavailable: 1}",
        )


def _why_one_per_node(workload: Workload, context: Context) -> str | None:
    demand = demand_of(workload, context).demand
    if demand.host_port:
        return "both need the same host port"
    if HOSTNAME in demand.apart and not _revisions_may_meet(workload):
        return "its anti-affinity keeps them apart"
    if not context.cluster:
        return None
    for pool in context.cluster.pools:
        if any(share.copies_per_node == 1 for share in fit_pool(context.cluster, pool, demand).shares):
            scarce = (
                name for name, size in demand.requests.items() if size <= pool.allocatable.get(name, 0) < 2 * size
            )
            return f"a node of {pool.name} has {next(scarce, 'room')} for only one"
    return None
