"""Running rules, and putting their findings in order."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from typing import Any

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, error, has_errors
from gitops_accel.core.objects import ChartRelease, KubeObject, Workload

# These say only that a value does not fit a schema; another rule at the same place says why.
_GENERAL_RULES = frozenset(
    {
        "unknown-field",
        "wrong-type",
        "invalid-value",
        "missing-field",
        "conflicting-fields",
        "helm-value-type",
        "wrong-unit",
    }
)
# These refuse an object that is well formed, so whether it fits is another question.
_ADMISSION_RULES = ("admission-policy", "pod-security")
# What holds for a patch or a template, whatever the rest of the object turns out to be.
_FRAGMENT_RULES = frozenset(
    {"unknown-field", "wrong-type", "invalid-value", "invalid-resource-name", "unknown-resource-name", "internal-error"}
)


def run_checks(checks: Checks, context: Context) -> Iterator[Finding]:
    yield from _check_objects(checks, context)
    for release in context.releases:
        if id(release.owner) not in context.background:
            yield from _blaming(release.owner, list(check_release(checks, release, context)), context)
    for rendering in context.renderings:
        inner = context.around(rendering)
        found = list(_check_objects(checks, inner))
        owners = dict(inner.blamed)
        for item in found:
            yield from _blaming(owners.get(item), list(rendering.trace(item)), context)
    roots = [*(item.root for item in context.objects[:1]), *context.documents[:1]]
    if roots or context.units:
        at = roots[0] if roots else Span(context.units[0].folder or ".")
        for on_whole in checks.on_whole:
            # Such a check may itself note the objects that its findings are about.
            start = len(context.blamed)
            found = guarded(on_whole, at, context)
            noted = dict(context.blamed[start:])
            _blaming(None, [item for item in found if item not in noted], context)
            yield from found


def _blaming(owner: KubeObject | None, found: list[Finding], context: Context) -> list[Finding]:
    context.blamed += [(item, owner) for item in found]
    return found


def _check_objects(checks: Checks, context: Context) -> Iterator[Finding]:
    faulty: set[int] = set()

    def noting(item: KubeObject, found: list[Finding]) -> list[Finding]:
        if found and has_errors(one for one in found if one.rule not in _ADMISSION_RULES):
            faulty.add(id(item))
        return found and _blaming(item, found, context)

    for group_kind, on_object in checks.on_kind:
        for item in context.objects if group_kind == "*" else context.of_kind(group_kind):
            if id(item) not in context.background:
                yield from noting(item, guarded(on_object, item.root, item, context))
    workloads = [workload for workload in context.workloads if id(workload.owner) not in context.background]
    for workload in workloads:
        for on_workload in checks.on_workload:
            yield from noting(workload.owner, guarded(on_workload, workload.spec, workload, context))
    for workload in workloads if context.cluster else ():
        found = guarded(_place, workload.spec, workload, context)
        if id(workload.owner) in faulty:
            # Where an object has an error already, that it fits nowhere is most often the same mistake.
            context.held += [(item, workload.owner) for item in found if item.rule != "internal-error"]
        else:
            yield from _blaming(workload.owner, found, context)


def _place(workload: Workload, context: Context) -> Iterator[Finding]:
    from gitops_accel.core.placement import placement_of

    placement = placement_of(workload, context)
    for check in context.checks.on_placed:
        for item in guarded(check, workload.spec, placement, context):
            yield item._replace(details=(*item.details, *_changes(workload, context)))


def _changes(workload: Workload, context: Context) -> Iterator[tuple[str, str]]:
    """What the inputs change on the pools that have devices of the pod's vendors."""
    domains = tuple(f"{item.resource.partition('/')[0]}/" for item in workload.requests() if "/" in str(item.resource))
    for pool in context.cluster.pools if context.cluster else ():
        if pool.change and any(name.startswith(domains) for name in pool.allocatable):
            yield pool.name, pool.change


def check_fragments(
    checks: Checks, fragments: Iterable[KubeObject], workloads: Iterable[Workload], context: Context
) -> list[Finding]:
    """Fragments are not in `context`, so no rule counts them as objects, and they are placed on no node."""
    alone = copy(context)
    alone.cluster, alone.unchecked = None, []
    found: list[Finding] = []
    for item in fragments:
        for on_object in (check for group_kind, check in checks.on_kind if group_kind == "*"):
            found += guarded(on_object, item.root, item, alone)
    for workload in workloads:
        for on_workload in checks.on_workload:
            found += guarded(on_workload, workload.spec, workload, alone)
    return [item for item in found if item.rule in _FRAGMENT_RULES]


def check_release(checks: Checks, release: ChartRelease, context: Context) -> Iterator[Finding]:
    # The checks of every chart come first, so that a vendor's can see what was rendered.
    for chart, check in sorted(checks.on_chart, key=lambda entry: entry[0] != "*"):
        if chart in ("*", release.chart):
            yield from guarded(check, release.at, release, context)


def guarded(check: Callable[..., Iterable[Finding]], at: Field | Span, *arguments: Any) -> list[Finding]:
    """A rule that crashes fails the run, and the others go on."""
    try:
        return list(check(*arguments))
    except Exception as crash:
        message = f"the check {check.__module__}.{check.__name__} crashed: {type(crash).__name__}: {crash}"
        return [error("internal-error", at, message, "this is a bug in gitops-accel: please report it with this input")]


def tidy(findings: Iterable[Finding]) -> list[Finding]:
    """In order of place, and one for each cause."""
    unique = list(dict.fromkeys(findings))
    explained = {
        _position(item.span) for item in unique if item.severity == "error" and item.rule not in _GENERAL_RULES
    }
    kept = [item for item in unique if item.rule not in _GENERAL_RULES or _position(item.span) not in explained]
    # What a cluster model makes certain need not also be suspected.
    certain = {(item.rule, _position(item.span)) for item in kept if item.severity == "error"}
    kept = [item for item in kept if item.severity == "error" or (item.rule, _position(item.span)) not in certain]
    return sorted(kept, key=lambda item: (*_position(item.span), item.rule, item.message))


def _position(span: Span) -> tuple[str, int, int]:
    return span.path, span.line, span.column
