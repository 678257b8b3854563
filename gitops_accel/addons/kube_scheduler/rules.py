"""The rules for kube-scheduler's configuration."""

from gitops_accel.addons.kube_scheduler import extender_rules, fit, release_rules
from gitops_accel.core.check import Checks

checks = Checks(extender_rules.checks, release_rules.checks, fit.checks)
