"""Whether the Pod Security levels of a namespace let a pod in."""

from collections.abc import Iterator

from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, finding
from gitops_accel.core.namespaces import Namespace
from gitops_accel.core.objects import Workload
from gitops_accel.core.pod_security import LABEL_PREFIX, LEVELS
from gitops_accel.core.wording import join
from gitops_accel.rules.admission.doubts import doubt_about, is_refused_earlier, mutator_of
from gitops_accel.rules.admission.requests import pod_request
from gitops_accel.rules.admission.standards import Standard, Violation
from gitops_accel.source.placeholders import is_placeholder

_MODES: dict[str, tuple[Severity, str]] = {
    "enforce": ("error", "refuses"),
    "warn": ("warning", "warns of"),
    "audit": ("note", "audits"),
}


def check_levels(workload: Workload, namespace: Namespace, context: Context) -> Iterator[Finding]:
    """The finding of the gravest mode that objects."""
    labels = namespace.metadata["labels"]
    for mode, (severity, verb) in _MODES.items():
        level, version = labels[LABEL_PREFIX + mode], _version(labels[f"{LABEL_PREFIX}{mode}-version"], context)
        if level.text not in LEVELS or version is None:
            continue
        found = Standard(workload, version, context.kubernetes).violations(level.value)
        if not (found := [item for item in found if not is_placeholder(item.at.value)]):
            continue
        if is_refused_earlier(workload.owner, context):
            return
        found.sort(key=lambda item: (item.is_omission, item.at.span()[:3]))
        details = [*((item.check, item.text) for item in found), (mode, f"{level.text}, at {level.span()}")]
        if severity == "error" and (doubt := _doubt(workload, namespace, found, context)):
            severity, details = "warning", [*details, ("note", doubt)]
        owner = workload.owner
        pods = str(owner) if owner.group_kind == "Pod" else f"the {workload.role} pods of {owner}".replace("  ", " ")
        checks = join(dict.fromkeys(item.check for item in found))
        message = f"namespace {owner.namespace} {verb} {pods} at the level {level.text}: {checks}"
        hint = f"change these settings, or use a namespace whose {mode} level allows them"
        yield finding(severity, "pod-security", found[0].at, message, hint, details)
        return


def _version(label: Field, context: Context) -> Version | None:
    """A server has no checks newer than itself. None for a label that the server refuses."""
    if not label.present or label.text == "latest":
        return context.kubernetes
    version = Version.parse(label.text or "")
    return min(version, context.kubernetes) if version and label.text == f"v{version}" else None


def _doubt(workload: Workload, namespace: Namespace, found: list[Violation], context: Context) -> str | None:
    if not namespace.is_certain:
        return "the inputs define this namespace more than once, with other labels"
    if workload.open:
        return "something else completes this pod before it is made"
    if workload.replicas == 0:
        return "it makes no pods until it is scaled up"
    if all(item.is_omission for item in found):
        if workload.partial:
            return "its controller may fill in securityContext"
        if mutator := mutator_of(pod_request(workload, context), context):
            return f"{mutator} may fill in securityContext"
    return doubt_about(workload.owner, namespace.item, context)
