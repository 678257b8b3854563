"""The rules that belong to no vendor, together."""

from gitops_accel.core.check import Checks
from gitops_accel.rules import (
    acceptance,
    amount_units,
    clouds,
    device_amounts,
    embedded_pods,
    gpu_platforms,
    node_labels,
    pod_annotations,
    quota_keys,
    resource_names,
    scheduler_name,
)
from gitops_accel.rules.admission import rules as admission
from gitops_accel.rules.helm import rules as helm
from gitops_accel.rules.scheduling import (
    claims,
    daemons,
    idle_pods,
    limit_ranges,
    pods,
    quotas,
    replicas,
    rivals,
    rollouts,
    runtime_classes,
)
from gitops_accel.rules.wiring import dry_run, ownership
from gitops_accel.rules.wiring.argocd import rules as argocd
from gitops_accel.rules.wiring.flux import rules as flux

checks = Checks(
    helm.checks,
    argocd.checks,
    flux.checks,
    ownership.checks,
    dry_run.checks,
    acceptance.checks,
    admission.checks,
    embedded_pods.checks,
    resource_names.checks,
    device_amounts.checks,
    amount_units.checks,
    pod_annotations.checks,
    node_labels.checks,
    clouds.checks,
    gpu_platforms.checks,
    pods.checks,
    replicas.checks,
    rollouts.checks,
    claims.checks,
    daemons.checks,
    rivals.checks,
    idle_pods.checks,
    quotas.checks,
    limit_ranges.checks,
    runtime_classes.checks,
    quota_keys.checks,
    scheduler_name.checks,
)
