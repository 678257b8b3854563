"""The rules that belong to no vendor, together."""

from gitops_accel.core.check import Checks
from gitops_accel.rules import acceptance, device_amounts, node_labels, placement, resource_names, scheduler_name

checks = Checks(
    acceptance.checks,
    resource_names.checks,
    device_amounts.checks,
    node_labels.checks,
    placement.checks,
    scheduler_name.checks,
)
