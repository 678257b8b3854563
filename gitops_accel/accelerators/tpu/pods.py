"""What GKE demands of a TPU pod: both selectors, a whole node, and one pod for each node of the slice."""

from collections.abc import Iterator

from gitops_accel.accelerators.tpu import FACTS, LABELS, RESOURCE
from gitops_accel.accelerators.tpu.labels import Selected, check_labels, matching_pools, value_of
from gitops_accel.accelerators.tpu.slices import chips_in, node_sizes
from gitops_accel.core.check import Context
from gitops_accel.core.container_amounts import container_amounts
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.objects import Workload
from gitops_accel.core.pinned_labels import pinned_labels, required_expressions
from gitops_accel.core.pod_demand import effective_amounts
from gitops_accel.core.wording import edit_distance, join, plural

_COUNT = "tpu-pod-count"


def check_pod(workload: Workload, context: Context) -> Iterator[Finding]:
    selected = pinned_labels(workload)
    found = list(check_labels(selected, context))
    # With a cluster model, placement settles what the table can only doubt.
    yield from (item for item in found if item.severity == "error" or not context.cluster)
    amounts = container_amounts(workload.all_containers, RESOURCE)
    if found or not amounts or workload.open:
        return
    at, chips = amounts[-1].field, _chips(workload, context)
    yield from _check_selectors(workload, selected, at)
    model = value_of(selected, "model")
    topology = workload.metadata["annotations"][FACTS["sliceAnnotation"]].text or value_of(selected, "topology")
    if pools := matching_pools(selected, context):
        sizes = [int(pool.allocatable[RESOURCE]) for pool in pools]
    elif (sizes := node_sizes(model, topology)) and chips not in sizes:
        rule = "tpu-partial-node" if chips < max(sizes) else "request-exceeds-node"
        message = f"a node of {model} {topology} has {join(sizes, 'or')} chips and a pod takes them all, not {chips}"
        more = " in each of several pods" if chips > max(sizes) and chips_in(topology) > max(sizes) else ""
        yield error(rule, at, message, f"request {join(sizes, 'or')}{more}")
    if chips in sizes and (hosts := chips_in(topology) // chips):
        yield from _check_count(workload, context, topology, hosts, at)


def _chips(workload: Workload, context: Context) -> int:
    return int(effective_amounts(workload, context.kubernetes).get(RESOURCE, 0))


def _check_selectors(workload: Workload, selected: Selected, at: Field) -> Iterator[Finding]:
    keys = {*selected, *(expression["key"].text or "" for expression in required_expressions(workload))}
    # A compute class, a Kueue flavour and dynamic slicing each add selectors at admission.
    if (
        LABELS["computeClass"] in keys
        or any(LABELS["queue"] in part["labels"] for part in (workload.owner.root["metadata"], workload.metadata))
        or FACTS["sliceAnnotation"] in workload.metadata["annotations"]
        or workload.spec["nodeName"].text
    ):
        return
    wanted = (LABELS["model"], LABELS["topology"])
    # A misspelt key has its own finding.
    keys = {FACTS["mistakenLabels"].get(key, key).lower() for key in keys}
    if missing := [label for label in wanted if all(edit_distance(key, label, 1) > 1 for key in keys)]:
        message = f"the pod requests {RESOURCE} but does not select {join(missing, 'or')}, so GKE rejects it"
        hint = f"add {'both' if len(missing) > 1 else 'it'} to nodeSelector, or select a compute class"
        yield warning("tpu-selector-missing", at.key_span(), message, hint)


def _check_count(workload: Workload, context: Context, topology: str, hosts: int, at: Field) -> Iterator[Finding]:
    owner, chips = workload.owner, chips_in(topology) // hosts
    fact = f"a {topology} slice with {chips} chips per node needs {plural(hosts, 'pod')}"
    if owner.group == "ray.io" and workload.spec.parent and workload.spec.parent.parent:
        group = workload.spec.parent.parent
        written = group["numOfHosts"]
        count = written.integer if written.present else 1
        if group.key != "headGroupSpec" and count not in (None, hosts):
            message = f"{fact}, but numOfHosts is {count}"
            yield warning(_COUNT, written if written.present else at, message, f"set numOfHosts to {hosts}")
        return
    # Bare pods may make up a slice between them.
    if hosts == 1 or owner.kind == "Pod":
        return
    peers = [
        item
        for item in context.workloads
        if item.owner is owner and _chips(item, context) and _slice(item) == _slice(workload)
    ]
    by_group = owner.kind == "LeaderWorkerSet"
    counts = [item.gang if by_group else item.replicas for item in peers]
    if not peers or peers[-1] is not workload or None in counts:
        return
    total = sum(count or 0 for count in counts)
    if total % hosts:
        message = f"{fact}, but {owner} runs {total}{' in a group' if by_group else ''}"
        place = owner.root.at("spec.leaderWorkerTemplate.size") if by_group else workload.replicas_field
        yield warning(_COUNT, place if place and place.present else at, message, f"run {hosts} pods for each slice")


def _slice(workload: Workload) -> tuple[str | None, ...]:
    selected = pinned_labels(workload)
    shape = workload.metadata["annotations"][FACTS["sliceAnnotation"]].text
    return value_of(selected, "model"), shape or value_of(selected, "topology")
