"""OpenAPI's keywords and Kubernetes' extensions to them, on a value that is pruned and defaulted."""

import json
import math
from typing import Any

from gitops_accel.cluster.version import NEWEST_KUBERNETES, Version
from gitops_accel.core.field import Field
from gitops_accel.core.finding import error
from gitops_accel.core.fix import quoted, replaced, sole_slip
from gitops_accel.core.wording import join, plural, suggestion
from gitops_accel.rules.builtin.check import check_as
from gitops_accel.rules.builtin.fields import wrong_type
from gitops_accel.rules.builtin.shapes import Shape, Struct
from gitops_accel.rules.custom.formats import example_if_unlike, is_known
from gitops_accel.rules.custom.schema import EMBEDDED, Schema
from gitops_accel.rules.patterns import matches
from gitops_accel.rules.server.table import Review

_TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "int-or-string": (int, str),
}
_SIZES: dict[type, tuple[str, str]] = {
    str: ("Length", "character"),
    list: ("Items", "item"),
    dict: ("Properties", "key"),
}


class SchemaReview(Review):
    def __init__(self, root: Field, version: Version, partial: bool = False, supplied: frozenset[str] = frozenset()):
        super().__init__(root, version)
        self.partial = partial
        # Keys that a misspelt or misplaced field would supply.
        self.supplied = supplied
        # For later steps: the objects inside this one, and the values that have CEL rules.
        self.resources: list[Field] = []
        self.ruled: list[tuple[Field, Schema]] = []


def _check_quantities(field: Field, shape: Shape, review: SchemaReview) -> None:
    """A CRD declares a quantity as an integer or a string, so it refuses a fraction that a Pod takes."""
    if shape.form == "quantity":
        if type(field.value) is float and field.value % 1 > 0:
            message = f"{field.dotted} must be a whole number or a string in a custom resource, not {field.spelling}"
            review.findings.append(
                error("wrong-type", field, message, f'quote it: "{field.spelling}"').fixed_by(quoted(field))
            )
        return
    for child in [entry for _, entry in field.entries()] or field.elements():
        if below := shape.fields.get(str(child.key)) if isinstance(shape, Struct) else shape.item:
            _check_quantities(child, below, review)


def check_value(field: Field, schema: Schema, review: SchemaReview) -> None:
    value = field.value
    if schema.builtin:
        # A CRD holds the type as its authors' Kubernetes had it, whatever the cluster's version.
        review.findings += check_as(field, schema.builtin, NEWEST_KUBERNETES, review.partial)
        _check_quantities(field, schema.shape, review)
        return
    if value is None and (schema.flag("nullable") or review.partial):
        return
    if schema.type in _TYPES and not _has_type(value, schema.type):
        found = wrong_type(field, schema.shape)
        # The server lets a list through in place of a string with a format. The controller then cannot read it.
        slips_by = type(value) is list and schema.type == "string" and is_known(schema.text("format"))
        review.findings.append(found._replace(severity="warning") if slips_by else found)
        return
    before = len(review.findings)
    if type(value) is dict:
        _check_map(field, schema, review)
    elif type(value) is list:
        _check_list(field, schema, review)
    _check_enum(field, schema, review)
    if len(review.findings) == before and type(value) is str:
        _check_text(field, schema, review)
    elif len(review.findings) == before and type(value) in (int, float):
        _check_number(field, schema, review)
    if not review.partial and len(review.findings) == before:
        _check_size(field, schema, review)
        for keyword, branches in schema.branches.items():
            _check_branches(field, keyword, branches, review)
    if "x-kubernetes-validations" in schema.raw and value is not None:
        review.ruled.append((field, schema))


def _has_type(value: Any, name: str) -> bool:
    if type(value) is float and int in _TYPES[name] and name != "number":
        return value.is_integer() and abs(value) < 2**53
    return type(value) in _TYPES[name]


def _check_map(field: Field, schema: Schema, review: SchemaReview) -> None:
    if schema.flag(EMBEDDED) and field is not review.root:
        review.resources.append(field)
    for key, entry in field.entries():
        if (child := schema.child(key)) and not (key == "metadata" and schema.flag(EMBEDDED) and not entry.present):
            check_value(entry, child, review)
    for key in () if review.partial else schema.names("required"):
        if key not in field and key not in review.supplied:
            review.missing(field, key)


