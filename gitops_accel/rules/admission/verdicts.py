"""What one policy, under one binding, makes of one request."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field, KeyPath
from gitops_accel.core.namespaces import namespace_for
from gitops_accel.rules.admission.bindings import Policy
from gitops_accel.rules.admission.blame import offending_path
from gitops_accel.rules.admission.matching import Match
from gitops_accel.rules.admission.params import Params
from gitops_accel.rules.admission.requests import Request
from gitops_accel.rules.admission.stored import NAME_LABEL, Value
from gitops_accel.rules.admission.unfilled import unfilled_in_reach
from gitops_accel.rules.admission.views import View
from gitops_accel.rules.cel.evaluate import Unsupported
from gitops_accel.rules.cel.policy import Failure, Program, runner


class Breach(NamedTuple):
    # The policy's expression.
    expression: Field
    message: str
    # In the object; asked for only if the breach is reported.
    path: Callable[[], KeyPath]
    # True where the expression could not be evaluated, so that `failurePolicy` decides.
    is_failure: bool = False


class Trial:
    """`unchecked` is given the reason for each expression that cannot be decided offline."""

    def __init__(
        self,
        policy: Policy,
        request: Request,
        view: View,
        match: Match,
        params: Params,
        context: Context,
        unchecked: Callable[[str], None],
    ) -> None:
        self._policy, self._request, self._view, self._match = policy, request, view, match
        self._params, self._context, self._unchecked = params, context, unchecked
        self._fails_closed = policy.fails_closed
        self._is_secret = any(item and item.group_kind == "Secret" for item in (request.item, params.item))
        self._run = self._runner(view.value)

    def breaches(self) -> Iterator[Breach]:
        failed: list[Breach] = []
        unknown: list[str] = []
        conditions = self._policy.conditions
        # The server gives conditions no Namespace.
        run = self._runner(self._view.value, namespaceObject=None) if conditions else self._run
        for expression in conditions:
            try:
                result = self._decide(self._policy.program(expression), run)
            except Unsupported as reason:
                unknown.append(str(reason))
                continue
            if result is False:
                return
            if isinstance(result, Failure):
                failed.append(self._failure(expression, result, lambda: ()))
        found = iter(failed[:1] if self._fails_closed else ()) if failed else self._validations()
        if not unknown:
            yield from found
        elif next(found, None):
            self._unchecked(unknown[0])

    def _validations(self) -> Iterator[Breach]:
        for expression in self._policy.validations:
            program = self._policy.program(expression)
            try:
                result = self._decide(program, self._run)
                if not self._is_breach(result):
                    continue
                if (other := self._view.alternative) and not self._is_breach(self._runner(other)(program)):
                    raise Unsupported("it depends on what the cluster's admission plugins add to the pod")
            except Unsupported as reason:
                self._unchecked(str(reason))
                continue
            path = self._locator(program)
            yield (
                Breach(expression, self._message(expression), path)
                if result is False
                else self._failure(expression, result, path)
            )

    def _is_breach(self, result: object) -> bool:
        return result is False or (isinstance(result, Failure) and self._fails_closed)

    def _decide(self, program: Program, run: Callable[[Program], Any]) -> Any:
        in_object = self._view.unknown
        if self._view.unfilled:
            in_object |= unfilled_in_reach(self._view.unfilled, program, self._request.resource.shape)
        in_params = self._params.view.unknown if self._params.view else frozenset()
        for holder, names in (("object", in_object), ("params", in_params)):
            for name in sorted(names) if holder in program.code else ():
                if _mentions(program, name, holder):
                    raise Unsupported(f"it reads {name}, whose value is not known offline")
        try:
            return run(program)
        except Unsupported as reason:
            raise Unsupported("it cannot be run offline") if self._is_secret else reason from None

    def _failure(self, expression: Field, failure: Failure, path: Callable[[], KeyPath]) -> Breach:
        return Breach(
            expression, "its expression fails" + ("" if self._is_secret else f": {failure.reason}"), path, True
        )

    def _message(self, expression: Field) -> str:
        entry = expression.parent or expression
        if entry["messageExpression"].text and not self._is_secret:
            try:
                computed = self._run(self._policy.program(entry["messageExpression"]))
            except Unsupported:
                computed = None
            if type(computed) is str and computed.strip() and "\n" not in computed.strip():
                return computed.strip()
        return (entry["message"].text or "").strip() or f"failed expression: {' '.join(str(expression.value).split())}"

    def _locator(self, program: Program) -> Callable[[], KeyPath]:
        def outcome(value: Value) -> object:
            try:
                return self._runner(value)(program)
            except Unsupported:
                return None

        return lambda: offending_path(self._view.value, program.words, outcome)

    def _runner(self, value: Value, **overrides: Any) -> Callable[[Program], Any]:
        resource = self._request.resource
        shown = value | {"apiVersion": f"{resource.group}/{self._match.version}".removeprefix("/")}
        return runner(self._inputs | {"object": shown} | overrides)

    @cached_property
    def _inputs(self) -> dict[str, Any]:
        request, resource, params = self._request, self._request.resource, self._params.view
        asked, shown = (
            {"group": resource.group, "version": version} for version in (resource.version, self._match.version)
        )
        attributes: dict[str, Any] = {
            "kind": shown | {"kind": resource.kind},
            "resource": shown | {"resource": resource.plural},
            "requestKind": asked | {"kind": resource.kind},
            "requestResource": asked | {"resource": resource.plural},
            "operation": "CREATE",
            "dryRun": False,
        }
        inputs = {"request": attributes, "oldObject": None, "params": params.value if params else None}
        if "metadata.name" not in self._view.unknown:
            attributes["name"] = request.item.name
        if resource.is_namespaced is False:
            inputs["namespaceObject"] = None
        elif name := request.namespace:
            attributes["namespace"] = name
            if found := namespace_for(name, request.owner.path, self._context):
                metadata = {"name": name, "labels": found.metadata["labels"].strings | {NAME_LABEL: name}}
                metadata |= {"annotations": notes} if (notes := found.metadata["annotations"].strings) else {}
                known = {"metadata": metadata, "spec": {"finalizers": ["kubernetes"]}, "status": {"phase": "Active"}}
                inputs |= {"namespaceObject": known} if found.is_certain else {}
        return inputs


@cache
def _mentions(program: Program, name: str, holder: str) -> bool:
    """`name` is a key, or the end of a path that starts at `holder` or at something that may stand for it."""
    if not name.startswith(("metadata.", "spec.", "object.")):
        return name in program.words
    if name.rpartition(".")[2] not in program.words:
        return False
    others = ("namespaceObject.", "oldObject.", "params." if holder == "object" else "object.")
    starts = (match.start() for match in re.finditer(rf"\b{re.escape(name)}\b", program.code))
    is_aliased = re.search(r"\.metadata\b(?!\.)(?!\)\s*(&&|\|\|))", program.code)
    is_indexed = re.search(r"""['"]metadata['"]""", program.text)
    return bool(is_aliased or is_indexed) or any(not program.code.endswith(others, 0, start) for start in starts)
