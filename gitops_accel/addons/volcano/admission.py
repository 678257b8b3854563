"""What Volcano's webhook refuses in a Job or a PodGroup, although the CRD allows it."""

import re
from collections.abc import Iterator

from gitops_accel.addons.volcano import FACTS
from gitops_accel.addons.volcano.gangs import POD_GROUP
from gitops_accel.addons.volcano.queue_tree import children_of, missing_queue, queue_named
from gitops_accel.addons.volcano.versions import refusal
from gitops_accel.cluster.quantity import parse_quantity
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.wording import closest, join, plural, suggestion

checks = Checks()
_RULE = "volcano-job-refused"
_LONGEST_NAME = 63


@checks.kind("batch.volcano.sh/Job")
def job(item: KubeObject, context: Context) -> Iterator[Finding]:
    spec = item.root["spec"]
    tasks = spec["tasks"].elements()
    if spec["tasks"].value in (None, []):
        yield error(_RULE, spec["tasks"], "this Job has no tasks", "list its pod templates under spec.tasks")
    yield from _repeats(spec.find("tasks[].name"), "task name")
    yield from _volumes(spec)
    for owner in (spec, *tasks):
        yield from _policies(owner)
    for task in tasks:
        yield from _partitions(task)
        yield from _whole_cpus(task)
    yield from _minimums(spec, tasks)
    yield from _name_lengths(item, tasks)
    yield from _dependencies(tasks)
    yield from _plugins(spec["plugins"], tasks)
    yield from _tiers(_RULE, [spec["networkTopology"], *spec.find("tasks[].partitionPolicy.networkTopology")])
    yield from _open_queue(_RULE, item, context)
    yield from _leaf_queue(item, context)


@checks.kind(POD_GROUP)
def pod_group(item: KubeObject, context: Context) -> Iterator[Finding]:
    rule, spec = "volcano-pod-group-refused", item.root["spec"]
    yield from _tiers(rule, [spec["networkTopology"], *spec.find("subGroupPolicy[].networkTopology")])
    yield from _open_queue(rule, item, context)


def _tiers(rule: str, topologies: list[Field]) -> Iterator[Finding]:
    for topology in topologies:
        if topology["highestTierAllowed"].present and topology["highestTierName"].text:
            message = "highestTierName is set beside highestTierAllowed"
            yield error(rule, topology["highestTierName"].key_span(), message, "keep one of them")


def _open_queue(rule: str, item: KubeObject, context: Context) -> Iterator[Finding]:
    name = item.root.at("spec.queue")
    yield from missing_queue(name, context)
    queue = queue_named(name.text or "default", item, context)
    # A status in a file may be stale, and is not applied.
    if queue and (state := queue.root.at("status.state").text) and state != "Open":
        yield warning(rule, name, f"{queue} is {state} in the files, and takes no work", "open it, or name another")


def _leaf_queue(item: KubeObject, context: Context) -> Iterator[Finding]:
    name, hint = item.root.at("spec.queue"), "name a queue that has no children"
    if name.text == "root":
        yield from refusal(_RULE, "leaf", name, "this Job goes to the root queue", hint, context)
    elif (queue := queue_named(name.text or "default", item, context)) and (children := children_of(queue, context)):
        message = f"this Job goes to {queue}, the parent of {join(child.name for child in children)}"
        yield from refusal(_RULE, "leaf", name, message, hint, context)


def _task_names(tasks: list[Field]) -> list[str]:
    return [task["name"].text or f"default{index}" for index, task in enumerate(tasks)]


def _replicas(task: Field) -> int | None:
    return task["replicas"].integer if task["replicas"].present else 0


def _minimums(spec: Field, tasks: list[Field]) -> Iterator[Finding]:
    counts = [_replicas(task) for task in tasks]
    total = sum(count or 0 for count in counts) if tasks and None not in counts else None
    for owner, count in ((spec, total), *zip(tasks, counts, strict=True)):
        least = owner["minAvailable"]
        if count is not None and (least.integer or 0) > count >= 0:
            message = f"minAvailable is {least.value}, but the {'Job' if owner is spec else 'task'} has "
            yield error(_RULE, least, message + plural(count, "replica"), "lower it, or add replicas")


