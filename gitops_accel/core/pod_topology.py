"""What a pod's affinity to other pods and its topology spread mean for its own copies."""

from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.cluster.demand import Spread
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import Workload

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
_NAMESPACE_NAME = "kubernetes.io/metadata.name"
# In kube-scheduler 1.34.3, but not in 1.24.3, a selector that matches a namespace without labels matches them all.
_SELECTS_UNLABELLED = Version(1, 34)


class Topology(NamedTuple):
    # The keys that a node must have as labels.
    needed: tuple[Field, ...] = ()
    apart: tuple[str, ...] = ()
    together: tuple[str, ...] = ()
    spread: tuple[Spread, ...] = ()
    omissions: tuple[str, ...] = ()


def topology_of(workload: Workload, context: Context) -> Topology:
    spec = workload.spec
    if spec["nodeName"].text or ("affinity" not in spec and "topologySpreadConstraints" not in spec):
        return Topology()
    labels = _pod_labels(workload)
    near, far = (spec["affinity"][kind][REQUIRED].elements() for kind in ("podAffinity", "podAntiAffinity"))
    constraints = spec["topologySpreadConstraints"].elements()
    strict = [item for item in constraints if item["whenUnsatisfiable"].text == "DoNotSchedule"]
    repels = [_matches_itself(term, labels, workload, context) for term in far]
    self_sufficient = all(_matches_itself(term, labels, workload, context) for term in near)
    omissions = {
        "affinity to other pods": not self_sufficient,
        "anti-affinity by the labels of a namespace that is not among the inputs": None in repels,
    }
    return Topology(
        needed=tuple(item["topologyKey"] for item in (*strict, *near) if item["topologyKey"].text),
        apart=_keys([term for term, applies in zip(far, repels, strict=True) if applies]),
        together=_keys(near) if self_sufficient else (),
        spread=tuple(_spreads(strict, labels)),
        omissions=tuple(text for text, applies in omissions.items() if applies),
    )


def requirement_in(expression: Field) -> Requirement:
    return Requirement(
        expression["key"].text or "", expression["operator"].text or "", tuple(expression["values"].texts)
    )


def selects(selector: Field, labels: dict[str, str]) -> bool:
    """Whether a label selector matches. An empty one matches everything, and an absent one nothing."""
    return selector.present and all(item.accepts(labels.get(item.key)) for item in _requirements(selector))


def _requirements(selector: Field) -> list[Requirement]:
    pairs = (Requirement(key, "In", (value,)) for key, value in selector["matchLabels"].strings.items())
    return [*pairs, *map(requirement_in, selector["matchExpressions"].elements())]


def _keys(terms: list[Field]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for term in terms if (key := term["topologyKey"].text)))


def _pod_labels(workload: Workload) -> dict[str, str]:
    """With those that a built-in controller puts on every copy."""
    owner = workload.owner
    labels = workload.metadata["labels"].strings
    if owner.group_kind == "apps/Deployment":
        return {"pod-template-hash": "hash"} | labels
    if owner.group_kind == "batch/Job" and owner.root["spec"]["manualSelector"].value is not True:
        return dict.fromkeys(("job-name", "batch.kubernetes.io/job-name"), owner.name) | labels
    return labels


def _matches_itself(term: Field, labels: dict[str, str], workload: Workload, context: Context) -> bool | None:
    """None where that depends on labels of the namespace which are not in view."""
    if not selects(term["labelSelector"], labels) or any(key in labels for key in term["mismatchLabelKeys"].texts):
        return False
    namespace = workload.owner.namespace or "default"
    listed, selector = term["namespaces"].texts, term["namespaceSelector"]
    if namespace in listed or not selector.present:
        return namespace in listed or not listed
    if context.kubernetes == _SELECTS_UNLABELLED and selects(selector, {}):
        return True
    found = context.named("Namespace", namespace)
    if not found and any(item.key != _NAMESPACE_NAME for item in _requirements(selector)):
        return None
    written = found[0].root["metadata"]["labels"].strings if found else {}
    return selects(selector, written | {_NAMESPACE_NAME: namespace})


def _spreads(constraints: list[Field], labels: dict[str, str]) -> Iterator[Spread]:
    for item in constraints:
        selector, key, skew = item["labelSelector"], item["topologyKey"].text, item["maxSkew"].integer
        # Here, unlike anywhere else, an empty selector counts no pod.
        counts = _requirements(selector) or any(name in labels for name in item["matchLabelKeys"].texts)
        if key and skew and skew > 0 and counts and selects(selector, labels):
            yield Spread(
                key,
                skew,
                min_domains=max(item["minDomains"].integer or 1, 1),
                honours_affinity=item["nodeAffinityPolicy"].text != "Ignore",
                honours_taints=item["nodeTaintsPolicy"].text == "Honor",
                keys=_keys(constraints),
            )
