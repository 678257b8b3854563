"""Reasons why the server may not see an object as the files have it, or at all."""

import os
from functools import lru_cache

from gitops_accel.core.check import Context
from gitops_accel.core.finding import has_errors
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.acceptance import acceptance
from gitops_accel.rules.admission.matching import match_resources, match_selectors
from gitops_accel.rules.admission.requests import Request, units_by_object
from gitops_accel.rules.admission.views import view_of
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


@lru_cache(maxsize=1024)
def is_refused_earlier(item: KubeObject, context: Context) -> bool:
    """Validation comes before these checks. A placeholder may fail it here, and be right once it is filled in."""
    return not holds_placeholder(item.root.value) and has_errors(acceptance(item, context))


def doubt_about(item: KubeObject, judge: KubeObject, context: Context) -> str | None:
    """`judge` is the binding, or what labels the namespace."""
    unit, judges_unit = (units_by_object(context).get(id(one)) for one in (item, judge))
    if unit and not unit.complete:
        return "its overlay or variables could not be worked out in full"
    is_tied = unit and judges_unit and (unit is judges_unit or (unit.owner and judges_unit.owner))
    is_below = _folder(item).startswith(_folder(judge))
    if not is_tied and not is_below and (twice := _defined_twice(context)):
        return f"{judge} may be for another cluster: the inputs are for several, as they define {twice} twice"
    return None


def _folder(item: KubeObject) -> str:
    return os.path.join(os.path.dirname(os.path.abspath(item.path)), "")


@lru_cache(maxsize=1)
def _defined_twice(context: Context) -> KubeObject | None:
    """An object that two folders define differently."""
    seen: dict[tuple[str, str | None, str], KubeObject] = {}
    for item in context.objects:
        if item.namespace and id(item) not in context.background:
            first = seen.setdefault((item.group_kind, item.namespace, item.name), item)
            if first is not item and _folder(first) != _folder(item) and first.root.value != item.root.value:
                return item
    return None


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
