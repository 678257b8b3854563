"""Checking a document against a JSON Schema, with findings that a person can act on."""

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from gitops_accel.core.field import Field, Span
from gitops_accel.core.fix import Fix, quoted, renamed, replaced, sole_slip, unquoted
from gitops_accel.core.wording import closest, join, suggestion, type_name
from gitops_accel.source.quick_schema import pattern_search

if TYPE_CHECKING:
    from jsonschema import ValidationError

Schema = Mapping[str, Any]
_TYPE_NAMES = {
    "object": "a map",
    "array": "a list",
    "string": "a string",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "null": "null",
}
_BOUNDS = {
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "exclusiveMinimum": "must be above {}",
    "exclusiveMaximum": "must be below {}",
    "minLength": "must have at least {} characters",
    "maxLength": "must have at most {} characters",
    "minItems": "must list at least {}",
    "maxItems": "must list at most {}",
    "minProperties": "must name at least {}",
    "maxProperties": "must name at most {}",
    "multipleOf": "must be a multiple of {}",
    "uniqueItems": "must not repeat an item",
}


class Violation(NamedTuple):
    # The JSON Schema keyword that failed.
    keyword: str
    field: Field
    span: Span
    message: str
    hint: str
    # For an unknown key, the one that it is a near miss of.
    meant: Field | None = None
    fix: Fix | None = None


def violations(root: Field, schema: Schema) -> list[Violation]:
    """jsonschema-rs says whether there are any. Only then is jsonschema, which is slow to import, asked why."""
    import jsonschema_rs

    try:
        quick = jsonschema_rs.Draft7Validator(dict(schema), validate_formats=False, retriever=_never_fetch)
        if quick.is_valid(root.value):
            return []
    except ValueError:
        pass  # NaN or a huge number, which jsonschema can take.
    from jsonschema import Draft7Validator, validators
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    keywords = {"pattern": _pattern, "minimum": _minimum}
    explainer = validators.extend(Draft7Validator, keywords)  # type: ignore[no-untyped-call]
    try:
        # The default registry would fetch what a reference names.
        failures = list(explainer(dict(schema), registry=Registry()).iter_errors(root.value))
    except Unresolvable:
        return []
    found: dict[tuple[Any, ...], Violation] = {}
    for failure in failures:
        for violation in _explain(failure, root, schema):
            found.setdefault(violation.field.path, violation)
    misspelt = {item.meant.path for item in found.values() if item.meant}
    return [item for path, item in found.items() if not (item.keyword == "required" and path in misspelt)]


def _never_fetch(address: str) -> Any:
    raise ValueError(f"{address} is not part of the schema")


def _pattern(_validator: Any, pattern: str, value: Any, _schema: Schema) -> "Iterator[ValidationError]":
    from jsonschema import ValidationError

    if isinstance(value, str) and not pattern_search(pattern)(value):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _minimum(_validator: Any, least: float, value: Any, _schema: Schema) -> "Iterator[ValidationError]":
    """NaN is below no bound, and within none."""
    from jsonschema import ValidationError

    if type(value) in (int, float) and not value >= least:
        yield ValidationError(f"{value!r} is less than {least!r}")


def _explain(failure: "ValidationError", root: Field, whole: Schema) -> Iterator[Violation]:
    field = root.follow(tuple(failure.absolute_path))
    keyword, expected = str(failure.validator), failure.validator_value
    schema: Schema = failure.schema if isinstance(failure.schema, dict) else {}
    name = field.dotted or "the document"
    if failure.context:
        yield from _explain_choice(failure, root, whole, field)
    elif keyword == "additionalProperties":
        yield from _unknown_keys(field, schema, whole)
    elif keyword == "required" and isinstance(expected, list):
        for key in (key for key in expected if key not in field):
            described = _resolve(schema.get("properties", {}).get(key), whole).get("description")
            hint = f"add {key}: {described[0].lower()}{described[1:].rstrip('.')}" if described else f"add {key}"
            yield Violation(keyword, field[key], field.key_span(), f"{name} needs {key}", hint)
    elif "propertyNames" in failure.absolute_schema_path:
        key_field = field[str(failure.instance)]
        message = f"{failure.instance} is not a valid key in {name}"
        yield Violation(keyword, key_field, key_field.key_span(), message, _expectation(keyword, failure, schema)[1])
    else:
        problem, hint = _expectation(keyword, failure, schema, field)
        yield Violation(keyword, field, field.span(), f"{name} {problem}", hint, fix=_fix(keyword, field, expected))


