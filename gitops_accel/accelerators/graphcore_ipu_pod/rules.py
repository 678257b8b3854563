"""All the IPU Operator's rules."""

from gitops_accel.accelerators.graphcore_ipu_pod import controllers, fit, jobs, values
from gitops_accel.core.check import Checks

checks = Checks(controllers.checks, values.checks, jobs.checks, fit.checks)
