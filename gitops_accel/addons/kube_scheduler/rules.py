"""The rules for kube-scheduler's configuration."""

from gitops_accel.addons.kube_scheduler import (
    content_rules,
    extender_rules,
    fit,
    flag_rules,
    mount_rules,
    release_rules,
    service_rules,
)
from gitops_accel.core.check import Checks

checks = Checks(
    extender_rules.checks,
    release_rules.checks,
    content_rules.checks,
    flag_rules.checks,
    mount_rules.checks,
    service_rules.checks,
    fit.checks,
)
