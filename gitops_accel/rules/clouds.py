"""The clouds' node labels: one cloud's on another, and values that are nearly right."""

import re
from collections.abc import Iterator
from typing import Any

from gitops_accel.cluster.model import Cluster, key_matches
from gitops_accel.cluster.names import label_value_problem
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, Severity, finding, warning
from gitops_accel.core.fix import replaced, sole_slip
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.pinned_labels import is_required
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import edit_distance, join
from gitops_accel.source.data import load_data

checks = Checks()
_TERMS = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[]"
_PREFERENCES = "affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[].preference"
_NEEDS_LABEL = ("In", "Exists", "Gt", "Lt")


def _facts() -> Any:
    return load_data(__file__, "clouds.yaml")


@checks.workload
def selected_cloud_labels(workload: Workload, context: Context) -> Iterator[Finding]:
    spec, cluster = workload.spec, context.cluster
    if "nodeSelector" not in spec and "affinity" not in spec:
        return
    if cluster and (foreign := _foreign_requirement(workload, cluster)):
        yield foreign
        return
    terms = spec.find(_TERMS)
    required = [*spec["nodeSelector"].entries(), *(pair for term in terms for pair in _values_in(term))]
    for key, value in required:
        # Where the model knows the label, whether the pod fits is known too.
        if not (cluster and cluster.pools and all(cluster.knows_label(pool, key) for pool in cluster.pools)):
            yield from _check_value(key, value)
    for key, value in (pair for term in spec.find(_PREFERENCES) for pair in _values_in(term)):
        if not (cluster and any(value.text in pool.values_of(key) for pool in cluster.pools)):
            yield from _check_value(key, value)


@checks.kind("karpenter.sh/NodePool")
def provisioned_labels(pool: KubeObject, context: Context) -> Iterator[Finding]:
    for key, value in _values_in(pool.root.at("spec.template.spec"), "requirements"):
        yield from _check_value(key, value)


def check_pool_labels(spec: Spec) -> Iterator[Finding]:
    for pool in spec.pools:
        for key, value in pool.field["selector"].entries():
            foreign = _foreign(key, value.key_span(), spec.field["distribution"].text, "warning")
            yield from [foreign] if foreign else _check_value(key, value)


def _values_in(term: Field, expressions: str = "matchExpressions") -> Iterator[tuple[str, Field]]:
    for expression in term[expressions].elements():
        yield from ((expression["key"].text or "", value) for value in expression["values"].elements())


def _foreign_requirement(workload: Workload, cluster: Cluster) -> Finding | None:
    """A pod with one term for each cloud is portable, and a DaemonSet may be meant for no node here."""
    if not cluster.distribution or workload.per_node:
        return None
    severity: Severity = "error" if cluster.complete and workload.replicas != 0 else "warning"

    def first(keys: list[tuple[str, Span]]) -> Finding | None:
        lacking = ((key, at) for key, at in keys if not any(pool.values_of(key) for pool in cluster.pools))
        return next(filter(None, (_foreign(key, at, cluster.distribution, severity) for key, at in lacking)), None)

    def needed(term: Field) -> list[tuple[str, Span]]:
        keys = (item["key"] for item in term["matchExpressions"].elements() if item["operator"].text in _NEEDS_LABEL)
        return [(key.text, key.span()) for key in keys if key.text and _cloud_of(key.text)]

    selector = [(key, value.key_span()) for key, value in workload.spec["nodeSelector"].entries() if _cloud_of(key)]
    by_term = [first(needed(term)) for term in workload.spec.find(_TERMS)]
    found = first(selector) or (by_term[0] if by_term and all(by_term) else None)
    # A node list makes the fit decision speak too, unless this is an error.
    return None if cluster.complete and severity == "warning" else found


def _cloud_of(key: str) -> str | None:
    return next((name for name, cloud in _facts()["clouds"].items() if key_matches(key, cloud["labels"])), None)


def _foreign(key: str, at: Span, distribution: str | None, severity: Severity) -> Finding | None:
    clouds, owner = _facts()["clouds"], _cloud_of(key)
    if owner in (None, distribution) or distribution not in clouds:
        return None
    here, there = clouds[distribution], clouds[owner]
    hint = f"select a label that {here['title']} nodes have"
    if key in there["gpuLabels"]:
        hint += f", such as {join(here['gpuLabels'], 'or')}"
    message = f"{key} is a node label of {there['title']}, but this cluster is on {here['title']}"
    return finding(severity, "other-cloud-label", at, message, hint)


def _check_value(key: str, field: Field) -> Iterator[Finding]:
    value, known = field.text, _facts()["values"].get(key)
    if not known or not value or value in known or label_value_problem(value):
        return
    meant = _near_misses(value, known)
    if not meant and key in _facts()["upperCase"] and re.fullmatch("[a-z]+[0-9]+[a-z]?", value):
        meant = [value.upper()]
    if meant:
        message = f"{value} is not how the cloud spells this value of {key}"
        found = warning("misspelt-cloud-label-value", field, message, f"did you mean {join(meant, 'or')}?")
        yield found.fixed_by(replaced(field, sole_slip(value, known)) if is_required(field) else None)


def _near_misses(value: str, known: list[str]) -> list[str]:
    """A value with another model number may be a newer card, and is left alone."""
    if same := [name for name in known if _words(name) == _words(value)]:
        return same
    if core := _core(value):
        alike = [name for name in known if _core(name) == core and _sizes_agree(value, name)]
        if alike := [name for name in alike if _size(name) == _size(value)] or alike:
            return alike
    return [name for name in known if _is_typo(value.lower(), name.lower())]


def _words(text: str) -> list[str]:
    return re.split("[-_.]", text.lower())


def _core(text: str) -> str:
    return "".join(word for word in _words(text) if not re.fullmatch(_facts()["optionalWords"], word))


def _size(text: str) -> list[str]:
    return re.findall("(?<![a-z0-9])[0-9]+gb", text.lower())


def _sizes_agree(value: str, name: str) -> bool:
    return not _size(value) or not _size(name) or _size(value) == _size(name)


def _is_typo(value: str, name: str) -> bool:
    def numbered(text: str) -> list[str]:
        return [word for word in _words(text) if re.search("[0-9]", word)]

    def digits(text: str) -> str:
        return re.sub("[^0-9]", "", text)

    if len(name) < 6 or edit_distance(value, name, 1) != 1:
        return False
    # In a long word such as inferentia2, only the number names the model.
    is_one_word = len(_words(name)) == 1
    return digits(value) == digits(name) if is_one_word else numbered(value) == numbered(name)
