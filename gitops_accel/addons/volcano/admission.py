"""What Volcano's webhook refuses in a Job, although the CRD allows it."""

from collections.abc import Iterator

from gitops_accel.addons.volcano import FACTS
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.wording import suggestion

checks = Checks()
_RULE = "volcano-job-refused"


@checks.kind("batch.volcano.sh/Job")
def job(item: KubeObject, context: Context) -> Iterator[Finding]:
    spec = item.root["spec"]
    tasks = spec["tasks"].elements()
    yield from _repeats(spec.find("tasks[].name"), "task name")
    yield from _volumes(spec)
    for owner in (spec, *tasks):
        yield from _policies(owner)
    for task in tasks:
        yield from _partitions(task)
    if spec["queue"].text == "root":
        yield error(_RULE, spec["queue"], "the root queue takes no jobs", "name a queue that has no children")
    for name, plugin in spec["plugins"].entries():
        if name not in FACTS["jobPlugins"]:
            hint = suggestion(str(name), FACTS["jobPlugins"])
            yield warning(_RULE, plugin.key_span(), f"Volcano has no job plugin {name}", hint)


def _repeats(fields: list[Field], what: str) -> Iterator[Finding]:
    first: dict[str, Field] = {}
    for field in fields:
        if field.value and first.setdefault(str(field.value), field) is not field:
            yield error(_RULE, field, f"the {what} {field.value} is repeated", f"use each {what} once")


def _volumes(spec: Field) -> Iterator[Finding]:
    yield from _repeats(spec.find("volumes[].mountPath"), "mount path")
    for volume in spec["volumes"].elements():
        if volume.mapping and volume["volumeClaim"].present == bool(volume["volumeClaimName"].value):
            yield error(_RULE, volume, "a volume has both or neither of volumeClaim and volumeClaimName", "set one")


def _policies(owner: Field) -> Iterator[Finding]:
    events: dict[str, Field] = {}
    yield from _repeats(owner.find("policies[].exitCode"), "exit code")
    for policy in owner["policies"].elements():
        own = {event.text: event for event in (policy["event"], *policy["events"].elements()) if event.text}
        if policy.mapping and bool(own) == policy["exitCode"].present:
            yield error(_RULE, policy, "a policy has both or neither of an event and an exitCode", "set one")
        elif policy["exitCode"].integer == 0:
            yield error(_RULE, policy["exitCode"], "0 is not a failing exit code", "use the event TaskCompleted")
        for name, event in own.items():
            if name in FACTS["internalEvents"]:
                yield error(_RULE, event, f"the event {name} is for Volcano's own use", "choose another event")
            elif events.setdefault(name, event) is not event:
                yield error(_RULE, event, f"the event {name} is repeated", "give each event one policy")
    if "*" in events and len(events) > 1:
        yield error(_RULE, events["*"], "the event * stands beside other events", "keep * or the others")


def _partitions(task: Field) -> Iterator[Finding]:
    policy, replicas = task["partitionPolicy"], task["replicas"].integer
    count, size = policy["totalPartitions"].integer, policy["partitionSize"].integer
    if count and size and replicas is not None and replicas != count * size:
        message = f"{count} partitions of {size} need {count * size} replicas, not {replicas}"
        yield error(_RULE, task["replicas"], message, "change replicas or the partitions")
