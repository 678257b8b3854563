"""Running the rules of each scope, on all cores where there is much to do."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from gitops_accel.core.check import Check, Context
from gitops_accel.core.crashes import CRASH_RULE, crashed
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, Unchecked, has_errors
from gitops_accel.core.objects import ChartRelease, KubeObject, Workload
from gitops_accel.pipeline.checking.tidying import ADMISSION_RULES
from gitops_accel.source.parallel import in_parallel, shares

_OBJECTS_PER_JOB = 50
# What holds for a patch or a template, whatever the rest of the object turns out to be.
_FRAGMENT_RULES = frozenset(
    {"unknown-field", "wrong-type", "invalid-value", "invalid-resource-name", "unknown-resource-name", CRASH_RULE}
)


class _Results(NamedTuple):
    """Of some objects of one scope, each known by its place in the scope. A worker can send this."""

    found: list[tuple[Finding, int]]
    # Where an object has an error already, that it fits nowhere is most often the same mistake.
    held: list[tuple[Finding, int]]
    unchecked: list[Unchecked]


def run_checks(contexts: Sequence[Context]) -> list[Finding]:
    """Also fills each context's `blamed`, `held` and `unchecked`."""
    runs = [_ObjectRun(context) for context in contexts]
    parts = [(run, places) for run in runs for places in shares(run.places, _OBJECTS_PER_JOB)]
    jobs: list[Callable[[], Any]] = [lambda: [item for context in contexts for item in _check_scope(context)]]
    jobs += [partial(run.check, places) for run, places in parts]
    # Many small scopes are no reason to start workers.
    is_much = sum(len(run.places) for run in runs) > 3 * _OBJECTS_PER_JOB
    of_scopes, *results = in_parallel(jobs, "running rules", are_batches=True, may_fork=is_much)
    found = []
    for (run, _), result in zip(parts, results, strict=True):
        context = run.context
        context.blamed += [(item, context.objects[place]) for item, place in result.found]
        context.held += [(item, context.objects[place]) for item, place in result.held]
        context.unchecked += result.unchecked
        found += [item for item, _ in result.found]
    return [*found, *of_scopes]


class _ObjectRun:
    """The checks that look at one object and its pods."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.places = [place for place, item in enumerate(context.objects) if id(item) not in context.background]
        self._by_kind: dict[str, list[Check[KubeObject]]] = {}
        self._pods: dict[int, list[Workload]] = {}
        for workload in context.workloads:
            self._pods.setdefault(id(workload.owner), []).append(workload)

    def check(self, places: Iterable[int]) -> _Results:
        context = self.context
        results, gaps, crashes = _Results([], [], []), len(context.unchecked), len(context.crashes)
        for place in places:
            item = context.objects[place]
            found = _run(self._checks_of(item.group_kind), item.root, item, context)
            pods = self._pods.get(id(item), ())
            for workload in pods:
                found += _run(context.checks.on_workload, workload.spec, workload, context)
            if context.cluster:
                is_faulty = has_errors(one for one in found if one.rule not in (*ADMISSION_RULES, CRASH_RULE))
                for one in (one for pod in pods for one in guarded(_place, pod.spec, pod, context)):
                    if is_faulty and one.rule != CRASH_RULE:
                        results.held.append((one, place))
                    else:
                        found.append(one)
            if found or len(context.crashes) > crashes:
                results.found.extend((one, place) for one in (*found, *context.crashes[crashes:]))
                del context.crashes[crashes:]
        results.unchecked.extend(dict.fromkeys(context.unchecked[gaps:]))
        del context.unchecked[gaps:]
        return results

    def _checks_of(self, group_kind: str) -> list[Check[KubeObject]]:
        if group_kind not in self._by_kind:
            registered = self.context.checks.on_kind
            self._by_kind[group_kind] = [check for kind, check in registered if kind in ("*", group_kind)]
        return self._by_kind[group_kind]


def _check_scope(context: Context) -> Iterator[Finding]:
    """Releases, what their charts render, and the checks that see all objects together."""
    for release in context.releases:
        if id(release.owner) not in context.background:
            yield from _blaming(release.owner, check_release(release, context), context)
    for rendering in context.renderings:
        run = _ObjectRun(context.around(rendering))
        for item, place in run.check(run.places).found:
            yield from _blaming(run.context.objects[place], list(rendering.trace(item)), context)
    roots = [*(item.root for item in context.objects[:1]), *context.documents[:1]]
    if roots or context.units:
        at = roots[0] if roots else Span(context.units[0].folder or ".")
        for on_whole in context.checks.on_whole:
            # Such a check may itself note the objects that its findings are about.
            start = len(context.blamed)
            found = guarded(on_whole, at, context)
            noted = dict(context.blamed[start:])
            _blaming(None, [item for item in found if item not in noted], context)
            yield from found
    yield from context.crashes


def _blaming(owner: KubeObject | None, found: list[Finding], context: Context) -> list[Finding]:
    context.blamed += [(item, owner) for item in found]
    return found


def _place(workload: Workload, context: Context) -> Iterator[Finding]:
    from gitops_accel.core.placement import placement_of

    for item in _run(context.checks.on_placed, workload.spec, placement_of(workload, context), context):
        yield item._replace(details=(*item.details, *_changes(workload, context)))


def _changes(workload: Workload, context: Context) -> Iterator[tuple[str, str]]:
    """What the inputs change on the pools that have devices of the pod's vendors."""
    domains = tuple(f"{item.resource.partition('/')[0]}/" for item in workload.requests() if "/" in str(item.resource))
    for pool in context.cluster.pools if context.cluster else ():
        if pool.change and any(name.startswith(domains) for name in pool.allocatable):
            yield pool.name, pool.change


def check_fragments(fragments: Sequence[KubeObject], workloads: Iterable[Workload], context: Context) -> list[Finding]:
    """Fragments are not in `context`, so no rule counts them as objects, and they are placed on no node."""
    if not fragments:
        return []
    alone = context.copy()
    alone.cluster, alone.unchecked = None, []
    alone.choose_checks([item.root.value for item in fragments])
    on_any = [check for group_kind, check in alone.checks.on_kind if group_kind == "*"]
    found = [one for item in fragments for one in _run(on_any, item.root, item, alone)]
    found += [one for pod in workloads for one in _run(alone.checks.on_workload, pod.spec, pod, alone)]
    return [item for item in found if item.rule in _FRAGMENT_RULES]


def check_release(release: ChartRelease, context: Context) -> list[Finding]:
    # The checks of every chart come first, so that a vendor's can see what was rendered.
    ordered = sorted(context.checks.on_chart, key=lambda entry: entry[0] != "*")
    return _run([check for chart, check in ordered if chart in ("*", release.chart)], release.at, release, context)


def guarded(check: Callable[..., Iterable[Finding]], at: Field | Span, *arguments: Any) -> list[Finding]:
    return _run([check], at, *arguments)


def _run(checks: Iterable[Callable[..., Iterable[Finding]]], at: Field | Span, *arguments: Any) -> list[Finding]:
    """A rule that crashes fails the run. What it had found stays, and the others go on."""
    found: list[Finding] = []
    for check in checks:
        try:
            found += check(*arguments)
        except Exception as crash:
            found.append(crashed(check, at, crash))
    return found
