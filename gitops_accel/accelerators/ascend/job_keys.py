"""Annotations and labels for MindCluster's Volcano, written where it does not read them."""

from collections.abc import Iterator

from gitops_accel.accelerators.ascend import DOMAIN, FACTS
from gitops_accel.accelerators.ascend.scheduler import goes_to_volcano
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import Workload

checks = Checks()
_BELONGS = dict.fromkeys(FACTS["volcano"]["jobAnnotations"], "annotations") | dict.fromkeys(
    FACTS["volcano"]["jobLabels"], "labels"
)


@checks.workload
def where_they_are_read(workload: Workload, context: Context) -> Iterator[Finding]:
    if not workload.scheduler_name.text or not goes_to_volcano(workload, context):
        return
    resources = {request.resource for request in workload.requests()}
    if not any(str(name).startswith(DOMAIN) for name in resources):
        return
    root, pod = workload.owner.root, workload.metadata
    # An operator copies its job's metadata to the PodGroup. Kubernetes' own controllers do not.
    read = [pod, root["metadata"]] if "." in workload.owner.group else [pod]
    holders = (pod, root.at("spec.jobTemplate.metadata"), root["metadata"])
    for key, part in _BELONGS.items():
        # Only for dynamic virtual NPUs does a pod depend on these labels.
        if (part == "labels" and FACTS["coresResource"] not in resources) or any(key in item[part] for item in read):
            continue
        written = (holder[other] for holder in holders for other in ("annotations", "labels"))
        if (place := next((item for item in written if key in item), None)) is not None:
            message = f"MindCluster's Volcano does not read {key} here"
            yield warning("ascend-key-ignored", place[key].key_span(), message, f"move it to {pod[part].dotted}")
