"""Object metadata."""

from gitops_accel.cluster.names import dns_label_problem, dns_subdomain_problem, qualified_name_problem
from gitops_accel.cluster.version import Version
from gitops_accel.core.field import Field
from gitops_accel.core.finding import warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.builtin.check import is_builtin, is_namespaced
from gitops_accel.rules.server.common import (
    ANNOTATIONS,
    DNS_LABEL,
    LABELS,
    MOST_GENERATED_PREFIX,
    NOT_NEGATIVE,
    as_prefix,
    finalizer_problem,
    letter_first_label_problem,
    path_segment_problem,
)
from gitops_accel.rules.server.table import Problem, Review, each, each_text, every, fields, matching, needs, text

TEMPLATE_METADATA = fields(labels=LABELS, annotations=ANNOTATIONS)

_LOOSELY_NAMED = {
    *("Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding", "PodDisruptionBudget", "APIService"),
    *("CertificateSigningRequest", "ClusterTrustBundle", "IPAddress", "LeaseCandidate", "StorageVersion"),
}
_GROUPS_WITH_STRICT_FINALIZERS = {
    *("", "apps", "batch", "autoscaling", "networking.k8s.io", "rbac.authorization.k8s.io"),
    *("storage.k8s.io", "scheduling.k8s.io", "discovery.k8s.io", "events.k8s.io", "certificates.k8s.io"),
    *("resource.k8s.io", "flowcontrol.apiserver.k8s.io"),
}
# The server sets the generation of most other kinds itself.
_KEEPING_GENERATION = {
    *("ConfigMap", "Secret", "Service", "ServiceAccount", "Endpoints", "Namespace", "Node", "LimitRange"),
    *("ResourceQuota", "PersistentVolume", "PersistentVolumeClaim", "StorageClass", "RuntimeClass"),
    *("Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding", "HorizontalPodAutoscaler", "Event", "Lease"),
    *("ControllerRevision", "CertificateSigningRequest", "APIService", "IPAddress", "ServiceCIDR", "CSIDriver"),
    *("CSINode", "CSIStorageCapacity", "VolumeAttachment", "VolumeAttributesClass"),
    *("ResourceClaim", "ResourceClaimTemplate"),
}


def _name_rule(item: KubeObject, version: Version) -> Problem:
    if not is_builtin(item):
        # OpenShift serves its own kinds, with names such as system:admin.
        return path_segment_problem if item.group.endswith(".openshift.io") else dns_subdomain_problem
    if item.kind == "Service":
        return letter_first_label_problem if version < (1, 36) else dns_label_problem
    if item.kind == "Namespace" or (item.kind == "StatefulSet" and version >= (1, 27)):
        return dns_label_problem
    if item.kind == "CSIDriver":
        return lambda name: dns_subdomain_problem(name.lower())
    is_loose = item.kind in _LOOSELY_NAMED or (item.kind == "Event" and item.api_version != "events.k8s.io/v1")
    return path_segment_problem if is_loose else dns_subdomain_problem


def _check_name(item: KubeObject, metadata: Field, review: Review) -> None:
    problem_of = _name_rule(item, review.version)
    name, prefix = metadata["name"], metadata["generateName"]
    if name.text and (problem := problem_of(name.value)):
        review.invalid(name, f"is {name.value[:80]!r}, but {problem}", "use a name such as my-name")
    if start := prefix.text:
        if problem_of is path_segment_problem:
            problem = problem_of(start if item.group == "rbac.authorization.k8s.io" else start + "a")
        else:
            # The server checks the prefix, and then the name that it made.
            problem = problem_of(as_prefix(start))
            problem = problem or (None if name.text else problem_of(start[:MOST_GENERATED_PREFIX] + "a"))
        if problem:
            review.invalid(prefix, f"is {start[:80]!r}, but {problem}", "use a prefix such as my-name-")
    elif name.value in (None, "") and not (item.kind.endswith("Review") and is_builtin(item)):
        if item.group_kind == "LimitRange":
            message = "a LimitRange without a name gets a random one, and kubectl apply refuses it"
            review.findings.append(warning("missing-field", name.key_span(), message, "add metadata.name"))
        elif metadata.present:
            review.missing(metadata, "name")
        else:
            review.missing(item.root, "metadata", "add metadata with a name")


def _one_way_to_delete(finalizers: Field, review: Review) -> None:
    if {"orphan", "foregroundDeletion"} <= set(finalizers.texts):
        review.forbidden(finalizers, "to hold both orphan and foregroundDeletion", "keep one of the two")


def _owners(references: Field, review: Review) -> None:
    controllers = []
    for owner in references.elements():
        if owner["kind"].value == "Event" and owner["apiVersion"].value in ("v1", "/v1"):
            review.invalid(owner["kind"], "is Event, which cannot own an object", "remove this owner")
        # The server drops exact repeats first.
        if owner["controller"].value is True and owner.value not in controllers:
            controllers.append(owner.value)
            if len(controllers) > 1:
                review.forbidden(owner["controller"], "on more than one owner")


_OWNER = fields(
    needs("apiVersion", "kind", "name", "uid"), apiVersion=text(matching("([^/]*/)?[^/]+", "version or group/version"))
)
_METADATA = fields(annotations=ANNOTATIONS, finalizers=_one_way_to_delete, ownerReferences=every(each(_OWNER), _owners))
_FINALIZERS = each_text(qualified_name_problem)
_DOMAIN_FINALIZERS = each_text(finalizer_problem)


def check_metadata(item: KubeObject, review: Review) -> None:
    """For any object that is meant for an API server, custom resources included."""
    metadata = item.root["metadata"]
    _check_name(item, metadata, review)
    _METADATA(metadata, review)
    # A Node's labels have their own rule.
    if item.group_kind != "Node":
        LABELS(metadata["labels"], review)
    # The server clears the namespace of a kind that has none.
    if "namespace" in metadata and is_namespaced(item) is not False:
        DNS_LABEL(metadata["namespace"], review)
    if "finalizers" in metadata:
        is_strict = item.group in _GROUPS_WITH_STRICT_FINALIZERS and item.group_kind != "Event"
        (_DOMAIN_FINALIZERS if is_strict else _FINALIZERS)(metadata["finalizers"], review)
    if "generation" in metadata and item.kind in _KEEPING_GENERATION and is_builtin(item):
        NOT_NEGATIVE(metadata["generation"], review)
