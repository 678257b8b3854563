"""All of Volcano's checks, and the one for pods that rely on it but are left to another scheduler."""

from collections.abc import Iterator

from gitops_accel.addons.volcano import FACTS, admission, config, gangs, placing, queue_tree, queues
from gitops_accel.addons.volcano.scheduler import scheduler_name, scheduler_names
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import DEFAULT_SCHEDULER, Workload

checks = Checks(admission.checks, config.checks, gangs.checks, placing.checks, queue_tree.checks, queues.checks)

_RESOURCES = frozenset(resource["name"] for resource in FACTS["resources"])
_ANNOTATIONS = (FACTS["queueAnnotation"], *FACTS["groupAnnotations"])


@checks.schedulers
def asked_for_by_the_spec(context: Context) -> Iterator[str]:
    """`install: false` says that Volcano runs already."""
    if context.spec is None:
        return
    settings = context.spec.addon("volcano")
    if settings["install"].present and settings.at("values.custom.scheduler_enable").value is not False:
        yield scheduler_name(context.spec)


@checks.workload
def scheduled_by_volcano(workload: Workload, context: Context) -> Iterator[Finding]:
    cause = _reliance(workload, context)
    if cause is None:
        return
    names = scheduler_names(context)
    named = workload.scheduler_name.text
    scheduler = named or DEFAULT_SCHEDULER
    # An operator may name the scheduler itself, and an unknown name may be a renamed Volcano.
    left_to_operator = not named and "." in workload.owner.group
    is_other = scheduler == DEFAULT_SCHEDULER or scheduler in context.schedulers
    if scheduler in names or left_to_operator or not is_other:
        return
    subject = "a Job's gang and queue" if cause.key == "schedulerName" else cause.key
    yield warning(
        "volcano-scheduler-name",
        cause.key_span(),
        f"only Volcano acts on {subject}, but this pod goes to {scheduler}",
        f"set schedulerName: {names[0]} in the pod's spec",
    )


def _reliance(workload: Workload, context: Context) -> Field | None:
    """The first resource, field or annotation that means nothing without Volcano."""
    for request in workload.requests():
        if request.resource in _RESOURCES and request.amount.value not in (0, "0"):
            return request.amount
    if workload.owner.group_kind == "batch.volcano.sh/Job":
        own = workload.spec["schedulerName"]
        if own.text and own.text != workload.owner.root.at("spec.schedulerName").text:
            return own
    of_pod = workload.metadata["annotations"]
    for annotations in (of_pod, workload.owner.root["metadata"]["annotations"]):
        if annotations.present and (key := next((key for key in _ANNOTATIONS if key in annotations), None)):
            return annotations[key]
    group: Field = of_pod[FACTS["sharedGroupAnnotation"]]
    if group.text and context.named(gangs.POD_GROUP, group.text, workload.owner.namespace):
        return group
    return None
