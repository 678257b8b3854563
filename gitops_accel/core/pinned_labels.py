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


def is_required(part: Field) -> bool:
    """Whether a pod runs nowhere if this label key or value of its node selector or affinity is on no node."""
    if part.path[-2:-1] == ("nodeSelector",):
        return True
    if isinstance(part.key, int):
        if part.parent is None or len(part.parent.value) > 1:
            return False
        part = part.parent
    expression = part.parent
    term = expression.parent.parent if expression and expression.parent else None
    terms = term.parent if term else None
    if expression is None or terms is None or terms.key != "nodeSelectorTerms":
        return False
    return len(terms.value) == 1 and expression["operator"].text in ("In", "Exists")
