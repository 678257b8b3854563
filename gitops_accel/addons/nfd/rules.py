"""Rules."""

from gitops_accel.core.check import Checks

checks = Checks()
