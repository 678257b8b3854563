"""How many NPUs one pod may have: what MindCluster's Volcano and its device plugin allow."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.accelerators.ascend import DOMAIN, FACTS, STATIC_VNPU
from gitops_accel.accelerators.ascend.scheduler import goes_to_volcano, has_npu_plugin
from gitops_accel.accelerators.ascend.servers import legal_counts
from gitops_accel.accelerators.ascend.settings import HUAWEI_CLOUD, MINDCLUSTER
from gitops_accel.addons.volcano.scheduler import scheduler_names
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.container_amounts import container_amounts
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.hooks import Refusal
from gitops_accel.core.objects import DEFAULT_SCHEDULER, Workload
from gitops_accel.core.wording import join
from gitops_accel.source.data import load_data

checks = Checks()

_COUNT = "ascend-npu-count"
_CORES = FACTS["coresResource"]
_VOLCANO = FACTS["volcano"]
_POLICIES = _VOLCANO["policies"]
_ANNOTATION = _VOLCANO["annotation"]
# Where one of these is written, the policy may come from another task or from a PodGroup.
_ELSEWHERE = (_ANNOTATION, _VOLCANO["selector"], "group-name")


class _Choice(NamedTuple):
    """The policy that applies to a job, and what chose it."""

    policy: str
    # Empty for the default.
    cause: str = ""


@checks.workload
def static_vnpus(workload: Workload, context: Context) -> Iterator[Finding]:
    for resource in dict.fromkeys(request.resource for request in workload.requests()):
        for refusal in _several_vnpus(workload, resource):
            yield error(refusal.rule, refusal.at, refusal.message, refusal.fix)


@checks.fit
def npus_per_pod(workload: Workload, demand: Demand, pool: Pool, context: Context) -> Iterator[Refusal]:
    for resource, count in demand.requests.items():
        if not resource.startswith(DOMAIN) or count > pool.allocatable.get(resource, 0):
            continue
        yield from _several_vnpus(workload, resource)
        amounts = container_amounts(workload.all_containers, resource)
        if amounts and not demand.node_name:
            at = amounts[-1].field
            refusals = list(_by_scheduler(workload, resource, int(count), at, pool, context))
            yield from refusals or _by_server(resource, int(count), at, pool)


def _by_scheduler(
    workload: Workload, resource: str, count: int, at: Field, pool: Pool, context: Context
) -> Iterator[Refusal]:
    if not goes_to_volcano(workload, context):
        yield from _without_volcano(workload, resource, count == pool.allocatable[resource], pool, context)
    elif pool.traits.get("stack") == HUAWEI_CLOUD:
        yield from _on_huawei_cloud(resource, count, at, pool)
    elif resource in _VOLCANO["resources"] and (plugin := has_npu_plugin(context)) is not False:
        yield from _under_policy(workload, resource, count, at, plugin is True)
    elif resource == _CORES and has_npu_plugin(context):
        yield from _cores(workload, count, at, pool)


def _by_server(resource: str, count: int, at: Field, pool: Pool) -> Iterator[Refusal]:
    """Never certain: a scheduler that does not know how the chips are linked places the pod all the same."""
    server = pool.traits.get("server")
    if server and resource == pool.traits["resource"] and count and count not in (allowed := legal_counts(server)):
        message = f"on a server of type {server}, a pod takes {join(allowed, 'or', most=16)} NPUs, not {count}"
        fix = _nearest(count, allowed, int(pool.allocatable[resource]))
        yield Refusal(_COUNT, message, at, f"has servers of type {server}", fix, certain=False)


def _without_volcano(
    workload: Workload, resource: str, takes_all: bool, pool: Pool, context: Context
) -> Iterator[Refusal]:
    """The plugin needs the scheduler to name the chips, unless the pod takes all of them or a static virtual NPU."""
    from gitops_accel.accelerators.ascend.flags import all_expect_volcano

    is_whole = any(resource == model[MINDCLUSTER] for model in FACTS["models"].values())
    if not (resource == _CORES or (is_whole and not takes_all)) or workload.open or "." in workload.owner.group:
        return
    if workload.scheduler_name.text not in (None, "", DEFAULT_SCHEDULER):
        return
    if pool.traits.get("needs_volcano") or all_expect_volcano(context):
        at = container_amounts(workload.all_containers, resource)[-1].field.key_span()
        message = "the device plugin takes its chips from Volcano, but this pod goes to the default scheduler"
        fix = f"set schedulerName: {scheduler_names(context)[0]} in the pod's spec"
        yield Refusal("ascend-volcano-mismatch", message, at, "runs it with -volcanoType=true", fix, certain=False)


def _cores(workload: Workload, count: int, at: Field, pool: Pool) -> Iterator[Refusal]:
    dynamic = load_data(__file__, "vnpu.yaml")["dynamic"]
    label, reason = dynamic["kindLabel"], "splits its chips on demand"
    # A misplaced label has its own finding, and a PodGroup can carry it.
    kind, written = workload.metadata["labels"][label], str(workload.owner.root.value)
    if kind.text not in dynamic["acceptedKinds"] and (kind.text or not (label in written or "group-name" in written)):
        message = f"MindCluster's Volcano makes a virtual NPU only for a pod whose label {label} names the chip"
        value = dynamic["kinds"].get(pool.traits.get("model")) or join(dynamic["kinds"].values(), "or")
        fix = f"label the pod {label}: {value}"
        yield Refusal("ascend-dynamic-vnpu", message, kind if kind.text else at.key_span(), reason, fix, certain=False)
        return
    labelled = pool.labels.get(dynamic["coresLabel"], "")
    cores = pool.traits.get("cores") or next((int(key) for key in dynamic["parts"] if labelled.endswith(f"-{key}")), 0)
    if (parts := dynamic["parts"].get(str(cores))) and count not in parts and count % cores:
        message = f"a pod gets {join(parts, 'or')} of a chip's {cores} cores, or whole chips, not {count} cores"
        most = int(pool.allocatable[_CORES])
        yield Refusal(_COUNT, message, at, reason, _nearest(count, [*parts, *range(cores, most + 1, cores)], most))


def _several_vnpus(workload: Workload, resource: str) -> Iterator[Refusal]:
    if resource.startswith(DOMAIN) and re.fullmatch(STATIC_VNPU, resource):
        for number, field in container_amounts(workload.all_containers, resource):
            if number > 1:
                message = f"this container asks for {number} {resource}, and the device plugin refuses more than 1"
                reason = "gives a container one virtual NPU"
                yield Refusal("ascend-one-vnpu-per-container", message, field, reason, "request 1, of a larger size")


def _on_huawei_cloud(resource: str, count: int, at: Field, pool: Pool) -> Iterator[Refusal]:
    allowed = _POLICIES[_VOLCANO["default"]]["counts"]
    if pool.traits["model"] == _VOLCANO["defaultModel"] and count not in allowed:
        message = f"Huawei's own scheduler gives a pod {join(allowed, 'or')} of these NPUs, not {count}"
        reason = "is on Huawei Cloud, where that rule is unconfirmed"
        fix = _nearest(count, allowed, int(pool.allocatable[resource]))
        yield Refusal(_COUNT, message, at, reason, fix, certain=False)


def _under_policy(workload: Workload, resource: str, count: int, at: Field, in_view: bool) -> Iterator[Refusal]:
    reason = "is scheduled by MindCluster's Volcano" if in_view else "refuses it if its Volcano is MindCluster's build"
    if resource == _VOLCANO["needsAnnotation"] and _annotation(workload, _ANNOTATION) is None:
        if in_view and not _may_be_set_elsewhere(workload):
            message = f"MindCluster's Volcano has no policy for {resource} unless the job names one"
            yield Refusal(_COUNT, message, at.key_span(), reason, f"add the annotation {_ANNOTATION}", certain=False)
        return
    choice = _choose(workload)
    if choice is None or (policy := _POLICIES.get(choice.policy)) is None:
        return
    allowed, whom = policy["counts"], "a pod"
    certain = in_view and policy.get("confirmed", True) and bool(choice.cause or not _may_be_set_elsewhere(workload))
    if count in allowed and (workload.gang or 1) > 1 and "inGang" in policy:
        allowed, whom, certain = policy["inGang"], "each pod of a gang", False
    if count in allowed:
        return
    fix = _nearest(count, allowed, max(allowed))
    if not choice.cause:
        fix += f", or on servers with eight 910B chips annotate the job with {_ANNOTATION}: {_VOLCANO['anyOfEight']}"
    under = f"with {choice.cause}" if choice.cause else "by default"
    message = f"{under}, MindCluster's Volcano gives {whom} {join(allowed, 'or', most=16)} NPUs, not {count}"
    yield Refusal(_COUNT, message, at, reason, fix, certain=certain)


def _choose(workload: Workload) -> _Choice | None:
    """In the plugin's own order. None for a choice whose counts are not known."""
    if (named := _annotation(workload, _ANNOTATION)) is not None:
        return _Choice(named, f"policy {named}")
    server = workload.spec["nodeSelector"][_VOLCANO["selector"]].text
    if server is not None and server not in _VOLCANO["bySelector"]:
        return None
    if _annotation(workload, _VOLCANO["superPodAnnotation"]) is not None:
        return _Choice(_VOLCANO["superPodPolicy"], f"the annotation {_VOLCANO['superPodAnnotation']}")
    if server is None:
        return _Choice(_VOLCANO["default"])
    return _Choice(_VOLCANO["bySelector"][server], f"{_VOLCANO['selector']}={server}")


def _annotation(workload: Workload, key: str) -> str | None:
    return workload.owner.root["metadata"]["annotations"][key].text or workload.metadata["annotations"][key].text


def _may_be_set_elsewhere(workload: Workload) -> bool:
    written = str(workload.owner.root.value)
    return workload.open or any(word in written for word in _ELSEWHERE)


def _nearest(count: int, allowed: list[int], most: int) -> str:
    below = [number for number in allowed if number < count]
    above = [number for number in allowed if count < number <= most]
    return f"request {join(below[-1:] + above[:1], 'or')}"
