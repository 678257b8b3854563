"""Volcano's kinds under the wrong API, and its annotations where nothing reads them."""

from collections.abc import Iterator

from gitops_accel.addons.volcano import FACTS
from gitops_accel.addons.volcano.queue_tree import missing_queue
from gitops_accel.addons.volcano.scheduler import scheduler_names
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.objects import KubeObject, Workload

checks = Checks()
_RULE = "volcano-annotation-ignored"
_QUEUE, _GROUP, _MINIMUM = FACTS["queueAnnotation"], FACTS["sharedGroupAnnotation"], FACTS["minMemberAnnotation"]
_UNREAD_GROUP = FACTS["groupAnnotations"][0]


@checks.kind("batch/Job", *(f"{group}/{kind}" for group in FACTS["apiGroups"] for kind in FACTS["apiVersions"]))
def api_version(item: KubeObject, context: Context) -> Iterator[Finding]:
    right = FACTS["apiVersions"][item.kind]
    if item.api_version == right or (item.group == "batch" and "tasks" not in item.root["spec"]):
        return
    at, hint = item.root["apiVersion"], f"write apiVersion: {right}"
    if item.group != right.partition("/")[0]:
        yield error("volcano-api-version", at, f"Volcano's {item.kind} is not in the API group {item.group}", hint)
    elif not any(
        (crd.root.at("spec.group").text, crd.root.at("spec.names.kind").text) == (item.group, item.kind)
        for crd in (*context.crds, *context.of_kind("apiextensions.k8s.io/CustomResourceDefinition"))
    ):
        yield warning("volcano-api-version", at, f"Volcano does not serve {item.kind} as {item.api_version}", hint)


@checks.workload
def annotations(workload: Workload, context: Context) -> Iterator[Finding]:
    owner = workload.owner
    if not workload.scheduler_name.text or workload.scheduler_name.text not in scheduler_names(context):
        return
    of_pod, top = workload.metadata["annotations"], owner.root["metadata"]
    if owner.group_kind == "batch.volcano.sh/Job":
        queue = owner.root.at("spec.queue").text or "default"
        for named in (top["annotations"][_QUEUE], of_pod[_QUEUE]):
            if named.text and named.text != queue:
                yield _ignored(named, f"this Job goes to the queue {queue}", f"set spec.queue: {named.text}")
    # An operator may copy annotations to where they are read.
    if "." in owner.group:
        return
    yield from missing_queue(of_pod[_QUEUE], context)
    controller = owner.root.at("spec.jobTemplate.metadata") if owner.kind == "CronJob" else top
    written = [holder[part] for holder in (workload.metadata, controller, top) for part in ("annotations", "labels")]
    for key, effect in ((_QUEUE, "the pods do not go to this queue"), (_GROUP, "the pods do not join this group")):
        if key not in of_pod and (field := _first(key, written)):
            yield _ignored(field, effect, f"move it to {of_pod.dotted}")
    if _GROUP in of_pod:
        return
    if field := _first(_UNREAD_GROUP, written):
        yield _ignored(field, "the pods do not join this group", f"write {_GROUP} in {of_pod.dotted}")
    if owner.kind == "Pod":
        if field := _first(_MINIMUM, written):
            yield _ignored(field, "this pod starts alone", f"name a PodGroup with {_GROUP}")
    elif _MINIMUM not in controller["annotations"]:
        if field := _first(_MINIMUM, written):
            yield _ignored(field, "the pods start one by one", f"move it to {controller['annotations'].dotted}")
    elif (size := controller["annotations"][_MINIMUM]).text is not None and not size.spelling.lstrip("+").isdigit():
        yield warning(_RULE, size, f"Volcano reads '{size.text}' as a gang of 1", "write a whole number, in quotes")


def _first(key: str, maps: list[Field]) -> Field | None:
    return next((holder[key] for holder in maps if key in holder), None)


def _ignored(field: Field, effect: str, hint: str) -> Finding:
    return warning(_RULE, field.key_span(), f"Volcano does not read {field.key} here, so {effect}", hint)
