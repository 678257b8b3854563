"""What a Volcano queue can never admit."""

import os
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from gitops_accel.addons.volcano import FACTS
from gitops_accel.addons.volcano.gangs import Unit, units
from gitops_accel.addons.volcano.scheduler import scheduler_names
from gitops_accel.cluster.names import is_extended_resource
from gitops_accel.cluster.quantity import Quantity, format_quantity
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, finding, warning
from gitops_accel.core.groups import weaker
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.pod_demand import amounts_in, effective_amounts
from gitops_accel.core.wording import closest, join

checks = Checks()
QUEUE = "scheduling.volcano.sh/Queue"
AMOUNT_MAPS = ("capability", "deserved", "guarantee.resource")


class _Cap(NamedTuple):
    queue: str
    resource: str
    amount: Quantity
    field: Field
    is_certain: bool


class _Need(NamedTuple):
    subject: str
    amounts: Mapping[str, Quantity]
    # None for one pod, which is blamed on its request.
    at: Field | None
    severity: Severity
    remedy: str


@checks.whole
def within_capability(context: Context) -> Iterator[Finding]:
    queues = _queues(context)
    if not queues:
        return
    names = scheduler_names(context)
    for unit in units(context).values():
        name = queue_name(unit, names)
        if name and (caps := list(_caps(name, queues, unit.workloads[0].owner))):
            found = (item for need in _needs(unit, context) for item in _excess(need, caps, unit))
            if first := next(found, None):
                yield first


def _queues(context: Context) -> dict[str, list[tuple[str, Field]]]:
    """Each Queue's file and spec, by name. A generated Queue has a capability only through the spec's patches."""
    queues: dict[str, list[tuple[str, Field]]] = {}
    for item in context.of_kind(QUEUE):
        queues.setdefault(item.name, []).append((item.path, item.root["spec"]))
    patches = context.spec.addon("volcano").at("queues.patches").elements() if context.spec else []
    for patch in reversed(patches):
        if patch["kind"].text == "Queue" and patch.at("spec.capability").present:
            queues.setdefault(patch.at("metadata.name").text or "", [("", patch["spec"])])
    return queues


def queue_name(unit: Unit, schedulers: list[str]) -> str | None:
    if unit.pod_group:
        return unit.pod_group.root.at("spec.queue").text or "default"
    workload = unit.workloads[0]
    root, scheduler = workload.owner.root, workload.scheduler_name.text
    # An operator may name the scheduler itself.
    if scheduler not in schedulers and (scheduler or "." not in workload.owner.group):
        return None
    if workload.metadata["annotations"][FACTS["sharedGroupAnnotation"]].present:
        return None
    # Volcano reads the annotation on pods alone, but an operator may copy it there.
    holders = [workload.metadata, root["metadata"]] if "." in workload.owner.group else [workload.metadata]
    if workload.owner.group == "batch.volcano.sh":
        holders = []
    fields = (
        *(root.at(path) for path in FACTS["queuePaths"]),
        *(holder["annotations"][FACTS["queueAnnotation"]] for holder in holders),
    )
    return next((field.text for field in fields if field.text), "default" if scheduler else None)


def _caps(name: str, queues: dict[str, list[tuple[str, Field]]], owner: KubeObject) -> Iterator[_Cap]:
    """Its own, then its ancestors', which bind only where the scheduler's config turns the hierarchy on."""
    seen: list[str] = []
    while name in queues and name not in seen:
        beside = [pair for pair in queues[name] if os.path.dirname(pair[0]) == os.path.dirname(owner.path)]
        variants = beside or queues[name]
        spec = variants[0][1]
        for resource, amount in amounts_in(spec["capability"]).items():
            # Volcano reads a zero for CPU or memory as no limit.
            if amount > 0 or (amount == 0 and is_extended_resource(resource)):
                yield _Cap(name, resource, amount, spec["capability"][resource], not seen and len(variants) == 1)
        seen.append(name)
        name = spec["parent"].text or "root"


