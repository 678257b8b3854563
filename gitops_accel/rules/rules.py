"""The rules that belong to no vendor, together."""

from gitops_accel.core.check import Checks, Gate

checks = Checks()


def _add(gate: Gate, *modules: str) -> None:
    checks.when(gate, *(f"{__package__}.{module}" for module in modules))


_add(lambda context: context.releases or context.units or context.spec, "helm.rules")
_add(lambda context: context.mentions("argo"), "wiring.argocd.rules", "wiring.dry_run")
_add(lambda context: context.mentions("toolkit.fluxcd.io"), "wiring.flux.rules")
_add(lambda context: context.units, "wiring.ownership")
_add(
    lambda _: True,
    "acceptance",
    "admission.rules",
    "embedded_pods",
    "resource_names",
    "device_amounts",
    "amount_units",
    "pod_annotations",
    "node_labels",
    "clouds",
    "scheduling.runtime_classes",
    "scheduler_name",
)
_add(lambda context: context.cluster, "scheduling.pods", "scheduling.replicas")
_add(lambda context: context.cluster or context.mentions("maxsurge"), "scheduling.rollouts")
_add(lambda context: context.cluster or context.mentions("resourceclaims"), "scheduling.claims")
_add(lambda context: context.cluster, "scheduling.daemons", "scheduling.idle_pods")
_add(lambda context: any(workload.per_node for workload in context.workloads), "scheduling.rivals")
_add(
    lambda context: context.of_kind("ResourceQuota") or context.of_kind("LimitRange"),
    "scheduling.quotas",
    "scheduling.limit_ranges",
    "quota_keys",
)
