"""The syntax and spelling of the node labels that pods select, and that Nodes carry."""

from collections.abc import Iterator
from functools import lru_cache

from gitops_accel.cluster.names import label_value_problem, qualified_name_problem
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.fix import Fix, local, quoted, renamed, replaced, sole_slip
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.pinned_labels import is_required
from gitops_accel.core.resources import ResourceCatalog
from gitops_accel.core.wording import edit_distance, type_name

checks = Checks()
_EXPRESSIONS = (
    "requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[].matchExpressions[]",
    "preferredDuringSchedulingIgnoredDuringExecution[].preference.matchExpressions[]",
)


@checks.workload
def selected_labels(workload: Workload, context: Context) -> Iterator[Finding]:
    yield from _check_map(workload.spec["nodeSelector"], context)
    affinity = workload.spec["affinity"]["nodeAffinity"]
    for expression in (found for pattern in _EXPRESSIONS if affinity.present for found in affinity.find(pattern)):
        key = expression["key"]
        if key.text and (problem := _key_problem(key.text, context)):
            yield problem._replace(span=key.span(), fix=_key_fix(key.text, key, problem, context))
        for value in expression["values"].elements():
            yield from _check_type(key.text or "", value)


@checks.kind("Node")
def carried_labels(node: KubeObject, context: Context) -> Iterator[Finding]:
    yield from _check_map(node.root["metadata"]["labels"], context)


def _check_map(labels: Field, context: Context) -> Iterator[Finding]:
    for key, value in labels.entries():
        if problem := _key_problem(key, context):
            yield problem._replace(span=value.key_span(), fix=_key_fix(key, value, problem, context))
        yield from _check_type(key, value)
        if value.text and (syntax := label_value_problem(value.text)):
            mended = "-".join(value.text.split())
            hint = "change the value" if label_value_problem(mended) else f"did you mean {mended}?"
            yield error("invalid-node-label", value, f"the value {value.text!r} of label {key} {syntax}", hint)


def _check_type(key: str, value: Field) -> Iterator[Finding]:
    if isinstance(value.value, int | float):
        message = f"YAML reads {value.spelling} as {type_name(value.value)}, but the label {key} needs a string"
        yield error("unquoted-label-value", value, message, f'quote it: "{value.spelling}"').fixed_by(quoted(value))


def _key_fix(key: str, at: Field, problem: Finding, context: Context) -> Fix | None:
    """For a slip in a key that the pod needs. A bare key, or one that is often mistaken, may be a team's own label."""
    if problem.rule != "misspelt-node-label" or not is_required(at) or key in context.catalog.mistaken_labels:
        return None
    if any(key in node.root.at("metadata.labels") for node in context.of_kind("Node")):
        return None
    carried = [name for pool in context.cluster.pools for name in pool.labels] if context.cluster else []
    meant = sole_slip(key, [*carried, *context.catalog.node_labels])
    fix = renamed(meant, at) if at.key == key else replaced(at, meant)
    if meant in context.catalog.node_labels:
        return fix if "/" in key else None
    return local(fix)


def _key_problem(key: str, context: Context) -> Finding | None:
    """A finding that still needs its place."""
    if problem := qualified_name_problem(key):
        hint = "write it as key: value" if "=" in key else "write the key as name or example.com/name"
        return error("invalid-node-label", Span(""), f"label key {key!r} {problem}", hint)
    if meant := _misspelt_label(key, context):
        return warning("misspelt-node-label", Span(""), f"{key} is not a known node label", f"did you mean {meant}?")
    return None


def _misspelt_label(key: str, context: Context) -> str | None:
    if context.cluster and context.cluster.complete:
        return None  # Whether the pod fits is then known, and that finding names the near miss.
    carried = [name for pool in context.cluster.pools for name in pool.labels] if context.cluster else []
    return _near_miss(key, tuple(carried), context.catalog)


@lru_cache(maxsize=1024)
def _near_miss(key: str, carried: tuple[str, ...], catalog: ResourceCatalog) -> str | None:
    known = [*carried, *catalog.node_labels]
    if key in known:
        return None
    # Short keys and numbered ones are too like their siblings to judge.
    near = (
        name
        for name in known
        if name.lower() == key.lower()
        or (len(name) > 8 and edit_distance(key, name, 1) == 1 and _digits(key) == _digits(name))
    )
    return catalog.mistaken_labels.get(key) or next(near, None)


def _digits(text: str) -> list[str]:
    return [char for char in text if char.isdigit()]
