"""Pods and pod templates, put together from the `pod_*` files."""

from gitops_accel.core.field import Field
from gitops_accel.core.wording import suggestion
from gitops_accel.rules.server.common import DNS_SUBDOMAIN, GIVEN_SUBDOMAIN, QUALIFIED_NAME, SYSTEM_PRIORITIES
from gitops_accel.rules.server.metadata import TEMPLATE_METADATA
from gitops_accel.rules.server.pod_annotations import check_annotations
from gitops_accel.rules.server.pod_containers import CONTAINERS
from gitops_accel.rules.server.pod_network import NETWORK
from gitops_accel.rules.server.pod_parts import forbid, unless_embedded
from gitops_accel.rules.server.pod_resources import POD_RESOURCES
from gitops_accel.rules.server.pod_scheduling import SCHEDULING
from gitops_accel.rules.server.pod_security import POD_SECURITY
from gitops_accel.rules.server.table import Review, Rule, each, every, fields, is_from, is_set, needs, number, one_of
from gitops_accel.rules.server.volumes import check_volumes


def _no_ephemeral_containers(spec: Field, review: Review) -> None:
    if "ephemeralContainers" in spec and is_from(review, "1.23"):
        forbid(spec, ("ephemeralContainers",), "in a manifest", review, "add them to a running pod with kubectl debug")


def _old_service_account(spec: Field, review: Review) -> None:
    if "serviceAccount" in spec and not is_set(spec["serviceAccountName"]):
        DNS_SUBDOMAIN(spec["serviceAccount"], review)


def _admission(spec: Field, review: Review) -> None:
    """What only a Pod is refused for: admission plugins fill in these fields, and take no other value."""
    if spec["nodeName"].text and is_set(spec["schedulingGates"]) and is_from(review, "1.27"):
        review.forbidden(spec["nodeName"], "together with schedulingGates")
    if spec["overhead"].present and not spec["runtimeClassName"].present:
        review.forbidden(spec["overhead"], "without runtimeClassName", "remove it: a RuntimeClass sets the overhead")
    name = spec["priorityClassName"].text or ""
    priority = SYSTEM_PRIORITIES.get(name) if name else 0
    if priority is None and name.startswith("system-"):
        hint = suggestion(name, SYSTEM_PRIORITIES)
        review.invalid(spec["priorityClassName"], f"is {name[:80]!r}, but the prefix system- is reserved", hint)
    elif priority is not None:
        why, hint = "to differ from that of the pod's PriorityClass", "remove it, and choose with priorityClassName"
        if spec["priority"].integer not in (None, priority):
            review.forbidden(spec["priority"], why, hint)
        if spec["preemptionPolicy"].value == "Never" and is_from(review, "1.19"):
            review.forbidden(spec["preemptionPolicy"], why, hint)


POD_SPEC = every(
    CONTAINERS,
    POD_RESOURCES,
    POD_SECURITY,
    SCHEDULING,
    NETWORK,
    fields(
        _no_ephemeral_containers,
        _old_service_account,
        volumes=check_volumes,
        restartPolicy=unless_embedded(one_of("Always", "OnFailure", "Never")),
        serviceAccountName=DNS_SUBDOMAIN,
        nodeName=DNS_SUBDOMAIN,
        priorityClassName=DNS_SUBDOMAIN,
        runtimeClassName=GIVEN_SUBDOMAIN,
        preemptionPolicy=one_of("PreemptLowerPriority", "Never", may_be_empty=False),
        activeDeadlineSeconds=number(1, 2**31 - 1),
        readinessGates=each(fields(needs("conditionType"), conditionType=QUALIFIED_NAME)),
    ),
)
POD_TEMPLATE = fields(unless_embedded(needs("spec")), check_annotations, metadata=TEMPLATE_METADATA, spec=POD_SPEC)
KINDS: dict[str, Rule] = {
    "Pod": fields(needs("spec"), check_annotations, spec=every(POD_SPEC, _admission)),
    "PodTemplate": fields(needs("template"), template=POD_TEMPLATE),
}
