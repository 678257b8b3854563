"""Reasons why the server may not see an object as the files have it, or at all."""

from gitops_accel.core.check import Context
from gitops_accel.core.finding import has_errors
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.acceptance import acceptance
from gitops_accel.rules.admission.matching import match_resources, match_selectors
from gitops_accel.rules.admission.requests import Request, units_by_object, view_of
from gitops_accel.source.placeholders import holds_placeholder

_GROUP = "admissionregistration.k8s.io"
# Policy engines register their webhooks themselves.
_ENGINES = {
    "kyverno.io/ClusterPolicy": "spec.rules[].mutate",
    "kyverno.io/Policy": "spec.rules[].mutate",
    "policies.kyverno.io/MutatingPolicy": "spec",
    "mutations.gatekeeper.sh/Assign": "spec",
    "mutations.gatekeeper.sh/AssignImage": "spec",
    "mutations.gatekeeper.sh/AssignMetadata": "spec",
    "mutations.gatekeeper.sh/ModifySet": "spec",
}


def is_refused_earlier(item: KubeObject, context: Context) -> bool:
    """Validation comes before these checks. A placeholder may fail it here, and be right once it is filled in."""
    return not holds_placeholder(item.root.value) and has_errors(acceptance(item, context))


def doubt_about(item: KubeObject, context: Context) -> str | None:
    unit = units_by_object(context).get(id(item))
    return "its overlay or variables could not be worked out in full" if unit and not unit.complete else None


def mutator_of(request: Request, context: Context) -> KubeObject | None:
    """Something among the inputs that may change the object before it is judged."""
    for kind, mark in _ENGINES.items():
        for item in context.of_kind(kind):
            if item.root.find(mark) and item.namespace in (None, request.namespace):
                return item
    webhooks = context.of_kind(f"{_GROUP}/MutatingWebhookConfiguration")
    policies = context.of_kind(f"{_GROUP}/MutatingAdmissionPolicy")
    matchers = [(item, hook, "rules") for item in webhooks for hook in item.root.find("webhooks[]")]
    matchers += [(item, item.root.at("spec.matchConstraints"), "resourceRules") for item in policies]
    for item, match, rules in matchers:
        if match[rules].elements() and (found := match_resources(match, request, rules)):
            view = view_of(request, context)
            if view and match_selectors(found, match, request, view, context):
                return item
    return None
