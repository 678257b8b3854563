"""Which resources a pod may ask for, and how many devices a pod or a namespace may have."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitops_accel.cluster.quantity import Quantity
from gitops_accel.core.field import Field, Span
from gitops_accel.core.groups import autoscaler_of
from gitops_accel.core.placement import placement_of
from gitops_accel.core.wording import join, plural
from gitops_accel.rules.policy.model import Breach, Gap, Subject, is_glob, matches
from gitops_accel.source.data import load_data

_MOST_LISTED = 8
_BY_OTHER_MEANS = "devices that a resource claim or an operator gives are not seen"


class Usage(NamedTuple):
    """What one pod template adds to its namespace's sum."""

    subject: Subject
    each: Quantity
    pods: int
    at: Field | Span

    @property
    def total(self) -> Quantity:
        return self.each * self.pods


def _is_device(resource: str, subject: Subject) -> bool:
    context = subject.context
    if known := context.catalog.find(resource):
        return known.accelerator
    pools = context.cluster.advertising(resource) if context.cluster else ()
    return any(pool.accelerator and resource not in pool.second_resources for pool in pools)


def _is_measure(resource: str, subject: Subject) -> bool:
    """Whether its amount is memory, cores or shares, and no count of devices."""
    known = subject.context.catalog.find(resource)
    return bool(known and known.left_to) or matches(resource, subject.facts["measures"])


def _gets_devices_otherwise(subject: Subject) -> bool:
    kinds = load_data(__file__, "../scheduling/facts.yaml")["kindsWithDevices"]
    return bool(subject.workload.spec["resourceClaims"].elements()) or subject.workload.owner.group_kind in kinds


def asks_for_devices(subject: Subject) -> bool:
    return any(_is_device(name, subject) for name in subject.resources) or _gets_devices_otherwise(subject)


def request_of(subject: Subject, resources: Sequence[str]) -> Field:
    """The largest written amount of these. A LimitRange's default is written nowhere."""
    written = [item.amount for item in subject.workload.requests() if item.resource in resources]
    return max(written, key=lambda amount: amount.integer or 0, default=subject.workload.owner.root["kind"])


def check_resources(settings: Field, subject: Subject) -> Iterator[Breach | Gap]:
    allowed, forbidden = settings["allowedResources"], settings["forbiddenResources"]
    for name in subject.resources:
        if matches(name, forbidden.texts):
            setting, verdict, hint = forbidden, "forbidden", "ask for another resource"
        elif allowed.present and not matches(name, allowed.texts):
            setting, verdict = allowed, "not allowed"
            hint = f"ask for {join(allowed.texts, 'or')}" if allowed.texts else "remove the request"
        else:
            continue
        message = f"{subject.workload.owner} asks for {name}, which is {verdict}"
        yield Breach("policy-resource", request_of(subject, [name]).key_span(), message, hint, setting)
    if (allowed.present or forbidden.present) and _gets_devices_otherwise(subject):
        yield Gap(allowed if allowed.present else forbidden, _BY_OTHER_MEANS)


def limits_in(setting: Field) -> list[tuple[str | None, Field]]:
    """Each limit with its resource or glob; None stands for all devices."""
    return [(None, setting)] if setting.present and type(setting.value) is not dict else list(setting.entries())


def _counted(glob: str | None, limit: Field, subject: Subject, gaps: list[Gap]) -> tuple[Quantity, list[str]]:
    """What one pod counts towards a limit, and through which resources."""
    names = [name for name in subject.resources if (matches(name, [glob]) if glob else _is_device(name, subject))]
    if _gets_devices_otherwise(subject):
        gaps.append(Gap(limit, _BY_OTHER_MEANS))
    if glob and not is_glob(glob):
        return subject.resources.get(glob, 0), names
    whole = [name for name in names if not _is_measure(name, subject)]
    if names and not whole:
        gaps.append(Gap(limit, f"{join(names)} is no count of devices, and was taken for one device"))
        return 1, names
    return sum(subject.resources[name] for name in whole), whole


def _amount(count: Quantity, glob: str | None) -> str:
    return f"{count} {glob}" if glob else plural(int(count), "device")


def check_pod_limit(settings: Field, subject: Subject) -> Iterator[Breach | Gap]:
    gaps: list[Gap] = []
    for glob, limit in limits_in(settings["maxDevicesPerPod"]):
        count, names = _counted(glob, limit, subject, gaps)
        if count > limit.value:
            message = (
                f"a pod of {subject.workload.owner} asks for {_amount(count, glob)}, and the most is {limit.value}"
            )
            hint = f"ask for at most {limit.value} in all of its containers" if limit.value else "remove the request"
            yield Breach("policy-pod-devices", request_of(subject, names), message, hint, limit)
    yield from gaps


def usage_of(glob: str | None, limit: Field, subject: Subject, gaps: list[Gap]) -> Usage | None:
    """None for a template that adds nothing, or not certainly."""
    workload = subject.workload
    each, names = _counted(glob, limit, subject, gaps)
    if not each:
        return None
    pods, written = workload.replicas, workload.replicas_field
    if workload.per_node:
        placement = placement_of(workload, subject.context)
        pods = placement.copies if placement else None
    elif (scaling := autoscaler_of(workload, subject.context)) and scaling[0]["maxReplicas"].integer:
        written = scaling[0]["maxReplicas"]
        pods = written.integer
    if pods is None:
        gaps.append(Gap(limit, "a workload whose number of pods is not known is left out of the sum"))
        pods = int(each > limit.value)
    if not pods:
        return None
    return Usage(subject, each, pods, written if written and pods > 1 else request_of(subject, names))


def namespace_breach(glob: str | None, limit: Field, namespace: str, usages: Sequence[Usage]) -> Breach | None:
    """At the first of the `usages`."""
    total = sum(usage.total for usage in usages)
    if total <= limit.value:
        return None
    details = [
        (str(usage.total), f"{_name(usage)}: {plural(usage.pods, 'pod')} with {usage.each}, in {_file(usage)}")
        for usage in usages[:_MOST_LISTED]
    ]
    if rest := usages[_MOST_LISTED:]:
        details.append((str(sum(usage.total for usage in rest)), plural(len(rest), "more workload")))
    return Breach(
        "policy-namespace-devices",
        usages[0].at,
        f"namespace {namespace} asks for {_amount(total, glob)} in all, and the most is {limit.value}",
        f"take {total - limit.value} off, with fewer pods or smaller requests",
        limit,
        next((usage.subject.doubt for usage in usages if usage.subject.doubt), ""),
        tuple(details),
    )


def _name(usage: Usage) -> str:
    workload = usage.subject.workload
    return f"{workload.owner} ({workload.role})" if workload.role else str(workload.owner)


def _file(usage: Usage) -> str:
    return usage.subject.workload.owner.path