def _fix(keyword: str, field: Field, expected: Any) -> Fix | None:
    allowed = _as_list(expected)
    if keyword == "type":
        if "string" in allowed:
            return quoted(field)
        return next(
            filter(None, (unquoted(field, name) for name in ("boolean", "integer", "number") if name in allowed)), None
        )
    if keyword not in ("enum", "const"):
        return None
    words = [choice for choice in allowed if type(choice) is str]
    return quoted(field) if field.spelling in words else replaced(field, sole_slip(field.spelling, words))


def _explain_choice(failure: "ValidationError", root: Field, whole: Schema, field: Field) -> Iterator[Violation]:
    """Explain an anyOf or a oneOf by the first branch that has the value's type."""
    branches: dict[Any, list[ValidationError]] = {}
    for inner in failure.context or ():
        branches.setdefault(inner.relative_schema_path[0], []).append(inner)
    types: list[Any] = []
    for failures in branches.values():
        wrong_type = next((item for item in failures if item.validator == "type" and not item.relative_path), None)
        if wrong_type is None:
            for inner in failures:
                yield from _explain(inner, root, whole)
            return
        types += _as_list(wrong_type.validator_value)
    problem, hint = _wrong_type(field, types)
    yield Violation("type", field, field.span(), f"{field.dotted} {problem}", hint, fix=_fix("type", field, types))


def _expectation(
    keyword: str, failure: "ValidationError", schema: Schema, field: Field | None = None
) -> tuple[str, str]:
    expected: Any = failure.validator_value
    if keyword == "type" and field:
        return _wrong_type(field, _as_list(expected))
    if keyword in ("enum", "const"):
        shown = field.spelling if field and not isinstance(field.value, dict | list) else str(failure.instance)
        choices = [str(choice) for choice in (expected if keyword == "enum" else [expected])]
        return f"cannot be {shown}", f'quote it: "{shown}"' if shown in choices else suggestion(shown, choices)
    if keyword == "pattern":
        form = schema.get("patternErrorMessage") or f"text that matches {expected}"
        return f"cannot be {failure.instance!r}", f"use {form}"
    problem = _BOUNDS[keyword].format(expected) if keyword in _BOUNDS else f"is not valid: {failure.message}"
    return problem, schema.get("description") or f"it {problem}"


def _wrong_type(field: Field, types: list[str]) -> tuple[str, str]:
    wanted = join((_TYPE_NAMES[name] for name in dict.fromkeys(types)), "or")
    problem = f"must be {wanted}, not {type_name(field.value)}"
    if "string" in types and isinstance(field.value, int | float):
        return problem, f'quote it: "{field.spelling}"'
    if isinstance(field.value, float) and "integer" in types:
        problem = f"must be {wanted}, not {field.spelling}"
    return problem, f"write {wanted} here"


def _unknown_keys(field: Field, schema: Schema, whole: Schema) -> Iterator[Violation]:
    known = list(schema.get("properties", ()))
    for key, child in field.entries():
        if key in known or any(re.search(pattern, key) for pattern in schema.get("patternProperties", ())):
            continue
        meant = closest(key, known)
        homes = [] if meant else list(dict.fromkeys(_homes(key, whole, whole, "")))
        elsewhere = f"{key} belongs {join(homes, 'or', most=4)}" if homes else None
        message = f"unknown key {key}" + (f" in {field.dotted}" if field.dotted else "")
        hint = suggestion(key, known, elsewhere or (None if known else "remove it"))
        yield Violation(
            "additionalProperties",
            child,
            child.key_span(),
            message,
            hint,
            field[meant] if meant else None,
            renamed(sole_slip(key, known), child),
        )


def _homes(key: str, schema: Any, whole: Schema, path: str, depth: int = 0) -> Iterator[str]:
    """The places where the schema allows `key`. A branch with a title is named by it."""
    schema = _resolve(schema, whole)
    if depth > 12:
        return
    for name, child in schema.get("properties", {}).items():
        if name == key and child is not True:
            yield f"in {schema['title']}" if path and "title" in schema else f"under {path}" if path else "at the top"
        yield from _homes(key, child, whole, f"{path}.{name}".lstrip("."), depth + 1)
    for keyword, step in (("additionalProperties", ".<name>"), ("items", "[]"), ("then", "")):
        if keyword in schema:
            yield from _homes(key, schema[keyword], whole, path + step, depth + 1)
    for branch in schema.get("allOf", ()):
        yield from _homes(key, branch, whole, path, depth + 1)


def _resolve(schema: Any, whole: Schema) -> Schema:
    if isinstance(schema, dict) and "$ref" in schema:
        schema = whole.get("definitions", {}).get(schema["$ref"].rpartition("/")[2])
    return schema if isinstance(schema, dict) else {}


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
