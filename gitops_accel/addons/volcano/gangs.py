"""Each object's groups of pods, with the gangs that Volcano's PodGroups and annotations add."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gitops_accel.addons.volcano import FACTS
from gitops_accel.addons.volcano.scheduler import scheduler_names
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.groups import Group, Member, autoscaler_of, gang, in_namespace_of, owner_groups
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.wording import plural

checks = Checks()
POD_GROUP = "scheduling.volcano.sh/PodGroup"


class Unit(NamedTuple):
    """The templates of one object, or of all the objects that share a PodGroup."""

    workloads: list[Workload]
    # Most binding first: a rule reports only the first that fails.
    groups: list[Group]
    pod_group: KubeObject | None
    # The gang size that Volcano is told from outside the object's own spec, and where.
    declared: tuple[int, Field] | None


@lru_cache(maxsize=1)
def units(context: Context) -> dict[int, Unit]:
    """By the id of each unit's first template."""
    names = scheduler_names(context)
    gathered: dict[int, tuple[KubeObject | None, list[Workload]]] = {}
    for workload in context.workloads:
        pod_group = _pod_group(workload, context) if workload.scheduler_name.text in names else None
        gathered.setdefault(id(pod_group or workload.owner), (pod_group, []))[1].append(workload)
    return {id(found[0]): _unit(found, pod_group, names, context) for pod_group, found in gathered.values()}


def _pod_group(workload: Workload, context: Context) -> KubeObject | None:
    name = workload.metadata["annotations"][FACTS["sharedGroupAnnotation"]].text
    found = in_namespace_of(workload.owner, context.named(POD_GROUP, name)) if name else []
    return found[0][0] if len(found) == 1 else None


def _unit(workloads: list[Workload], pod_group: KubeObject | None, names: list[str], context: Context) -> Unit:
    by_owner: dict[int, list[Workload]] = {}
    for workload in workloads:
        by_owner.setdefault(id(workload.owner), []).append(workload)
    groups = [group for own in by_owner.values() for group in owner_groups(own, _minimum(own[0].owner), context)]
    declared = _declared(workloads[0], pod_group) if workloads[0].scheduler_name.text in names else None
    if declared and all(item.replicas is not None for item in workloads):
        members = [Member(item, 0, item.replicas or 0) for item in workloads if item.replicas]
        if 1 < declared[0] <= sum(member.most for member in members):
            groups.insert(0, gang(members, *declared, pod_group or workloads[0].owner))
    return Unit(workloads, groups, pod_group, declared)


def _minimum(owner: KubeObject) -> Field | None:
    fields = (owner.root.at(path) for path in FACTS["minimumPaths"] if "." in owner.group)
    return next((field for field in fields if field.integer), None)


def _declared(workload: Workload, pod_group: KubeObject | None) -> tuple[int, Field] | None:
    if pod_group:
        field = pod_group.root.at("spec.minMember")
        return (field.integer, field) if field.integer else None
    if workload.owner.group_kind == "Pod":
        return None
    holder = "spec.jobTemplate.metadata" if workload.owner.group_kind == "batch/CronJob" else "metadata"
    field = workload.owner.root.at(holder)["annotations"][FACTS["minMemberAnnotation"]]
    text = field.text or ""
    return (int(text), field) if text.isascii() and text.isdigit() and len(text) < 10 else None


@checks.whole
def gangs_are_complete(context: Context) -> Iterator[Finding]:
    for unit in units(context).values():
        if not unit.declared or any(item.replicas is None or autoscaler_of(item, context) for item in unit.workloads):
            continue
        size, field = unit.declared
        if 0 < (pods := sum(item.replicas or 0 for item in unit.workloads)) < size:
            message = f"Volcano waits for a gang of {size}, but the files give it only {plural(pods, 'pod')}"
            yield warning("volcano-gang-incomplete", field, message, f"lower this to {pods}, or add replicas")
