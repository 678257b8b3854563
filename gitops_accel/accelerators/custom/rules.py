"""The general rules do all the work: they take the declared names from the cluster model."""

from gitops_accel.core.check import Checks

checks = Checks()
