"""A queue label that Kueue does not read, or that names no LocalQueue."""

from collections.abc import Iterator, Sequence

from gitops_accel.addons.kueue import CLUSTER_QUEUE, FACTS, LOCAL_QUEUE, QUEUE_LABEL
from gitops_accel.addons.kueue.config import config_of
from gitops_accel.addons.kueue.references import DANGLING, in_repository
from gitops_accel.addons.kueue.routes import job_metadata, route_of
from gitops_accel.addons.kueue.versions import may_read_annotation
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, note, warning
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.wording import join, suggestion

_RULE = "kueue-queue-label"


def check(workloads: Sequence[Workload], context: Context) -> Iterator[Finding]:
    if misplaced := next(_misplaced(workloads, context), None):
        yield misplaced
        return
    for workload in workloads:
        if (route := route_of(workload, context)) and route.at.key == QUEUE_LABEL:
            yield from _dangling(route.at, workload.owner, context)


def _misplaced(workloads: Sequence[Workload], context: Context) -> Iterator[Finding]:
    owner, config = workloads[0].owner, config_of(context)
    framework, home = FACTS["frameworks"].get(owner.group_kind), job_metadata(owner)
    own, top = home["labels"][QUEUE_LABEL], owner.root["metadata"]["labels"][QUEUE_LABEL]
    of_pod = next((label for item in workloads if (label := item.metadata["labels"][QUEUE_LABEL]).present), None)
    move = f"move it to {home.dotted}.labels"
    is_queued = any(route_of(workload, context) for workload in workloads)
    if framework and (own.present or of_pod) and not is_queued and not config.runs(framework):
        message = f"Kueue's framework {framework} is off, so {owner} is not queued"
        hint = f"add {framework} to integrations.frameworks in Kueue's configuration"
        yield warning(_RULE, (own if own.present else of_pod or own).key_span(), message, hint)
    elif own.present:
        if not framework and not of_pod and "." not in owner.group:
            message = f"Kueue does not queue a {owner.kind}, so this label does nothing"
            yield warning(_RULE, own.key_span(), message, "move it to the pod template, to queue each pod")
    elif top.present and framework:
        yield warning(_RULE, top.key_span(), "a CronJob does not hand its labels to its Jobs", move)
    elif of_pod:
        if framework and framework not in FACTS["podFrameworks"] and config.runs(framework):
            message = f"this label is only on the pods, so Kueue does not admit {owner} as a whole"
            yield warning(_RULE, of_pod.key_span(), message, move)
    else:
        for holder in (home, *(item.metadata for item in workloads)):
            if (annotation := holder["annotations"][QUEUE_LABEL]).present:
                message = f"Kueue {FACTS['labelOnlySince']} and later ignore this annotation, and read only the label"
                yield (note if may_read_annotation(context) else warning)(_RULE, annotation.key_span(), message, move)


def _dangling(label: Field, owner: KubeObject, context: Context) -> Iterator[Finding]:
    name, namespace = label.spelling, owner.namespace
    queues = in_repository(LOCAL_QUEUE, context)
    if any(item.name == name and (not namespace or item.namespace in (None, namespace)) for item in queues):
        return
    near = [item for item in context.of_kind(LOCAL_QUEUE) if namespace and item.namespace == namespace]
    names = sorted({item.name for item in near})
    elsewhere = sorted({item.namespace or "" for item in context.named(LOCAL_QUEUE, name)})
    if leading := [item.name for item in near if item.root.at("spec.clusterQueue").text == name]:
        message = f"{name} is a ClusterQueue, and this label must name a LocalQueue"
        yield warning(DANGLING, label, message, f"write {join(leading, 'or')}")
    elif names or elsewhere or (context.named(CLUSTER_QUEUE, name) and context.of_kind(LOCAL_QUEUE)):
        message = f"the files have no LocalQueue {name}" + (f" in namespace {namespace}" if namespace else "")
        hint = suggestion(name, names) if names else "add a LocalQueue to this namespace"
        yield warning(DANGLING, label, message, hint, [(other, "has a LocalQueue of this name") for other in elsewhere])
