"""How many devices and cores a container may have, and which scheduler gives them."""

from collections.abc import Iterator, Mapping

from gitops_accel.accelerators.neuron import CORE, DEVICE, FACTS, INSTANCE_LABEL
from gitops_accel.accelerators.neuron.instances import instance
from gitops_accel.accelerators.neuron.releases import extended_schedulers, neuron_releases
from gitops_accel.accelerators.neuron.settings import CHART
from gitops_accel.addons.kube_scheduler.configs import scheduler_names
from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.quantity import Quantity
from gitops_accel.core.check import Context
from gitops_accel.core.container_amounts import container_amounts
from gitops_accel.core.finding import Finding, error, finding, warning
from gitops_accel.core.hooks import Refusal
from gitops_accel.core.objects import DEFAULT_SCHEDULER, Workload
from gitops_accel.core.pinned_labels import pinned_labels
from gitops_accel.core.pod_demand import effective_amounts
from gitops_accel.core.wording import join, plural

_NOUNS = {DEVICE: "device", CORE: "core"}


def check_pod(workload: Workload, context: Context) -> Iterator[Finding]:
    # With a spec, unknown-scheduler says this.
    if not context.spec:
        yield from _check_scheduler_name(workload, context)
    if context.cluster:
        return
    for request in workload.requests():
        if request.resource == FACTS["retired"]:
            message = f"the current Neuron device plugin does not list {request.resource}"
            yield warning("neuron-retired-resource", request.amount.key_span(), message, f"request {DEVICE}")
    selected = pinned_labels(workload).get(INSTANCE_LABEL)
    name = (selected and selected.text) or ""
    known = instance(name)
    sizes = {resource: size for resource, size in ((DEVICE, known.devices), (CORE, known.cores)) if size}
    asked = effective_amounts(workload, context.kubernetes)
    for resource, size in sizes.items():
        if asked.get(resource, 0) > size and (amounts := container_amounts(workload.all_containers, resource)):
            message = f"{name} has {plural(size, f'Neuron {_NOUNS[resource]}')}, and the pod asks for {asked[resource]}"
            hint = f"request at most {size}, or select a larger instance type"
            yield error("request-exceeds-node", amounts[-1].field, message, hint)
            return
    for refusal in _refusals(name, sizes, workload, context):
        yield finding("error" if refusal.certain else "warning", refusal.rule, refusal.at, refusal.message, refusal.fix)


def refusals_on(pool: Pool, workload: Workload, context: Context) -> Iterator[Refusal]:
    return _refusals(pool.labels.get(INSTANCE_LABEL, ""), pool.allocatable, workload, context)


def _refusals(name: str, sizes: Mapping[str, Quantity], workload: Workload, context: Context) -> Iterator[Refusal]:
    scheduler = workload.scheduler_name.text or DEFAULT_SCHEDULER
    extended, counts = extended_schedulers(context), instance(name).counts
    is_scheduled = not workload.spec["nodeName"].text and not workload.open
    for resource, noun in _NOUNS.items():
        size = sizes.get(resource, 0)
        for count, at in container_amounts(workload.all_containers, resource):
            if not 1 < count < size:
                continue
            if resource == DEVICE and counts and count not in counts:
                legal = join(counts, "or")
                message = f"on {name} the Neuron scheduler gives a container {legal} devices, not {count}"
                near = (
                    max(item for item in counts if item < count),
                    min(item for item in (*counts, size) if item > count),
                )
                reason, fix = f"gives a container {legal} devices", f"request {join(near, 'or')}"
                yield Refusal(
                    "neuron-device-count", message, at, reason, fix, 1, is_scheduled and scheduler in extended
                )
            elif is_scheduled and scheduler == DEFAULT_SCHEDULER and scheduler not in extended:
                message = f"the pod takes {count} of a node's {size} Neuron {noun}s without the scheduler extension"
                how = (
                    f"set schedulerName: {min(extended)}" if extended else "enable the extension and name its scheduler"
                )
                reason = f"has {size} {noun}s per node, and the default scheduler does not pick connected ones"
                yield Refusal("neuron-needs-scheduler", message, at, reason, f"{how}, or request 1 or {size}", 1, False)


def _check_scheduler_name(workload: Workload, context: Context) -> Iterator[Finding]:
    field, releases = workload.scheduler_name, neuron_releases(context)
    if field.text not in (CHART["schedulerName"], *CHART["extenderNames"]):
        return
    extended = extended_schedulers(context)
    if field.text in extended | scheduler_names(context) or not releases or not all(item.complete for item in releases):
        return
    message = f"the Neuron release at {releases[0].at.span()} runs no scheduler called {field.text}"
    hint = f"use {join(sorted(extended), 'or')}" if extended else "set scheduler.enabled: true in its values"
    if not extended and field.text != CHART["schedulerName"]:
        hint += f", and use {CHART['schedulerName']}"
    yield warning("neuron-scheduler-name", field, message, hint)
