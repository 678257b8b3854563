"""Whether a policy, a binding or a webhook applies to a request."""

from typing import NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.namespaces import namespace_for
from gitops_accel.core.pod_topology import requirement_in, selects
from gitops_accel.rules.admission.requests import Request, Resource
from gitops_accel.rules.admission.stored import NAME_LABEL
from gitops_accel.rules.admission.views import View
from gitops_accel.source.placeholders import holds_placeholder

_UNKNOWN_LABEL = "it selects by a label whose value is not known"


class Match(NamedTuple):
    # The version that the object is shown in.
    version: str
    # What is unknown, where it only may apply.
    unknown: str | None = None
    # Why it is not quite certain to apply.
    doubt: str | None = None


def match_resources(match: Field, request: Request, rules: str = "resourceRules") -> Match | None:
    """By the rules alone. Without any, everything matches."""
    is_equivalent = match["matchPolicy"].text != "Exact"
    excluded = _first_match(match["excludeResourceRules"].elements(), request, is_equivalent)
    if excluded and not excluded.unknown:
        return None
    listed = match[rules].elements()
    found = _first_match(listed, request, is_equivalent) if listed else Match(request.resource.version)
    return found._replace(unknown=excluded.unknown) if found and excluded else found


def may_match(match: Field, resource: Resource) -> bool:
    """False where no request for this kind matches."""
    rules = match["resourceRules"].elements()
    return not rules or any(_covers(rule, resource) for rule in rules)


def _has(rule: Field, key: str, *values: str) -> bool:
    return not {"*", *values}.isdisjoint(rule[key].texts)


def _covers(rule: Field, resource: Resource) -> bool:
    is_listed = _has(rule, "resources", resource.plural, "*/*", f"{resource.plural}/*")
    return is_listed and _has(rule, "operations", "CREATE") and _has(rule, "apiGroups", resource.group)


def _first_match(rules: list[Field], request: Request, is_equivalent: bool) -> Match | None:
    resource = request.resource
    found = []
    for rule in rules:
        if not _covers(rule, resource):
            continue
        unknown, scope, names = None, rule["scope"].text or "*", rule["resourceNames"].texts
        if scope != "*" and resource.is_namespaced is None:
            unknown = f"no CRD says whether {resource.kind} has a namespace"
        elif scope != "*" and resource.is_namespaced != (scope == "Namespaced"):
            continue
        if names and (request.is_made or request.item.name not in names):
            continue
        if _has(rule, "apiVersions", resource.version):
            found.append(Match(resource.version, unknown))
        for version in rule["apiVersions"].texts if is_equivalent else ():
            if resource.versions is None:
                found.append(Match(version, f"no CRD says whether {resource.kind} has the version {version}"))
            elif version in resource.versions:
                found.append(Match(version, unknown))
    return min(found, key=lambda item: (bool(item.unknown), item.version != resource.version), default=None)


def match_selectors(found: Match, match: Field, request: Request, view: View, context: Context) -> Match | None:
    if not match["objectSelector"].value and not match["namespaceSelector"].value:
        return found
    own = request.item.root.derive(view.value).at("metadata.labels").strings
    unsure = {key for key, value in own.items() if holds_placeholder(value)} | view.unknown
    verdicts = [(_selects(match["objectSelector"], own, unsure), _UNKNOWN_LABEL)]
    selector = match["namespaceSelector"]
    if request.item.group_kind == "Namespace":
        verdicts.append((_selects(selector, own, unsure), _UNKNOWN_LABEL))
    elif request.resource.is_namespaced is not False and selector_keys(selector):
        name = request.namespace
        labels = {NAME_LABEL: name} if name else {}
        if namespace := namespace_for(name, request.owner.path, context):
            written = namespace.metadata["labels"].strings
            unsure = {key for key, value in written.items() if holds_placeholder(value)}
            verdicts.append((_selects(selector, written | labels, unsure), _UNKNOWN_LABEL))
            if not namespace.is_certain and selector_keys(selector) - labels.keys():
                found = found._replace(doubt="the inputs define this namespace more than once, with other labels")
        else:
            why = f"the labels of namespace {name} are not among the inputs" if name else "its namespace is not stated"
            verdicts.append((_selects(selector, labels, selector_keys(selector) - labels.keys()), why))
    if any(verdict is False for verdict, _ in verdicts):
        return None
    return found._replace(unknown=found.unknown or next((why for verdict, why in verdicts if verdict is None), None))


def selector_keys(selector: Field) -> set[str]:
    return {
        *selector["matchLabels"].mapping,
        *(requirement_in(item).key for item in selector.find("matchExpressions[]")),
    }


def _selects(selector: Field, labels: dict[str, str], unsure: set[str]) -> bool | None:
    """None where the answer hangs on the `unsure` keys."""
    pairs = selector["matchLabels"].strings
    sure = {
        "matchLabels": {key: pairs[key] for key in pairs if key not in unsure and not holds_placeholder(pairs[key])},
        "matchExpressions": [
            item.value
            for item in selector["matchExpressions"].elements()
            if item["key"].text not in unsure and not holds_placeholder(item.value)
        ],
    }
    if not selects(selector.derive(sure), labels):
        return False
    return True if unsure.isdisjoint(selector_keys(selector)) and not holds_placeholder(selector.value) else None
