"""The node labels that a pod insists on, for rules that need no cluster model."""

from gitops_accel.core.field import Field
from gitops_accel.core.objects import Workload

_TERMS = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms"


def required_expressions(workload: Workload) -> list[Field]:
    return workload.spec.find(f"{_TERMS}[].matchExpressions[]")


def pinned_labels(workload: Workload) -> dict[str, Field]:
    """Each label for which the pod allows just one value, and where that value is written."""
    pinned = {}
    if len(workload.spec.at(_TERMS).elements()) == 1:
        for expression in required_expressions(workload):
            key, values = expression["key"].text, expression["values"].elements()
            if key and expression["operator"].text == "In" and len(values) == 1:
                pinned[key] = values[0]
    return pinned | dict(workload.spec["nodeSelector"].entries())
