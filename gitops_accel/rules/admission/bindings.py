"""The policies and bindings of a context, read once and sorted by the kinds that they may match."""

import re
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Severity
from gitops_accel.core.namespaces import Namesakes, by_name
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.admission.kinds import BINDING, POLICY
from gitops_accel.rules.admission.matching import may_match, selector_keys
from gitops_accel.rules.admission.params import Choice, ParamSource
from gitops_accel.rules.admission.reach import Reach, paths_read, reads_request_name, tree_of
from gitops_accel.rules.admission.requests import MADE_KINDS, Resource, resource_of
from gitops_accel.rules.builtin.apis import kinds_listed
from gitops_accel.rules.cel.policy import Program, program_of

# From the gravest.
ACTIONS: dict[str, tuple[Severity, str]] = {
    "Deny": ("error", "denies"),
    "Warn": ("warning", "warns of"),
    "Audit": ("note", "audits"),
}
_EXEMPT_KINDS = ("AdmissionPolicy", "AdmissionPolicyBinding", "Review")
_CONFIG_GROUPS = (".config.k8s.io", ".config.kubernetes.io")


class Policy:
    def __init__(self, item: KubeObject) -> None:
        spec = item.root["spec"]
        self.item = item
        self.conditions = spec.find("matchConditions[].expression")
        self.validations = [*spec.find("validations[].expression"), *spec.find("auditAnnotations[].valueExpression")]
        self.fails_closed = spec["failurePolicy"].text != "Ignore"
        self.is_unfilled = re.search(r"\$\{\w", str(spec.value)) is not None
        named = spec["variables"].elements()
        self._variables = tuple((one["name"].text or "", one["expression"].text or "") for one in named)

    def program(self, expression: Field) -> Program:
        return program_of(expression.text or "", self._variables)


class Bound(NamedTuple):
    policy: Policy
    binding: KubeObject
    action: tuple[Severity, str]
    doubt: str | None
    # The policy's `matchConstraints`, and the binding's `matchResources`.
    matchers: tuple[Field, Field]
    params: ParamSource


class Panel:
    """The bound policies that may match one kind, and what they can tell its objects apart by."""

    def __init__(self, bounds: list[Bound], resource: Resource) -> None:
        self.bounds = bounds
        self.param_sources = [bound.params for bound in bounds if bound.params.has_any]
        policies = {bound.policy for bound in bounds}
        programs = [one.program(expression) for one in policies for expression in (*one.conditions, *one.validations)]
        matchers = [matcher for bound in bounds for matcher in bound.matchers]
        # A Namespace is selected by its own labels.
        selectors = ("objectSelector", "namespaceSelector") if resource.kind == "Namespace" else ("objectSelector",)
        labels = {key for matcher in matchers for name in selectors for key in selector_keys(matcher[name])}
        paths = [path for program in programs for path in paths_read(program)]
        paths += [("metadata", "labels")] if labels else []
        words = labels.union(["metadata.name"], *(program.words for program in programs))
        self.reach = Reach(tree_of(paths, resource.shape), frozenset(words))
        self.reads_name = any(map(reads_request_name, programs)) or any(
            matcher.find(f"{rules}[].resourceNames")
            for matcher in matchers
            for rules in ("resourceRules", "excludeResourceRules")
        )
        # For each way that a request can look to them: why any is left unchecked, or None if any is breached.
        self.verdicts: dict[Hashable, list[str] | None] = {}


class Bindings:
    """The policies that hold for a file, each with its bindings."""

    def __init__(self, by_policy: list[list[Bound]], sample: KubeObject, context: Context) -> None:
        self.by_policy, self._context = by_policy, context
        self._panels: dict[tuple[str, str], Panel | None] = {}
        made = (KubeObject(sample.root.derive({}), "", version, kind) for kind, version in MADE_KINDS.items())
        self.made_kinds = {item.kind for item in made if self.panel_for(item)}

    def panel_for(self, item: KubeObject) -> Panel | None:
        key = item.api_version, item.kind
        if key not in self._panels:
            resource = resource_of(item, self._context)
            bounds = [
                bound
                for pairs in ([] if _is_exempt(item) else self.by_policy)
                for bound in pairs
                if all(may_match(matcher, resource) for matcher in bound.matchers)
            ]
            self._panels[key] = Panel(bounds, resource) if bounds else None
        return self._panels[key]


def bindings_for(path: str, context: Context) -> Bindings:
    """Of namesakes that differ, the nearest to `path` counts."""
    return _index(context).bindings_for(path)


class _Index:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._policies, self._bindings = (
            list(by_name(context.of_kind(kind), lambda one: one.root["spec"].value).values())
            for kind in (POLICY, BINDING)
        )
        self._disputed = [variants for variants in (*self._policies, *self._bindings) if not variants.agree]
        self._by_path: dict[str, Bindings] = {}
        self._by_choices: dict[tuple[Choice, ...], Bindings] = {}

    def bindings_for(self, path: str) -> Bindings:
        if path not in self._by_path:
            choices = tuple([variants.likeliest(path) for variants in self._disputed])
            if choices not in self._by_choices:
                self._by_choices[choices] = Bindings(list(self._pairs(path)), self._policies[0].items[0], self._context)
            self._by_path[path] = self._by_choices[choices]
        return self._by_path[path]

    def _pairs(self, path: str) -> Iterator[list[Bound]]:
        by_policy: dict[str | None, list[tuple[KubeObject, str | None]]] = {}
        for binding, doubt in _chosen(self._bindings, path):
            by_policy.setdefault(binding.root["spec"]["policyName"].text, []).append((binding, doubt))
        for item, doubt in _chosen(self._policies, path):
            policy, bounds = Policy(item), []
            for binding, other in by_policy.get(item.name, ()):
                if action := _action(binding):
                    matchers = item.root.at("spec.matchConstraints"), binding.root.at("spec.matchResources")
                    params = ParamSource(item, binding, self._context)
                    bounds.append(Bound(policy, binding, action, doubt or other, matchers, params))
            yield bounds


@lru_cache(maxsize=1)
def _index(context: Context) -> _Index:
    return _Index(context)


def _chosen(namesakes: list[Namesakes], path: str) -> Iterator[tuple[KubeObject, str | None]]:
    for variants in namesakes:
        best, is_certain = variants.likeliest(path)
        distinct: dict[str, KubeObject] = {}
        for one in [best] if best else variants.items:
            distinct.setdefault(repr(variants.gist(one)), one)
        for one in distinct.values():
            yield one, None if is_certain else f"the inputs define {one} more than once"


def _action(binding: KubeObject) -> tuple[Severity, str] | None:
    actions = binding.root["spec"]["validationActions"].texts
    return next((ACTIONS[name] for name in ACTIONS if name in actions), None)


def _is_exempt(item: KubeObject) -> bool:
    if not item.group:
        return item.kind in kinds_listed("notStored")
    return item.group.endswith(_CONFIG_GROUPS) or (item.group.endswith(".k8s.io") and item.kind.endswith(_EXEMPT_KINDS))
