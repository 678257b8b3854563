"""Putting a request before the policies. Requests that look alike to them are judged once."""

from collections.abc import Callable, Iterator

from gitops_accel.core.check import Context
from gitops_accel.core.namespaces import namespace_for
from gitops_accel.rules.admission.bindings import Bound, Panel
from gitops_accel.rules.admission.doubts import is_refused_earlier
from gitops_accel.rules.admission.matching import Match, match_resources, match_selectors
from gitops_accel.rules.admission.params import Params
from gitops_accel.rules.admission.requests import Request
from gitops_accel.rules.admission.verdicts import Breach, Trial
from gitops_accel.rules.admission.views import View, draft_of, finished
from gitops_accel.rules.cel.evaluate import Unsupported


def screen(request: Request, panel: Panel, context: Context) -> list[str] | None:
    """None where a policy is breached. Otherwise what is left unchecked, and why.

    The answer is worked out from the draft and the rest of the key alone, so it is the same whichever request is first.
    """
    draft = draft_of(request, panel.reach, context)
    namespace = namespace_for(request.namespace, request.owner.path, context)
    key = (
        repr((draft.written, draft.maker, draft.claims, *(draft.givens or ()))),
        draft.unknown,
        request.namespace,
        namespace and (id(namespace.item), namespace.is_certain),
        request.resource.is_namespaced,
        request.is_made,
        request.workload and request.workload.partial,
        panel.reads_name and request.item.name,
        *[tuple(source.choices(request)) for source in panel.param_sources],
    )
    if key not in panel.verdicts:
        reasons: list[str] = []
        view = finished(draft, request, context)
        found = (one for bound in panel.bounds if view for one in judge(bound, request, view, context, reasons.append))
        panel.verdicts[key] = None if any(found) else reasons
    return panel.verdicts[key]


def judge(
    bound: Bound, request: Request, view: View, context: Context, leave: Callable[[str], None]
) -> Iterator[tuple[Breach, Params, str | None]]:
    """Each breach, with any doubt that the policy applies. `leave` is told what cannot be decided."""
    policy, match = bound.policy, _match(bound, request, view, context)
    if not match or is_refused_earlier(policy.item, context) or is_refused_earlier(bound.binding, context):
        return

    def unchecked(reason: str) -> None:
        subject = f"the {request.resource.plural} that it makes" if request.is_made else request.item.kind
        leave(f"policy {policy.item.name} on {subject}: {reason}")

    try:
        if request.workload and request.workload.partial:
            raise Unsupported("the pod is put together by a controller")
        if match.version != request.resource.version and not request.resource.converts_plainly:
            raise Unsupported(match.unknown or f"it sees the object converted to {match.version}")
        all_params = bound.params.params_for(request)
    except Unsupported as reason:
        unchecked(str(reason))
        return
    for params in all_params:
        for breach in Trial(policy, request, view, match, params, context, unchecked).breaches():
            if match.unknown:
                unchecked(f"{match.unknown}; if the policy applies, it fails")
            elif policy.is_unfilled:
                unchecked("the policy has a variable that is yet to be filled in")
            else:
                yield breach, params, match.doubt


def _match(bound: Bound, request: Request, view: View, context: Context) -> Match | None:
    match = match_resources(bound.matchers[0], request)
    narrowed = match and match_resources(bound.matchers[1], request)
    match = match._replace(unknown=match.unknown or narrowed.unknown) if match and narrowed else None
    for matcher in bound.matchers:
        match = match and match_selectors(match, matcher, request, view, context)
    return match
