"""Pods that rely on Volcano but are left to another scheduler."""

from collections.abc import Iterator

from gitops_accel.addons.volcano import FACTS
from gitops_accel.addons.volcano.scheduler import name_in_values, scheduler_name
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import Workload

checks = Checks()

_DEFAULT_SCHEDULER = "default-scheduler"
_RESOURCES = frozenset(resource["name"] for resource in FACTS["resources"])
_ANNOTATIONS = (FACTS["queueAnnotation"], *FACTS["groupAnnotations"])


@checks.workload
def scheduled_by_volcano(workload: Workload, context: Context) -> Iterator[Finding]:
    cause = _reliance(workload, context)
    if cause is None:
        return
    names = [name_in_values(release.values) for release in context.releases if release.chart == "volcano"]
    names.append(scheduler_name(context.spec) if context.spec else FACTS["schedulerName"])
    named = workload.scheduler_name.text
    scheduler = named or _DEFAULT_SCHEDULER
    # An operator may name the scheduler itself, and an unknown name may be a renamed Volcano.
    left_to_operator = not named and "." in workload.owner.group
    is_other = scheduler == _DEFAULT_SCHEDULER or scheduler in context.schedulers
    if scheduler in names or left_to_operator or not is_other:
        return
    yield warning(
        "volcano-scheduler-name",
        cause.key_span(),
        f"only Volcano acts on {cause.key}, but this pod goes to {scheduler}",
        f"set schedulerName: {names[0]} in the pod's spec",
    )


def _reliance(workload: Workload, context: Context) -> Field | None:
    """The first resource or annotation that means nothing without Volcano."""
    for request in workload.requests():
        if request.resource in _RESOURCES and request.amount.value not in (0, "0"):
            return request.amount
    of_pod = workload.metadata["annotations"]
    for annotations in (of_pod, workload.owner.root["metadata"]["annotations"]):
        if annotations.present and (key := next((key for key in _ANNOTATIONS if key in annotations), None)):
            return annotations[key]
    group: Field = of_pod[FACTS["sharedGroupAnnotation"]]
    if group.text and context.named("scheduling.volcano.sh/PodGroup", group.text, workload.owner.namespace):
        return group
    return None
