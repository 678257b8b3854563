"""The Python API. These names are stable; every other module of the package may change."""

from gitops_accel.api.calls import generate, plan, validate
from gitops_accel.api.results import Error, Finding, Generation, Plan, Pool, Taint, Unchecked, Validation, Workload

__all__ = [
    "Error",
    "Finding",
    "Generation",
    "Plan",
    "Pool",
    "Taint",
    "Unchecked",
    "Validation",
    "Workload",
    "generate",
    "plan",
    "validate",
]
