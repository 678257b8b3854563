"""Pod annotations that nothing reads: they are on the workload instead of its pods, or are no longer read at all."""

from collections.abc import Iterator

from gitops_accel.cluster.model import key_matches
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import Workload
from gitops_accel.source.data import load_data

checks = Checks()


@checks.workload
def pod_annotations(workload: Workload, context: Context) -> Iterator[Finding]:
    owner, facts = workload.owner, load_data(__file__)
    own = workload.metadata["annotations"]
    for key, field in own.entries():
        if replacement := facts["retiredPodAnnotations"].get(key):
            yield warning(
                "ignored-annotation", field.key_span(), f"Kubernetes no longer reads {key}", f"use {replacement}"
            )
    # Only the built-in controllers are known not to pass their annotations on.
    if owner.group not in ("apps", "batch"):
        return
    if not (owner.root.map_at("metadata", "annotations") or owner.root.map_at("spec", "jobTemplate")):
        return
    for holder in (owner.root["metadata"], owner.root.at("spec.jobTemplate.metadata")):
        for key, field in holder["annotations"].entries():
            if key not in own and key_matches(key, facts["podAnnotations"]):
                message = f"{key} is read on pods, and {owner} does not pass it on to them"
                yield warning("ignored-annotation", field.key_span(), message, f"move it to {own.dotted}")
