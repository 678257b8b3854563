"""Finding the table for an object's kind, and running it."""

from collections.abc import Collection
from functools import cache
from importlib import import_module

from gitops_accel.cluster.version import Version
from gitops_accel.core.finding import Finding
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.server.metadata import check_metadata
from gitops_accel.rules.server.table import Review, Rule

# Each module has `KINDS`, its rules by kind, and is imported when one of them is met.
_MODULES = {
    "pod": ("Pod", "PodTemplate"),
    "workloads": ("ReplicationController", "apps/Deployment", "apps/ReplicaSet", "apps/StatefulSet", "apps/DaemonSet"),
    "jobs": ("batch/Job", "batch/CronJob"),
    "scaling": ("autoscaling/HorizontalPodAutoscaler", "policy/PodDisruptionBudget"),
    "services": ("Service",),
    "endpoints": ("Endpoints", "discovery.k8s.io/EndpointSlice"),
    "webhooks": tuple(
        f"admissionregistration.k8s.io/{kind}"
        for kind in (
            "MutatingWebhookConfiguration",
            "ValidatingWebhookConfiguration",
            "ValidatingAdmissionPolicy",
            "ValidatingAdmissionPolicyBinding",
        )
    ),
    "device_claims": ("resource.k8s.io/ResourceClaim", "resource.k8s.io/ResourceClaimTemplate"),
    "api_services": ("apiregistration.k8s.io/APIService",),
    "networking": ("networking.k8s.io/Ingress", "networking.k8s.io/IngressClass", "networking.k8s.io/NetworkPolicy"),
    "storage": ("PersistentVolumeClaim", "PersistentVolume", "storage.k8s.io/StorageClass"),
    "config": ("ConfigMap", "Secret"),
    "quotas": ("ResourceQuota", "LimitRange"),
    "rbac": tuple(
        f"rbac.authorization.k8s.io/{kind}" for kind in ("Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding")
    ),
    "cluster": ("Node", "Namespace", "scheduling.k8s.io/PriorityClass", "node.k8s.io/RuntimeClass"),
}
_MODULE_OF = {group_kind: module for module, group_kinds in _MODULES.items() for group_kind in group_kinds}


@cache
def _table(group_kind: str) -> Rule | None:
    if group_kind not in _MODULE_OF:
        return None
    kinds: dict[str, Rule] = import_module(f"gitops_accel.rules.server.{_MODULE_OF[group_kind]}").KINDS
    return kinds.get(group_kind.rpartition("/")[2])


def check_validation(item: KubeObject, version: Version, defaulted: Collection[str] = ()) -> list[Finding]:
    review = Review(item.root, version)
    review.defaulted = defaulted
    check_metadata(item, review)
    if rule := _table(item.group_kind):
        rule(item.root, review)
    return review.findings
