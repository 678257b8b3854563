"""The findings of every bound policy on an object, and on what its controller would make."""

from collections.abc import Iterable, Iterator

from gitops_accel.core.check import Context
from gitops_accel.core.field import KeyPath, Span
from gitops_accel.core.finding import Finding, Unchecked, finding
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.admission.bindings import ACTIONS, Bindings, Bound, bindings_for
from gitops_accel.rules.admission.doubts import doubt_about, is_refused_earlier, mutator_of
from gitops_accel.rules.admission.judging import judge, screen
from gitops_accel.rules.admission.params import Params
from gitops_accel.rules.admission.requests import Request, made_by, request_for
from gitops_accel.rules.admission.verdicts import Breach
from gitops_accel.rules.admission.views import view_of

_RANKS = ("error", "warning", "note")


def check_policies(item: KubeObject, context: Context) -> Iterable[Finding]:
    bindings = bindings_for(item.path, context)
    requests = made_by(item, bindings.made_kinds, context)
    if bindings.panel_for(item):
        requests.insert(0, request_for(item, context))
    unchecked: list[str] = []
    for request in requests:
        panel = bindings.panel_for(request.item)
        if (reasons := screen(request, panel, context) if panel else []) is None:
            return _report(item, requests, bindings, context)
        unchecked += reasons
    for reason in unchecked:
        context.unchecked.append(Unchecked(item.path, reason))
    return ()


def _report(item: KubeObject, requests: list[Request], bindings: Bindings, context: Context) -> Iterator[Finding]:
    """Judges the whole of each object, so a finding never rests on a part of one."""

    def leave(reason: str) -> None:
        context.unchecked.append(Unchecked(item.path, reason))

    views = [(request, view) for request in requests if (view := view_of(request, context))]
    for pairs in bindings.by_policy:
        # What a controller makes is reported only where the policy is harder on it than on the manifest.
        reported = len(_RANKS)
        for request, view in views:
            found: dict[KeyPath, Finding] = {}
            for bound in (bound for bound in pairs if _RANKS.index(bound.action[0]) < reported):
                for breach, params, doubt in judge(bound, request, view, context, leave):
                    new = _finding(bound, breach, request, params, doubt or view.doubt, context)
                    found[breach.expression.path] = min(found.get(breach.expression.path, new), new, key=_rank)
            kept = [new for new in found.values() if _rank(new) < reported]
            if kept and is_refused_earlier(item, context):
                return
            yield from kept
            if not request.workload and request.item.kind != "PersistentVolumeClaim":
                reported = min([reported, *map(_rank, kept)])


def _rank(item: Finding) -> int:
    return _RANKS.index(item.severity)


def _finding(
    bound: Bound, breach: Breach, request: Request, params: Params, doubt: str | None, context: Context
) -> Finding:
    policy, binding = bound.policy.item, bound.binding
    # The server denies when an audit annotation fails, whatever the binding says.
    severity, verb = ACTIONS["Deny"] if breach.expression.key == "valueExpression" else bound.action
    details = [
        ("policy", str(breach.expression.span())),
        ("binding", f"{binding.name}, at {binding.root.at('metadata.name').span()}"),
    ]
    if params.item:
        details.append(("params", f"{params.item}, at {params.item.root.at('metadata.name').span()}"))
    doubt = bound.doubt or params.doubt or doubt or doubt_about(request.owner, binding, context)
    if severity == "error" and not doubt and (mutator := mutator_of(request, context)):
        doubt = f"{mutator} may change it first"
    if severity == "error" and doubt:
        severity, details = "warning", [*details, ("note", doubt)]
    hint = "change it so that the policy holds"
    if breach.is_failure:
        hint = "mend the expression, or give it what it reads: under failurePolicy Fail an error is a breach"
    message = f"policy {policy.name} {verb} {request}: {breach.message}"
    return finding(severity, "admission-policy", _place(request, breach.path()), message, hint, details)


def _place(request: Request, path: KeyPath) -> Span:
    """The deepest part of the path that is written; else the object."""
    field = request.item.root.follow(path)
    while field.parent is not None and not field.present:
        field = field.parent
    if len(field.path) > len(request.item.root.path) and field.present:
        return field.span()
    if request.is_made:
        return (request.workload.spec if request.workload else request.item.root["spec"]).span()
    name = request.owner.root.at("metadata.name")
    return (name if name.present else request.owner.root["kind"]).span()
