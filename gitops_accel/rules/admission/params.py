"""The parameters that a binding gives its policy."""

from functools import cached_property
from typing import NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.namespaces import Namesakes, by_name
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.pod_topology import selects
from gitops_accel.rules.admission.requests import Request, request_for
from gitops_accel.rules.admission.unfilled import unfilled_names
from gitops_accel.rules.admission.views import View, view_of
from gitops_accel.rules.cel.evaluate import Unsupported

# An object, or None where there is no telling which, and whether it is surely the one.
Choice = tuple[KubeObject | None, bool]


class Params(NamedTuple):
    item: KubeObject | None = None
    view: View | None = None
    doubt: str | None = None


class ParamSource:
    def __init__(self, policy: KubeObject, binding: KubeObject, context: Context) -> None:
        self._wanted, self._reference = policy.root.at("spec.paramKind"), binding.root.at("spec.paramRef")
        self._namespace, self._context = self._reference["namespace"].text, context
        self.has_any = self._wanted.present and self._reference.present
        self._namesakes: dict[str | None, list[Namesakes]] = {}
        self._params: dict[Choice, Params | None] = {}

    def choices(self, request: Request) -> list[Choice]:
        namespace = self._namespace or request.namespace
        if namespace not in self._candidates:
            namespace = None
        if namespace not in self._namesakes:
            found = self._candidates.get(None, {}) | self._candidates.get(namespace, {})
            named = by_name((found[index] for index in sorted(found)), lambda item: item.root.value)
            self._namesakes[namespace] = list(named.values())
        return [variants.likeliest(request.owner.path) for variants in self._namesakes[namespace]]

    def params_for(self, request: Request) -> list[Params]:
        """Raises Unsupported where they are not among the inputs."""
        if not self.has_any:
            return [Params()]
        choices = self.choices(request)
        self._params |= {choice: self._viewed(*choice) for choice in choices if choice not in self._params}
        if found := [params for choice in choices if (params := self._params[choice])]:
            return found
        denies = self._reference["parameterNotFoundAction"].text == "Deny"
        name = self._reference["name"].text or "by a selector"
        missing = f"its parameters, {self._wanted['kind'].text} {name}, are not among the inputs"
        raise Unsupported(missing + ("; without them it denies all that it matches" if denies else ""))

    def _viewed(self, item: KubeObject | None, is_certain: bool) -> Params | None:
        if not item or not (view := view_of(own := request_for(item, self._context), self._context)):
            return None
        view = view._replace(unknown=view.unknown | unfilled_names(view.unfilled or {}))
        is_certain &= own.namespace is not None or own.resource.is_namespaced is False
        return Params(item, view, view.doubt if is_certain else f"its parameters may be others than {item}")

    @cached_property
    def _candidates(self) -> dict[str | None, dict[int, KubeObject]]:
        """By namespace, and by their order in the inputs."""
        api_version, name = self._wanted["apiVersion"].text or "", self._reference["name"].text
        group_kind = f"{api_version.rpartition('/')[0]}/{self._wanted['kind'].text}".removeprefix("/")
        selector = self._reference["selector"]
        found: dict[str | None, dict[int, KubeObject]] = {}
        for index, item in enumerate(self._context.of_kind(group_kind)):
            is_named = item.name == name if name else selects(selector, item.root.at("metadata.labels").strings)
            if is_named and item.api_version == api_version:
                found.setdefault(request_for(item, self._context).namespace, {})[index] = item
        return found
