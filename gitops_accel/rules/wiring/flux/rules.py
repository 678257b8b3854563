"""The Flux rules, together."""

from gitops_accel.core.check import Checks
from gitops_accel.rules.wiring.flux import charts, contents, ordering, references, releases, variables

checks = Checks(references.checks, releases.checks, charts.checks, contents.checks, ordering.checks, variables.checks)
