"""What Volcano's webhook refuses in a Queue, and in a reference to one."""

import os
from collections.abc import Iterator

from gitops_accel.addons.volcano import FACTS
from gitops_accel.addons.volcano.queues import AMOUNT_MAPS, QUEUE
from gitops_accel.addons.volcano.versions import refusal
from gitops_accel.cluster.names import is_extended_resource
from gitops_accel.cluster.quantity import format_quantity
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, note, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.pod_demand import amounts_in
from gitops_accel.core.wording import closest, join

checks = Checks()
_RULE = "volcano-queue-refused"


def queue_named(name: str | None, near: KubeObject, context: Context) -> KubeObject | None:
    """None where there is no such Queue, or no telling which of several is meant."""
    found = context.named(QUEUE, name)
    for is_near in (
        lambda item: os.path.dirname(item.path) == os.path.dirname(near.path),
        lambda item: item.path == near.path,
    ):
        found = list(filter(is_near, found)) if len(found) > 1 else found
    return found[0] if len(found) == 1 else None


def children_of(queue: KubeObject, context: Context) -> list[KubeObject]:
    return [
        item
        for item in context.of_kind(QUEUE)
        if item is not queue
        and item.root.at("spec.parent").text == queue.name
        and queue_named(queue.name, item, context) is queue
        and queue_named(item.name, queue, context) is item
    ]


def missing_queue(reference: Field, context: Context) -> Iterator[Finding]:
    """Only where the files manage queues at all."""
    name = reference.text
    if not name or name in FACTS["ownQueues"] or "$" in name or not context.of_kind(QUEUE):
        return
    if any(item.kind == "Queue" and item.name == name for item in context.everywhere):
        return
    message = f"no Queue in the files is called {name}"
    if meant := closest(name, [*FACTS["ownQueues"], *(item.name for item in context.of_kind(QUEUE))]):
        yield warning("volcano-queue-missing", reference, message, f"did you mean {meant}?")
    else:
        yield note("volcano-queue-missing", reference, message, "add the Queue, unless the cluster has it")


@checks.kind(QUEUE)
def queue(item: KubeObject, context: Context) -> Iterator[Finding]:
    if found := list(_quantities(item.root["spec"], context)) or list(_order(item.root["spec"], context)):
        yield from found
    elif item.name != "root":
        yield from _ancestry(item, context)
        yield from _shares(item, context)


def _quantities(spec: Field, context: Context) -> Iterator[Finding]:
    for path in AMOUNT_MAPS:
        for name, amount in amounts_in(spec.at(path)).items():
            field = spec.at(path)[name]
            if amount < 0 or (amount % 1 and is_extended_resource(str(name))):
                message = f"{name} is {field.spelling}, " + ("below zero" if amount < 0 else "not a whole number")
                yield from refusal(_RULE, "quantity", field, message, "write a whole number, 0 or more", context)


def _order(spec: Field, context: Context) -> Iterator[Finding]:
    guarantee, deserved, capability = spec.at("guarantee.resource"), spec["deserved"], spec["capability"]
    blamed: set[str] = set()
    for low, low_name, high in (
        (deserved, "deserved", capability),
        (guarantee, "guarantee", deserved),
        (guarantee, "guarantee", capability),
    ):
        bounds = amounts_in(high)
        for name, amount in amounts_in(low).items():
            if name in bounds and amount > bounds[name] and name not in blamed:
                blamed.add(name)
                message = f"{low_name} {name} is {low[name].spelling}, over the {high.key} of {high[name].spelling}"
                yield from refusal(_RULE, "order", low[name], message, f"lower it, or raise {high.key}", context)
    if lacking := [name for name in amounts_in(guarantee) if name not in deserved and name not in blamed]:
        message, hint = f"the guarantee of {join(lacking)} has no deserved", "set deserved to at least the guarantee"
        yield from refusal(_RULE, "deserved", guarantee[lacking[0]], message, hint, context)


def _ancestry(item: KubeObject, context: Context) -> Iterator[Finding]:
    parent, line = item.root.at("spec.parent"), [item]
    yield from missing_queue(parent, context)
    while (name := line[-1].root.at("spec.parent").text) and name != "root":
        names = [member.name for member in line]
        if name in names:
            if name == item.name == min(names):
                message = f"{item} is its own ancestor: {' -> '.join([*names, name])}"
                yield error(_RULE, parent, message, "name another parent, or none")
            return
        if not (above := queue_named(name, line[-1], context)):
            break
        line.append(above)
    if len(line) == FACTS["queueDepth"] + 1:
        message = f"{item} is {len(line)} levels deep, and by default Volcano allows {FACTS['queueDepth']}"
        yield warning(_RULE, parent, message, "flatten the tree, or raise the webhook's --max-queue-depth")
    capability = item.root.at("spec.capability")
    for resource, amount in amounts_in(capability).items():
        for above in line[1:]:
            bounds = above.root.at("spec.capability")
            if (bound := amounts_in(bounds).get(resource, 0)) > 0:
                if amount > bound:
                    message = f"this capability is over the {bounds[resource].spelling} {resource} of {above} above it"
                    hint = f"lower it, or raise the capability at {bounds[resource].span()}"
                    yield from refusal(_RULE, "tree", capability[resource], message, hint, context)
                break


def _shares(parent: KubeObject, context: Context) -> Iterator[Finding]:
    children = children_of(parent, context)
    for path in ("guarantee.resource", "deserved"):
        own = parent.root["spec"].at(path)
        shares = [amounts_in(child.root["spec"].at(path)) for child in children]
        for resource in dict.fromkeys(name for share in shares for name in share):
            total, has = sum(share.get(resource, 0) for share in shares), amounts_in(own).get(resource, 0)
            if total > has:
                needed, held = format_quantity(total, resource), format_quantity(has, resource)
                message = f"the children of {parent} sum to {needed} {resource} in {path}, over its own {held}"
                hint = f"raise it to {needed}, or lower {join(child.name for child in children)}"
                yield from refusal(_RULE, "tree", own[resource], message, hint, context)
