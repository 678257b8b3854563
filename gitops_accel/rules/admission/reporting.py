"""The findings of every bound policy on an object, and on what its controller would make."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field, KeyPath, Span
from gitops_accel.core.finding import Finding, Severity, Unchecked, finding
from gitops_accel.core.namespaces import likeliest
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.admission.doubts import doubt_about, is_refused_earlier, mutator_of
from gitops_accel.rules.admission.kinds import BINDING, POLICY
from gitops_accel.rules.admission.matching import Match, match_resources, match_selectors
from gitops_accel.rules.admission.requests import Request, View, made_by, request_for, view_of
from gitops_accel.rules.admission.verdicts import Breach, Params, Trial, params_for
from gitops_accel.rules.builtin.apis import kinds_listed
from gitops_accel.rules.cel.evaluate import Unsupported

# From the gravest.
_ACTIONS: dict[str, tuple[Severity, str]] = {
    "Deny": ("error", "denies"),
    "Warn": ("warning", "warns of"),
    "Audit": ("note", "audits"),
}
_RANKS = ("error", "warning", "note")
_EXEMPT_KINDS = ("AdmissionPolicy", "AdmissionPolicyBinding", "Review")
_CONFIG_GROUPS = (".config.k8s.io", ".config.kubernetes.io")


class _Bound(NamedTuple):
    policy: KubeObject
    binding: KubeObject
    action: tuple[Severity, str]
    doubt: str | None


def check_policies(item: KubeObject, context: Context) -> Iterator[Finding]:
    is_exempt = item.group.endswith(".k8s.io") and item.kind.endswith(_EXEMPT_KINDS)
    if is_exempt or item.group.endswith(_CONFIG_GROUPS) or (not item.group and item.kind in kinds_listed("notStored")):
        return
    requests = [request_for(item, context), *made_by(item, context)]
    view = cache(lambda index: view_of(requests[index], context))
    for pairs in _pairs(item.path, context):
        # What a controller makes is reported only where the policy is harder on it than on the manifest.
        reported = len(_RANKS)
        for index, request in enumerate(requests):
            found: dict[KeyPath, Finding] = {}
            for bound in (bound for bound in pairs if _RANKS.index(bound.action[0]) < reported):
                if (match := _match_rules(bound, request)) and (seen := view(index)):
                    for expression, new in _judge(bound, match, request, seen, context):
                        found[expression.path] = min(found.get(expression.path, new), new, key=_rank)
            kept = [new for new in found.values() if _rank(new) < reported]
            if kept and is_refused_earlier(item, context):
                return
            yield from kept
            if not request.workload and request.item.kind != "PersistentVolumeClaim":
                reported = min([reported, *map(_rank, kept)])


def _rank(item: Finding) -> int:
    return _RANKS.index(item.severity)


@lru_cache(maxsize=64)
def _pairs(path: str, context: Context) -> list[list[_Bound]]:
    """Each policy with its bindings. Of namesakes that differ, the nearest to `path` counts."""

    def chosen(objects: Sequence[KubeObject]) -> Iterator[tuple[KubeObject, str | None]]:
        namesakes: dict[str, list[KubeObject]] = {}
        for one in objects:
            namesakes.setdefault(one.name, []).append(one)
        for variants in namesakes.values():
            best, is_certain = likeliest(path, variants, lambda one: one.root["spec"].value)
            for one in [best] if best else variants:
                yield one, None if is_certain else f"the inputs define {one} more than once"

    by_policy: dict[str | None, list[tuple[KubeObject, str | None]]] = {}
    for binding, doubt in chosen(context.of_kind(BINDING)):
        by_policy.setdefault(binding.root["spec"]["policyName"].text, []).append((binding, doubt))
    return [
        [
            _Bound(policy, binding, action, doubt or other)
            for binding, other in by_policy.get(policy.name, ())
            if (action := _action(binding))
        ]
        for policy, doubt in chosen(context.of_kind(POLICY))
    ]


def _match_rules(bound: _Bound, request: Request) -> Match | None:
    match = match_resources(bound.policy.root.at("spec.matchConstraints"), request)
    narrowed = match and match_resources(bound.binding.root.at("spec.matchResources"), request)
    return match._replace(unknown=match.unknown or narrowed.unknown) if match and narrowed else None


def _action(binding: KubeObject) -> tuple[Severity, str] | None:
    actions = binding.root["spec"]["validationActions"].texts
    return next((_ACTIONS[name] for name in _ACTIONS if name in actions), None)


def _judge(
    bound: _Bound, match: Match, request: Request, view: View, context: Context
) -> Iterator[tuple[Field, Finding]]:
    policy, binding = bound.policy, bound.binding
    for selectors in (policy.root.at("spec.matchConstraints"), binding.root.at("spec.matchResources")):
        if (narrowed := match_selectors(match, selectors, request, view, context)) is None:
            return
        match = narrowed
    if is_refused_earlier(policy, context) or is_refused_earlier(binding, context):
        return
    unchecked = partial(_leave_unchecked, policy, request, context)
    try:
        if request.workload and request.workload.partial:
            raise Unsupported("the pod is put together by a controller")
        if match.version != request.resource.version and not request.resource.converts_plainly:
            raise Unsupported(match.unknown or f"it sees the object converted to {match.version}")
        all_params = params_for(policy, binding, request, context)
    except Unsupported as reason:
        return unchecked(str(reason))
    for params in all_params:
        for breach in Trial(policy, request, view, match, params, context, unchecked).breaches():
            if match.unknown:
                unchecked(f"{match.unknown}; if the policy applies, it fails")
            elif re.search(r"\$\{\w", str(policy.root["spec"].value)):
                unchecked("the policy has a variable that is yet to be filled in")
            else:
                yield breach.expression, _finding(bound, breach, request, params, match.doubt or view.doubt, context)
    return None


def _leave_unchecked(policy: KubeObject, request: Request, context: Context, reason: str) -> None:
    subject = f"the {request.resource.plural} that it makes" if request.is_made else request.item.kind
    context.unchecked.append(Unchecked(request.owner.path, f"policy {policy.name} on {subject}: {reason}"))


def _finding(
    bound: _Bound, breach: Breach, request: Request, params: Params, doubt: str | None, context: Context
) -> Finding:
    policy, binding = bound.policy, bound.binding
    # The server denies when an audit annotation fails, whatever the binding says.
    severity, verb = _ACTIONS["Deny"] if breach.expression.key == "valueExpression" else bound.action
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
