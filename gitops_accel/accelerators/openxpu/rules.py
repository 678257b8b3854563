"""OpenXPU's rules."""

from gitops_accel.accelerators.openxpu import entry_rules, fit, install_rules, pod_rules
from gitops_accel.core.check import Checks

checks = Checks(pod_rules.checks, entry_rules.checks, install_rules.checks, fit.checks)