def _check_list(field: Field, schema: Schema, review: SchemaReview) -> None:
    items = field.elements()
    if schema.items:
        for item in items:
            check_value(item, schema.items, review)
    list_type, keys = schema.text("x-kubernetes-list-type"), schema.names("x-kubernetes-list-map-keys")
    if list_type != "set" and not (list_type == "map" and keys):
        return
    seen: dict[str, Field] = {}
    for item in items:
        if list_type == "set":
            at, what = item, f"value {_shown(item.value)}"
        elif all(key in item for key in keys):
            at, what = item[keys[0]], join(f"{key} {_shown(item[key].value)}" for key in keys)
        else:
            continue
        identity = _canonical(item.value if list_type == "set" else [item[key].value for key in keys])
        if (first := seen.setdefault(identity, at)) is not at:
            review.repeated(at, first, what)


def _canonical(value: Any) -> str:
    return json.dumps(int(value) if type(value) is float and value.is_integer() else value, sort_keys=True)


def _shown(value: Any) -> str:
    return (value if type(value) is str else _canonical(value))[:80]


def _check_enum(field: Field, schema: Schema, review: Review) -> None:
    choices, value = schema.listed("enum"), field.value
    if choices and not (value in choices if type(value) is str else _canonical(value) in map(_canonical, choices)):
        shown = repr(value[:80]) if type(value) is str else _shown(value)
        words = [_shown(choice) or '""' for choice in choices]
        review.invalid(
            field,
            f"cannot be {shown}",
            suggestion(value, words) if type(value) is str else f"use {join(words, 'or')}",
            replaced(field, sole_slip(value, (word for word in choices if type(word) is str))) if field.text else None,
        )


def _check_text(field: Field, schema: Schema, review: Review) -> None:
    text, pattern, format_name = field.value, schema.text("pattern"), schema.text("format")
    if pattern and matches(pattern, text) is False:
        review.invalid(field, f"is {text[:80]!r}, but must match {pattern}", "change the value")
    elif format_name and (example := example_if_unlike(format_name, text)):
        review.invalid(field, f"does not have the format {format_name}", f"write it like {example}")


def _check_number(field: Field, schema: Schema, review: Review) -> None:
    value, least, most, step = field.value, *map(schema.number, ("minimum", "maximum", "multipleOf"))
    open_below, open_above = schema.flag("exclusiveMinimum"), schema.flag("exclusiveMaximum")
    if not math.isfinite(value):
        bound = "finite"
    elif least is not None and (value <= least if open_below else value < least):
        bound = f"{'above' if open_below else 'at least'} {least}"
    elif most is not None and (value >= most if open_above else value > most):
        bound = f"{'below' if open_above else 'at most'} {most}"
    elif step and not math.isclose(value / step, round(value / step), rel_tol=1e-9):
        bound = f"a multiple of {step}"
    else:
        return
    review.invalid(field, f"must be {bound}, not {value}", f"use a number that is {bound}")


def _check_size(field: Field, schema: Schema, review: Review) -> None:
    if type(field.value) not in _SIZES:
        return
    (suffix, unit), size = _SIZES[type(field.value)], len(field.value)
    least, most = schema.number(f"min{suffix}"), schema.number(f"max{suffix}")
    if least is not None and size < least:
        review.invalid(field, f"must have at least {plural(int(least), unit)}, not {size}", f"add {unit}s")
    elif most is not None and size > most:
        review.invalid(field, f"must have at most {plural(int(most), unit)}, not {size}", f"remove {unit}s")


def _check_branches(field: Field, keyword: str, branches: list[Schema], review: SchemaReview) -> None:
    if keyword == "allOf":
        for branch in branches:
            check_value(field, branch, review)
        return
    trials = [SchemaReview(review.root, review.version) for _ in branches]
    for branch, trial in zip(branches, trials, strict=True):
        check_value(field, branch, trial)
    fitting = [branch for branch, trial in zip(branches, trials, strict=True) if not trial.findings]
    subject = field.dotted or field["kind"].text
    keys = [key for branch in fitting for key in branch.names("required")]
    if keyword == "not":
        if fitting:
            hint = f"do not set {join(keys)}" + " together" * (len(keys) > 1) if keys else "change the value"
            review.findings.append(error("invalid-value", field, f"{subject} has a value that its CRD rules out", hint))
    elif not fitting and not review.supplied:
        details = [(f"form {number}", trial.findings[0].message) for number, trial in enumerate(trials, 1)]
        message, hint = f"{subject} has none of the forms that its CRD allows", "change it to fit one of them"
        review.findings.append(error("invalid-value", field.key_span(), message, hint, details))
    elif keyword == "oneOf" and len(fitting) > 1:
        message = f"{subject} has {len(fitting)} of the forms that its CRD allows, and must have just one"
        hint = f"keep only one of {join(keys, 'or')}" if keys else "change it to fit only one"
        review.findings.append(error("conflicting-fields", field.key_span(), message, hint))
