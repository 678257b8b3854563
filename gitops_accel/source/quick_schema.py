"""A quick yes for the schemas that we ship. Loading a validator takes longer than checking a spec, and most fit."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

_TYPES: dict[type, set[str]] = {
    dict: {"object"},
    list: {"array"},
    str: {"string"},
    int: {"integer", "number"},
    float: {"number"},
    bool: {"boolean"},
    type(None): {"null"},
}
_IGNORED = {"$schema", "title", "description", "patternErrorMessage", "definitions", "then"}
# Python's patterns backtrack.
_LONGEST_MATCHED = 500


class _UnsureError(Exception):
    pass


def surely_fits(value: Any, schema: Mapping[str, Any]) -> bool:
    """False too where only a full validator can tell."""
    try:
        return _fits(value, schema, schema)
    except _UnsureError:
        return False


@cache
def pattern_search(pattern: str) -> Callable[[str], object]:
    """In JSON Schema `$` is the very end. Python's also matches before a last line break."""
    return re.compile(re.sub(r"(\\.|\[(?:\\.|[^]])*\])|\$", lambda match: match[1] or r"\Z", pattern)).search


def _fits(value: Any, schema: Any, whole: Mapping[str, Any]) -> bool:
    if type(schema) is bool:
        return schema
    if type(value) not in _TYPES or (type(value) is float and (value.is_integer() or value != value)):
        raise _UnsureError
    if "$ref" in schema:
        return _fits(value, whole["definitions"][schema["$ref"].removeprefix("#/definitions/")], whole)
    return all(key in _IGNORED or _holds(key, value, schema, whole) for key in schema)


def _holds(keyword: str, value: Any, schema: Any, whole: Mapping[str, Any]) -> bool:
    rule, kind = schema[keyword], type(value)
    match keyword:
        case "type":
            return not _TYPES[kind].isdisjoint([rule] if type(rule) is str else rule)
        case "properties":
            return kind is not dict or all(_fits(value[key], rule[key], whole) for key in value if key in rule)
        case "additionalProperties" if "patternProperties" not in schema:
            known = schema.get("properties", ())
            return kind is not dict or all(_fits(value[key], rule, whole) for key in value if key not in known)
        case "required":
            return kind is not dict or all(key in value for key in rule)
        case "propertyNames":
            return kind is not dict or all(_fits(key, rule, whole) for key in value)
        case "items" if type(rule) is not list:
            return kind is not list or all(_fits(item, rule, whole) for item in value)
        case "uniqueItems" if kind is not list or all(type(item) is str for item in value):
            return kind is not list or not rule or len(set(value)) == len(value)
        case "allOf" | "anyOf":
            return (all if keyword == "allOf" else any)(_fits(value, branch, whole) for branch in rule)
        case "not":
            return not _fits(value, rule, whole)
        case "if":
            return not _fits(value, rule, whole) or _fits(value, schema.get("then", True), whole)
        case "enum" | "const" if kind not in (dict, list):
            choices = rule if keyword == "enum" else [rule]
            return any(choice == value and (type(choice) is bool) == (kind is bool) for choice in choices)
        case "pattern" if kind is not str or len(value) <= _LONGEST_MATCHED:
            return kind is not str or bool(pattern_search(rule)(value))
        case "minimum" | "maximum":
            return kind not in (int, float) or bool(value >= rule if keyword == "minimum" else value <= rule)
        case "minLength" | "maxLength":
            return kind is not str or bool(len(value) >= rule if keyword == "minLength" else len(value) <= rule)
        case "minItems" | "minProperties":
            return kind is not (list if keyword == "minItems" else dict) or bool(len(value) >= rule)
    raise _UnsureError
