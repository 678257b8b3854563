"""Sets of pods that are meant to run at one time."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from gitops_accel.cluster.quantity import Quantity
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Severity
from gitops_accel.core.objects import KubeObject, Workload

# Kinds whose replicas all run until they are deleted.
STANDING = frozenset({"Deployment", "StatefulSet", "ReplicaSet", "ReplicationController", "Rollout", "LeaderWorkerSet"})
_BATCH = ("batch/Job", "batch/CronJob")
_ORDERINGS = ("spec.tasks[].dependsOn", "spec.jobTemplate.spec.tasks[].dependsOn", "spec.replicatedJobs[].dependsOn")


class Member(NamedTuple):
    workload: Workload
    least: int
    most: int


class Group(NamedTuple):
    """`size` pods, of which each template supplies from its `least` to its `most`."""

    members: tuple[Member, ...]
    size: int
    at: Field
    # Such as "the 4 pods that Job train must start together".
    phrase: str
    # How bad it is if they can never all run.
    severity: Severity
    is_gang: bool = False

    def need(self, amounts: Mapping[int, Quantity]) -> Quantity:
        """The least that any choice of its pods takes, given what one takes by the id of its template."""
        priced = [(amounts.get(id(member.workload), 0), member) for member in self.members]
        free = max(self.size - sum(member.least for member in self.members), 0)
        needed: Quantity = 0
        for amount, member in sorted(priced, key=lambda pair: pair[0]):
            extra = min(free, member.most - member.least)
            free -= extra
            needed += amount * (member.least + extra)
        return needed

    @property
    def lowering(self) -> str:
        return f"lower {self.at.key}" if self.at.integer is not None else "run fewer pods"


def weaker(severity: Severity, is_certain: bool) -> Severity:
    return "warning" if severity == "error" and not is_certain else severity


def in_namespace_of(owner: KubeObject, candidates: Sequence[KubeObject]) -> list[tuple[KubeObject, bool]]:
    """The candidates that may share the owner's namespace, each with whether that is certain.

    Where a namespace is unstated, only the same folder ties two objects. Namesakes are variants, as in overlays.
    """
    folder = os.path.dirname(owner.path)
    found = [
        item
        for item in candidates
        if (item.namespace == owner.namespace if item.namespace and owner.namespace else _folder(item) == folder)
    ]
    found = [
        item
        for item in found
        if _folder(item) == folder or not any(other.name == item.name and _folder(other) == folder for other in found)
    ]
    names = [item.name for item in found]
    return [(item, bool(item.namespace and owner.namespace) and names.count(item.name) == 1) for item in found]


def _folder(item: KubeObject) -> str:
    return os.path.dirname(item.path)


@lru_cache(maxsize=1)
def _autoscalers(context: Context) -> dict[tuple[str | None, str | None], list[KubeObject]]:
    by_target: dict[tuple[str | None, str | None], list[KubeObject]] = {}
    for item in context.of_kind("autoscaling/HorizontalPodAutoscaler"):
        target = item.root.at("spec.scaleTargetRef")
        by_target.setdefault((target["kind"].text, target["name"].text), []).append(item)
    return by_target


def autoscaler_of(workload: Workload, context: Context) -> tuple[Field, bool] | None:
    """The spec of its HorizontalPodAutoscaler, and whether it is certainly that. Zero replicas turn one off."""
    candidates = _autoscalers(context).get((workload.owner.kind, workload.owner.name))
    if not candidates or not workload.replicas or workload.role:
        return None
    return next(((item.root["spec"], sure) for item, sure in in_namespace_of(workload.owner, candidates)), None)


def count_field(workloads: Sequence[Workload]) -> Field:
    written = (item.replicas_field for item in sorted(workloads, key=lambda item: -(item.replicas or 0)))
    return next((field for field in written if field), workloads[0].owner.root["kind"])


def gang(members: Sequence[Member], size: int, at: Field, owner: KubeObject) -> Group:
    return Group(tuple(members), size, at, f"the {size} pods that {owner} must run together", "error", True)


def owner_groups(workloads: Sequence[Workload], minimum: Field | None, context: Context) -> Iterator[Group]:
    """Of one object's templates, most binding first. `minimum` is its count over all of them, if it has one."""
    owner = workloads[0].owner
    counted = [item for item in workloads if item.replicas]
    if not counted:
        return
    if len(counted) > 1 and any(owner.root.find(path) for path in _ORDERINGS):
        for item in counted:
            yield from owner_groups([item], None, context)
        return
    if scaling := autoscaler_of(counted[0], context):
        yield from _scaled(counted[0], *scaling)
        return
    members = [Member(item, item.gang or 0, item.replicas or 0) for item in counted]
    everyone = sum(member.most for member in members)
    size = min(max(sum(member.least for member in members), (minimum and minimum.integer) or 0), everyone)
    has_minimum = minimum is not None and minimum.integer == size
    if size > 1 and (has_minimum or all(item.gang for item in counted) or any(item.least > 1 for item in members)):
        yield gang(members, size, minimum if minimum and has_minimum else count_field(counted), owner)
        if size == everyone:
            return
    if everyone > 1:
        whole = tuple(member._replace(least=member.most) for member in members)
        phrase = f"the {everyone} pods of {owner}"
        yield Group(whole, everyone, count_field(counted), phrase, _severity(owner, minimum is not None))


def _severity(owner: KubeObject, is_elastic: bool) -> Severity:
    if owner.kind in STANDING:
        return "error"
    if owner.group_kind in _BATCH:
        # The pods of an indexed Job most often wait for each other. Others take turns, and the Job ends.
        modes = (owner.root.at(path).text for path in ("spec.completionMode", "spec.jobTemplate.spec.completionMode"))
        return "warning" if "Indexed" in modes else "note"
    return "note" if is_elastic else "warning"


def _scaled(workload: Workload, scaler: Field, is_certain: bool) -> Iterator[Group]:
    bounds: tuple[tuple[str, str, Severity], ...] = (
        ("minReplicas", "keeps", weaker("error", is_certain)),
        ("maxReplicas", "may start", "warning"),
    )
    for key, verb, severity in bounds:
        if (count := scaler[key].integer or 0) > 1:
            phrase = f"the {count} pods of {workload.owner} that its autoscaler {verb}"
            yield Group((Member(workload, count, count),), count, scaler[key], phrase, severity)