def _needs(unit: Unit, context: Context) -> Iterator[_Need]:
    asks = {id(item): effective_amounts(item, context.kubernetes) for item in unit.workloads}
    for item in unit.workloads:
        if item.replicas != 0:
            yield _Need(f"one pod of {item.owner} needs", asks[id(item)], None, "error", "request less")
    if unit.pod_group and (least := unit.pod_group.root.at("spec.minResources")).present:
        yield _Need(f"{unit.pod_group} needs", amounts_in(least), least, "error", "lower minResources")
    for group in unit.groups:
        names = {name for ask in asks.values() for name in ask}
        amounts = {name: group.need({key: ask.get(name, 0) for key, ask in asks.items()}) for name in names}
        yield _Need(f"{group.phrase} need", amounts, group.at, group.severity, group.lowering)


def _excess(need: _Need, caps: list[_Cap], unit: Unit) -> Iterator[Finding]:
    over = [cap for cap in caps if need.amounts.get(cap.resource, 0) > cap.amount]
    if not over:
        return
    over.sort(key=lambda cap: (not cap.is_certain, not is_extended_resource(cap.resource)))
    cap = over[0]
    asked, allowed = (format_quantity(amount, cap.resource) for amount in (need.amounts[cap.resource], cap.amount))
    requests = (
        request.amount for item in unit.workloads for request in item.requests() if request.resource == cap.resource
    )
    largest = max(requests, key=lambda field: amounts_in(field.parent or field).get(cap.resource, 0), default=cap.field)
    yield finding(
        weaker(need.severity, cap.is_certain),
        "volcano-queue-capability",
        need.at or largest,
        f"{need.subject} {asked} {cap.resource}, but the capability of queue {cap.queue} is {allowed}",
        f"{need.remedy}, or raise the capability at {cap.field.span()} to {asked}",
        [
            (item.queue, f"also caps {item.resource} at {format_quantity(item.amount, item.resource)}")
            for item in over[1:]
        ],
    )


@checks.kind(QUEUE)
def queue_resources(queue: KubeObject, context: Context) -> Iterator[Finding]:
    first: dict[str, Field] = {}
    for path in AMOUNT_MAPS:
        for name, field in queue.root["spec"].at(path).entries():
            first.setdefault(name, field)
    for name, field in first.items():
        if problem := unadvertised(name, context):
            message = f"{problem}, so this entry of {queue} counts nothing"
            yield warning("volcano-queue-resource", field.key_span(), message, rename(name, first, context))


def unadvertised(name: str, context: Context) -> str | None:
    cluster, catalog = context.cluster, context.catalog
    if name.startswith(("requests.", "limits.")):
        return "Volcano takes plain resource names"
    if cluster and cluster.advertising(name):
        return None
    if name in catalog.mistaken or name.lower() in ("gpu", "gpus"):
        return f"{name} is not a resource name"
    # Volcano counts its own resources, whatever the nodes advertise.
    if not cluster or not is_extended_resource(name) or name.startswith("volcano.sh/"):
        return None
    return f"no pool advertises {name}" if cluster.knows_resource(name) or closest(name, _devices(context)) else None


def _devices(context: Context) -> list[str]:
    pools = context.cluster.pools if context.cluster else ()
    return sorted({name for pool in pools for name, has in pool.allocatable.items() if has and "/" in name})


def rename(name: str, listed: Container[str], context: Context) -> str:
    if name.startswith(("requests.", "limits.")):
        return f"write {name.partition('.')[2]}"
    free = [device for device in _devices(context) if device not in listed]
    meant = context.catalog.mistaken.get(name) or closest(name, free)
    kin = [meant] if meant else [device for device in free if device.startswith(name.partition("/")[0])] or free
    return f"write {join(kin, 'or', most=4)}" if kin else "name a resource that the nodes advertise, or remove it"
