"""A schema's `x-kubernetes-validations`, as they run when an object is created."""

import re
from base64 import b64decode
from datetime import UTC, datetime, timedelta
from typing import Any

from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error
from gitops_accel.rules.cel.evaluate import MissingKey, Unsupported, evaluate
from gitops_accel.rules.custom.schema import EMBEDDED, Schema
from gitops_accel.rules.server.durations import duration_seconds
from gitops_accel.source.placeholders import holds_placeholder

_RESERVED = "true false null in as break const continue else for function if import let loop package namespace return var void while"  # noqa: E501
_RESERVED_WORDS = frozenset(_RESERVED.split())
_ESCAPES = {"__": "__underscores__", ".": "__dot__", "-": "__dash__", "/": "__slash__"}
_STEP = re.compile(r"\.([^.\[]+)|\['([^']*)'\]")


def check_rules(ruled: list[tuple[Field, Schema]], kind: str) -> tuple[list[Finding], list[str]]:
    """The findings, and the rules that could not be run."""
    findings: list[Finding] = []
    gaps: list[str] = []
    for field, schema in ruled:
        for entry in field.derive(schema.listed("x-kubernetes-validations")).elements():
            rule = " ".join((entry["rule"].text or "").split())
            is_transition = re.search(r"\boldSelf\b", rule) is not None
            if not rule or (is_transition and entry["optionalOldSelf"].value is not True):
                continue
            try:
                if is_transition:
                    raise Unsupported("it depends on the object in the cluster")
                findings += _run(entry, rule, field, schema, kind)
            except Unsupported as reason:
                gaps.append(f"a CEL rule of {kind} was not run ({reason}): {rule}")
    return findings, gaps


def _run(entry: Field, rule: str, field: Field, schema: Schema, kind: str) -> list[Finding]:
    try:
        variables = {"self": _typed(field.value, schema, {schema.name, *re.findall(r"\w+", rule)})}
    except (ValueError, OverflowError) as problem:
        raise Unsupported(problem) from problem
    at, details = field, [("rule", rule)]
    try:
        verdict = evaluate(entry["rule"].value, variables)
    except MissingKey as key:
        message = f"{field.dotted or kind}: a rule of its CRD reads {key}, which is not set"
        return [error("crd-rule", field, message, f"add {key}", details)]
    if verdict is True:
        return []
    if verdict is not False:
        raise Unsupported("it gives no boolean")
    if _reads_placeholder(field.value, rule):
        raise Unsupported("it reads a placeholder")
    if _may_ignore_order(rule, schema):
        raise Unsupported("it may compare lists whose order does not count")
    for dotted, quoted in _STEP.findall(entry["fieldPath"].text or ""):
        at = at[dotted or quoted]
    message = f"{at.dotted or kind}: {_message(entry, variables)}"
    return [error("crd-rule", at, message, "change it so that the rule holds", details)]


def _message(entry: Field, variables: dict[str, Any]) -> str:
    try:
        computed = evaluate(expression, variables) if (expression := entry["messageExpression"].text) else None
    except (Unsupported, MissingKey):
        computed = None
    if type(computed) is str and computed.strip() and "\n" not in computed:
        return computed.strip()
    return (entry["message"].text or "").strip() or "a rule of its CRD does not hold"


def _reads_placeholder(value: Any, rule: str) -> bool:
    if type(value) is list:
        return any(_reads_placeholder(item, rule) for item in value)
    if type(value) is dict:
        named = [item for key, item in value.items() if any(name in rule for name in _names(key))]
        return _reads_placeholder(named, rule) if named else holds_placeholder(value)
    return holds_placeholder(value)


def _unordered_lists(schema: Schema) -> set[str]:
    """The names of the sets and keyed lists at or below a schema."""
    below = (*schema.properties.values(), schema.items, schema.additional)
    names = {name for child in below if child for name in _unordered_lists(child)}
    return names | {schema.name} if schema.text("x-kubernetes-list-type") in ("set", "map") else names


def _may_ignore_order(rule: str, schema: Schema) -> bool:
    """The API server compares and joins such lists as sets, and plain CEL does not."""
    names = _unordered_lists(schema)
    operands = "|".join(map(re.escape, (*names, *(["self"] if schema.name in names else ()))))
    operator = r"(?:[=!]=|\+)"
    pattern = rf"\b(?:{operands})\s*{operator}|{operator}\s*[\w.]*\b(?:{operands})\b(?![.\[])"
    return bool(names) and re.search(pattern, rule) is not None


def _typed(value: Any, schema: Schema | None, named: set[str]) -> Any:
    """The value as CEL sees it: with escaped field names, and with formats read in the fields `named`."""
    if schema is None:
        return value
    if type(value) is list:
        return [_typed(item, schema.items, named) for item in value]
    if type(value) is dict:
        if schema.additional:
            return {key: _typed(item, schema.additional, named) for key, item in value.items()}
        return {
            name: _named(item)
            if key == "metadata" and schema.flag(EMBEDDED)
            else _typed(item, schema.child(key), named)
            for key, item in value.items()
            if item is not None
            for name in _names(key)
        }
    if type(value) is str and schema.type == "string" and named & {schema.name, *_names(schema.name)}:
        return _formatted(value, schema.text("format"))
    if type(value) in (int, float):
        return float(value) if schema.type == "number" else int(value) if schema.type == "integer" else value
    return value


def _named(metadata: Any) -> Any:
    """The API server completes `generateName` before it validates."""
    if type(metadata) is dict and metadata.get("generateName") and not metadata.get("name"):
        return metadata | {"name": f"{metadata['generateName']}xxxxx"}
    return metadata


def _names(key: str) -> tuple[str, ...]:
    if key in _RESERVED_WORDS:
        return key, f"__{key}__"
    return (re.sub("__|[-./]", lambda match: _ESCAPES[match[0]], key),)


def _formatted(text: str, format_name: str) -> object:
    if format_name == "byte":
        return b64decode(text)
    if format_name in ("date", "date-time"):
        moment = datetime.fromisoformat(text.upper())
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    if format_name == "duration":
        if (seconds := duration_seconds(text)) is None:
            raise ValueError(f"cannot read the duration {text[:40]}")
        return timedelta(seconds=seconds)
    return text
