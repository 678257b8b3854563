"""Pods that their namespace's ResourceQuota can never admit."""

from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.addons.volcano.gangs import Unit, units
from gitops_accel.cluster.quantity import Quantity, format_quantity
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, finding, warning
from gitops_accel.core.groups import in_namespace_of, weaker
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.pod_demand import amounts_in, effective_amounts
from gitops_accel.core.wording import join
from gitops_accel.rules.resource_names import NATIVE
from gitops_accel.rules.scheduling.limit_ranges import with_defaults, written_at

checks = Checks()
_COMPUTE = ("cpu", "memory")
_COUNTS = ("pods", "count/pods")


class _Limit(NamedTuple):
    quota: KubeObject
    key: str
    amount: Quantity
    is_certain: bool
    # What one pod counts, by the id of each template in the quota's scope.
    usage: dict[int, Quantity]

    def excess(self, needed: Quantity, remedy: str) -> tuple[str, str]:
        asked, field = format_quantity(needed, self.key), self.quota.root.at("spec.hard")[self.key]
        return (
            f"{asked} {self.key}, but {self.quota} allows {field.spelling}",
            f"{remedy}, or raise the quota at {field.span()} to {asked}",
        )


@checks.whole
def within_quotas(context: Context) -> Iterator[Finding]:
    if not (quotas := context.of_kind("ResourceQuota")):
        return
    for unit in units(context).values():
        owner = unit.workloads[0].owner
        ranges = in_namespace_of(owner, context.of_kind("LimitRange"))
        limits = [
            limit
            for quota, is_certain in in_namespace_of(owner, quotas)
            for limit in _limits(quota, is_certain, unit, ranges, context)
        ]
        limits.sort(key=lambda limit: (not limit.is_certain, "/" not in limit.key))
        if found := next(_excesses(unit, limits), None):
            yield found
        for workload in unit.workloads if limits else ():
            yield from _unstated(workload, limits, [item for item, _ in ranges])


def _limits(
    quota: KubeObject, is_certain: bool, unit: Unit, ranges: list[tuple[KubeObject, bool]], context: Context
) -> Iterator[_Limit]:
    usage = {}
    for workload in unit.workloads:
        counted = _usage(with_defaults(workload, [item for item, sure in ranges if sure or not is_certain]), context)
        scopes = [_in_scope(scope, workload, counted) for scope in _scopes(quota.root["spec"])]
        if workload.replicas != 0 and False not in scopes:
            usage[id(workload)] = counted
            is_certain = is_certain and None not in scopes
    for key, amount in amounts_in(quota.root.at("spec.hard")).items():
        if amount >= 0:
            yield _Limit(quota, key, amount, is_certain, {pod: counts.get(key, 0) for pod, counts in usage.items()})


def _usage(workload: Workload, context: Context) -> dict[str, Quantity]:
    usage: dict[str, Quantity] = dict.fromkeys(_COUNTS, 1)
    for name, amount in effective_amounts(workload, context.kubernetes).items():
        usage[f"requests.{name}"] = amount
        if name in NATIVE or name.startswith("hugepages-"):
            usage[name] = amount
    limits = effective_amounts(workload, context.kubernetes, limits=True)
    return usage | {f"limits.{name}": amount for name, amount in limits.items() if name in NATIVE}


def _scopes(spec: Field) -> Iterator[Requirement]:
    yield from (Requirement(name, "Exists") for name in spec["scopes"].texts)
    for item in spec.find("scopeSelector.matchExpressions[]"):
        yield Requirement(item["scopeName"].text or "", item["operator"].text or "", tuple(item["values"].texts))


def _in_scope(scope: Requirement, workload: Workload, usage: dict[str, Quantity]) -> bool | None:
    """None where a default that is not in view, a LimitRange's or a PriorityClass, may take the pod out of it."""
    has_compute = any(usage.get(prefix + name) for prefix in ("", "limits.") for name in _COMPUTE)
    match scope.key:
        case "Terminating" | "NotTerminating":
            return workload.spec["activeDeadlineSeconds"].present == (scope.key == "Terminating")
        case "BestEffort":
            return False if has_compute else None
        case "NotBestEffort":
            return has_compute
        case "PriorityClass":
            name = workload.spec["priorityClassName"].text or None
            return scope.accepts(name) and (True if name else None)
    return False


def _excesses(unit: Unit, limits: list[_Limit]) -> Iterator[Finding]:
    for limit in limits:
        for workload in unit.workloads:
            if (needed := limit.usage.get(id(workload), 0)) > limit.amount:
                side = "limits" if limit.key.startswith("limits.") else "requests"
                at = written_at(workload, limit.key.removeprefix(f"{side}."), side)
                text, hint = limit.excess(needed, "ask for less" if limit.amount else "use another namespace")
                yield finding(weaker("error", limit.is_certain), "exceeds-quota", at, f"one pod needs {text}", hint)
    for group in unit.groups:
        for limit in limits:
            if (needed := group.need(limit.usage)) > limit.amount:
                text, hint = limit.excess(needed, group.lowering)
                severity = weaker(group.severity, limit.is_certain)
                yield finding(severity, "exceeds-quota", group.at, f"{group.phrase} need {text}", hint)


def _unstated(workload: Workload, limits: list[_Limit], ranges: list[KubeObject]) -> Iterator[Finding]:
    """A quota on CPU or memory makes every container state it."""
    if workload.open or workload.partial or workload.spec["resources"].present:
        return
    demanded = {
        (side or "requests", name): limit.quota
        for limit in limits
        for side, _, name in [limit.key.rpartition(".")]
        if name in _COMPUTE and side in ("", "requests", "limits") and id(workload) in limit.usage
    }
    for written, admitted in zip(workload.all_containers, with_defaults(workload, ranges).all_containers, strict=True):
        if missing := [(side, name) for side, name in demanded if name not in admitted["resources"][side]]:
            keys = join(f"{side}.{name}" for side, name in missing)
            yield warning(
                "quota-needs-request",
                written["resources"] if written["resources"].present else written["name"],
                f"{demanded[missing[0]]} refuses a pod with a container that does not set {keys}",
                "set that under resources, or give the namespace a LimitRange with defaults",
            )
            return
