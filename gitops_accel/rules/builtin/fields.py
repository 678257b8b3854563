"""Findings for values that do not fit their type."""

import re
from collections.abc import Iterator

from gitops_accel.cluster.quantity import parse_quantity
from gitops_accel.cluster.version import Version
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, finding
from gitops_accel.core.fix import Fix, quoted, renamed, replaced, unquoted
from gitops_accel.core.wording import type_name
from gitops_accel.rules.builtin.decoding import INTEGER_BITS, misfits
from gitops_accel.rules.builtin.intent import intent_of
from gitops_accel.rules.builtin.shapes import Shape, Struct
from gitops_accel.source.data import load_data
from gitops_accel.source.limits import MOST_PLACES

_WANTED = {
    "struct": "a map",
    "map": "a map",
    "list": "a list",
    "string": "a string",
    "boolean": "true or false",
    "number": "a number",
    "int32": "a whole number",
    "int64": "a whole number",
    "int-or-string": "a whole number or a string",
    "quantity": "a quantity",
    "bytes": "base64 text",
    "time": "a time",
    "micro-time": "a time with six decimals",
}
_EXAMPLES = {
    "quantity": "write a number with an optional unit, such as 2, 500m, 512Mi or 4G",
    "bytes": "encode the value with base64",
    "time": "write it like 2025-01-31T12:00:00Z",
    "micro-time": "write it like 2025-01-31T12:00:00.000000Z",
}


def check_shape(root: Field, shape: Shape, version: Version, partial: bool = False) -> Iterator[Finding]:
    found = misfits(root.value, shape, partial)
    # Locating them refuses a file with too many, before a hint is worked out for each.
    for item in found if len(found) > MOST_PLACES else ():
        root.follow(item.path).key_span()
    intents = {item.path: intent_of(root, shape, item.path, version) for item in found if item.fault == "unknown"}
    supplied = {key for intent in intents.values() for key in intent.supplies}
    for fault, path, expected in found:
        field = root.follow(path)
        if fault == "unknown":
            yield unknown_field(field, intents[path].hint).fixed_by(renamed(intents[path].key, field))
        elif fault == "type":
            yield wrong_type(field, expected)
        elif fault == "value":
            yield _invalid(field, expected.form)
        elif isinstance(expected, Struct) and field.key not in supplied:
            yield _missing(root.follow(path[:-1]), str(field.key), expected)


def unknown_field(field: Field, hint: str) -> Finding:
    inside = field.parent.dotted if field.parent else ""
    message = f"unknown field {field.key} " + (f"in {inside}" if inside else "at the top level")
    return error("unknown-field", field.key_span(), message, hint)


def wrong_type(field: Field, expected: Shape) -> Finding:
    message = f"{field.dotted} must be {_WANTED[expected.form]}, not {_actual(field, expected)}"
    return error("wrong-type", field, message, _type_hint(field, expected)).fixed_by(_retyped(field, expected.form))


def _retyped(field: Field, form: str) -> Fix | None:
    if form == "string":
        return quoted(field)
    if form in ("int32", "int64"):
        return unquoted(field, "integer")
    return unquoted(field, "boolean" if form == "boolean" else "number") if form in ("boolean", "number") else None


def _shown(field: Field) -> str | None:
    """The value as written, unless it is in a Secret."""
    holder: Field | None = field
    while holder is not None:
        if holder["kind"].text == "Secret" and field.path[len(holder.path) :][:1] != ("metadata",):
            return None
        holder = holder.parent
    return field.spelling


def _actual(field: Field, expected: Shape) -> str:
    is_fraction = type(field.value) is float and expected.form in INTEGER_BITS
    return (_shown(field) if is_fraction else None) or type_name(field.value)


def _type_hint(field: Field, expected: Shape) -> str:
    value, form = field.value, expected.form
    if isinstance(value, int | float) and form in ("string", "bytes"):
        shown = _shown(field) if form == "string" else None
        return f'quote it: "{shown}"' if shown else _EXAMPLES.get(form, "put the value in quotes")
    if isinstance(value, str) and (
        (form == "boolean" and value.lower() in ("true", "false"))
        or (form in ("int32", "int64", "number") and re.fullmatch("-?[0-9]+", value))
    ):
        return "remove the quotes"
    if form == "list" and expected.item:
        if (
            isinstance(value, dict)
            and isinstance(expected.item, Struct)
            and value
            and not value.keys() & expected.item.fields
        ):
            keys = expected.item.required or tuple(expected.item.fields)
            return f"write a list whose items each start with '- {keys[0]}:'"
        return "start each item with '- '"
    if form in ("struct", "map") and isinstance(value, list):
        return "write key: value lines, with no '- ' before them"
    if form == "string" and isinstance(value, dict):
        return "if this is one text that holds ': ' or braces, put it in quotes"
    return _EXAMPLES.get(form) or f"write {_WANTED[form]} here"


def _invalid(field: Field, form: str) -> Finding:
    if bits := INTEGER_BITS.get(form):
        hint = f"use a number from {-(2 ** (bits - 1))} to {2 ** (bits - 1) - 1}"
        return error("invalid-value", field, f"{field.dotted} does not fit in {bits} bits", hint)
    shown = None if form == "bytes" else _shown(field)
    hint = _EXAMPLES.get(form, "write a finite number")
    fix = None
    if form == "quantity" and shown and (meant := _quantity_meant(shown)):
        hint = f"did you mean {meant}?"
        # GB may stand for G or for Gi.
        fix = replaced(field, meant) if meant.endswith("i") else None
    if form == "bytes" and field.path[-2:-1] == ("data",):
        hint += ", or move it to stringData"
    message = f"{field.dotted} is not {_WANTED[form]}" + (f": {shown[:60]!r}" if shown is not None else "")
    return error("invalid-value", field, message, hint).fixed_by(fix)


def _quantity_meant(text: str) -> str | None:
    match = re.fullmatch(r"([0-9.]+) *([kmgtp])(i?)b?", text.strip(), re.IGNORECASE)
    if not match:
        return None
    number, letter, binary = match.groups()
    is_milli = letter == "m" and text.rstrip().endswith("m")
    unit = f"{letter.upper()}i" if binary else "m" if is_milli else letter.upper().replace("K", "k")
    return number + unit if parse_quantity(number + unit) is not None else None


def _missing(parent: Field, key: str, struct: Struct) -> Finding:
    certain = struct.name.rpartition(".")[0] in load_data(__file__, "required.yaml")["confirmed"]
    message = f"{parent.dotted or struct.name.rpartition('.')[2]} needs {key}"
    hint = f"add {key}, which is {_WANTED.get(struct.fields[key].form, 'any value')}"
    return finding("error" if certain else "warning", "missing-field", parent[key].key_span(), message, hint)
