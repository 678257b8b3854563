"""The rules that belong to no vendor, together."""

from gitops_accel.core.check import Checks
from gitops_accel.rules import (
    acceptance,
    device_amounts,
    embedded_pods,
    node_labels,
    placement,
    quota_keys,
    resource_names,
    scheduler_name,
)

checks = Checks(
    acceptance.checks,
    embedded_pods.checks,
    resource_names.checks,
    device_amounts.checks,
    node_labels.checks,
    placement.checks,
    quota_keys.checks,
    scheduler_name.checks,
)
