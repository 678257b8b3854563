"""What a workload must name: labels, a queue and a priority class."""

from collections.abc import Iterator

from gitops_accel.addons import kueue, volcano
from gitops_accel.addons.kueue.routes import job_metadata, route_of
from gitops_accel.addons.volcano.gangs import Unit, units
from gitops_accel.addons.volcano.queues import queue_name
from gitops_accel.addons.volcano.scheduler import scheduler_names
from gitops_accel.core.field import Field, Span
from gitops_accel.core.wording import closest, join, suggestion
from gitops_accel.rules.policy.model import Breach, Gap, Subject, is_glob, matches

# Kinds that only describe pods, for another object to run.
_BLUEPRINTS = ("Template", "Runtime")


def _holders(subject: Subject) -> tuple[Field, ...]:
    owner = subject.workload.owner
    return subject.workload.metadata, job_metadata(owner), owner.root["metadata"]


def _head(subject: Subject) -> Span:
    """Where to report what an object lacks."""
    metadata = subject.workload.owner.root["metadata"]
    return metadata["name"].span()


def _choose(value: str, allowed: Field) -> str:
    if not allowed.texts:
        return "remove it"
    return suggestion(value, [text for text in allowed.texts if not is_glob(text)], f"use {join(allowed.texts, 'or')}")


def check_labels(settings: Field, subject: Subject) -> Iterator[Breach]:
    required, owner = settings["requiredLabels"], subject.workload.owner
    wanted = [*((item.text or "", item) for item in required.elements()), *required.entries()]
    maps = [holder["labels"] for holder in _holders(subject)]
    missing = []
    for key, setting in wanted:
        written = [labels[key] for labels in maps if labels[key].value not in (None, "")]
        if not written:
            missing.append(key)
        for label in written if setting.texts else ():
            if label.text and not matches(label.text, setting.texts):
                message = f"the label {key} cannot be {label.text}"
                yield Breach("policy-label", label, message, _choose(label.text, setting), setting)
    if missing:
        hint = f"add {'it' if len(missing) == 1 else 'them'} to the labels of the object or of its pods"
        present = {key for labels in maps for key in labels.mapping} - {key for key, _ in wanted}
        if near := closest(missing[0], present):
            hint = f"is {near} meant to be {missing[0]}?"
        message = f"{owner} lacks the {'label' if len(missing) == 1 else 'labels'} {join(missing)}"
        yield Breach("policy-label", _head(subject), message, hint, required)


def _unit(subject: Subject) -> Unit:
    """With the PodGroup that the template joins, if that is at hand."""
    workload = subject.workload
    if not workload.metadata["annotations"][volcano.FACTS["sharedGroupAnnotation"]].present:
        return Unit([workload], [], None, None)
    joined = (unit for unit in units(subject.context).values() if any(item is workload for item in unit.workloads))
    return next(joined)._replace(workloads=[workload])


def _has_unseen_group(subject: Subject) -> bool:
    workload = subject.workload
    return (
        workload.metadata["annotations"][volcano.FACTS["sharedGroupAnnotation"]].present
        and workload.scheduler_name.text in scheduler_names(subject.context)
        and _unit(subject).pod_group is None
    )


def _queues(subject: Subject) -> Iterator[tuple[str, Field | Span]]:
    """Kueue's LocalQueue and Volcano's Queue, where they take effect."""
    workload = subject.workload
    if route := route_of(workload, subject.context):
        yield (route.at.text or "", route.at) if route.at.key == kueue.QUEUE_LABEL else ("default", _head(subject))
    unit = _unit(subject)
    if name := queue_name(unit, scheduler_names(subject.context)):
        root = (unit.pod_group or workload.owner).root
        places = (
            *(root.at(path) for path in volcano.FACTS["queuePaths"]),
            *(holder["annotations"][volcano.FACTS["queueAnnotation"]] for holder in _holders(subject)),
        )
        yield name, next((place for place in places if place.text == name), _head(subject))


def check_queue(settings: Field, subject: Subject) -> Iterator[Breach | Gap]:
    required, allowed, owner = settings["requireQueue"], settings["allowedQueues"], subject.workload.owner
    if not (required.value or allowed.present):
        return
    queues = list(_queues(subject))
    for name, at in queues:
        if allowed.present and not matches(name, allowed.texts):
            message = f"{owner} goes to queue {name}, which is not allowed"
            yield Breach("policy-queue", at, message, _choose(name, allowed), allowed)
    if _has_unseen_group(subject):
        if allowed.present:
            yield Gap(allowed, "a pod's PodGroup is not among the inputs")
    elif required.value and not queues and not owner.kind.endswith(_BLUEPRINTS):
        hint = f"give it the label {kueue.QUEUE_LABEL}, or have Volcano schedule it"
        yield Breach("policy-queue", _head(subject), f"{owner} goes through no queue", hint, required)


def check_priority(settings: Field, subject: Subject) -> Iterator[Breach]:
    required, allowed = settings["requirePriorityClass"], settings["allowedPriorityClasses"]
    if not (required.value or allowed.present):
        return
    workload, owner = subject.workload, subject.workload.owner
    roots = [item.root for item in (owner, _unit(subject).pod_group) if item and "." in item.group]
    places = (
        workload.spec["priorityClassName"],
        *(holder["labels"][key] for holder in _holders(subject) for key in subject.facts["priorityLabels"]),
        *(root.at(path) for root in roots for path in subject.facts["priorityPaths"]),
    )
    named = [(place.text, place) for place in places if place.text]
    for name, at in named:
        if allowed.present and not matches(name, allowed.texts):
            message = f"{owner} has the priority class {name}, which is not allowed"
            yield Breach("policy-priority-class", at, message, _choose(name, allowed), allowed)
    if required.value and not named and not owner.kind.endswith(_BLUEPRINTS):
        choices = f" to {join(allowed.texts, 'or')}" if allowed.texts else ""
        yield Breach(
            "policy-priority-class",
            _head(subject),
            f"{owner} names no priority class",
            f"set its pods' priorityClassName{choices}",
            required,
            "its controller may add one" if workload.open or _has_unseen_group(subject) else "",
        )