def _name_lengths(item: KubeObject, tasks: list[Field]) -> Iterator[Finding]:
    """The webhook puts the task's position in a pod's name, where the controller puts the replica's number."""
    name = item.root["metadata"]["name"]
    if not name.text or "$" in name.text or not tasks:
        return
    pairs = list(zip(_task_names(tasks), tasks, strict=True))
    checked = [f"{name.text}-{role}-{index}" for index, (role, _) in enumerate(pairs)]
    made = [f"{name.text}-{role}-{max((_replicas(task) or 1) - 1, 0)}" for role, task in pairs]
    for report, names in ((error, checked), (warning, made)):
        if len(longest := max(names, key=len)) > _LONGEST_NAME:
            message = f"the pod name {longest} has {len(longest)} characters, over {_LONGEST_NAME}"
            yield report(_RULE, name, message, "shorten the name of the Job or of the task")
            return


def _dependencies(tasks: list[Field]) -> Iterator[Finding]:
    names = _task_names(tasks)
    needs = {name: task.find("dependsOn.name[]") for name, task in zip(names, tasks, strict=True)}
    for fields in needs.values():
        yield from _repeats(fields, "dependency")
        for field in fields:
            if field.text and field.text not in needs:
                yield error(_RULE, field, f"this Job has no task {field.text}", suggestion(field.text, names))
    if any(needs.values()):
        from graphlib import CycleError, TopologicalSorter

        try:
            TopologicalSorter({name: [item.spelling for item in fields] for name, fields in needs.items()}).prepare()
        except CycleError as problem:
            cycle = problem.args[1][::-1]
            at = next(field for field in needs[cycle[0]] if field.spelling == cycle[1])
            yield error(_RULE, at, f"the tasks wait for each other: {' -> '.join(cycle)}", "remove one dependency")


def _plugins(plugins: Field, tasks: list[Field]) -> Iterator[Finding]:
    for name, plugin in plugins.entries():
        if name not in FACTS["jobPlugins"]:
            # A vendor's build may add plugins, but not misspelt ones.
            report = error if closest(str(name), FACTS["jobPlugins"]) else warning
            hint = suggestion(str(name), FACTS["jobPlugins"])
            yield report(_RULE, plugin.key_span(), f"Volcano has no job plugin {name}", hint)
    if "mpi" in plugins and tasks:
        master = ["master", *re.findall(r"(?:^|\n)--?master[=\n](.*)", "\n".join(plugins["mpi"].texts))][-1]
        if master not in (names := _task_names(tasks)):
            hint = f"give the plugin --master= with {join(names, 'or')}"
            yield error(_RULE, plugins["mpi"].key_span(), f"the mpi plugin needs a task called {master}", hint)


def _whole_cpus(task: Field) -> Iterator[Finding]:
    if (policy := task["topologyPolicy"].text) in (None, "", "none"):
        return
    for container in task.find("template.spec.containers[]") + task.find("template.spec.initContainers[]"):
        resources = container["resources"]
        cpu = resources["requests" if resources["requests"].mapping else "limits"]["cpu"]
        amount = parse_quantity(cpu.value) if cpu.present else 0
        if amount is not None and (amount == 0 or amount % 1):
            message = f"topologyPolicy {policy} needs a whole number of CPUs in each container"
            yield error(_RULE, cpu, message, "request 1 or more whole CPUs, or remove topologyPolicy")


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
        elif policy.mapping and (action := policy["action"]).value not in FACTS["policyActions"]:
            # The webhook looks at the action of an event only.
            message = f"a policy cannot take the action {action.value}" if action.value else "this policy has no action"
            hint = suggestion(action.text or "", FACTS["policyActions"])
            yield (error if own else warning)(_RULE, action, message, hint)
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
    elif (
        size
        and (fewest := policy["minPartitions"].integer)
        and task["minAvailable"].integer not in (None, fewest * size)
    ):
        message = f"minPartitions {fewest} of size {size} needs a minAvailable of {fewest * size}"
        yield error(_RULE, task["minAvailable"], message, "remove minAvailable, which then follows the partitions")
