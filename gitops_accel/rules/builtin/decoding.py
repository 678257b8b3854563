"""Where plain values do not fit a Go type, as the API server's strict decoder sees it."""

import math
import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from gitops_accel.cluster.quantity import parse_quantity
from gitops_accel.core.field import KeyPath
from gitops_accel.rules.builtin.shapes import ANY, STRING, Shape, Struct

INTEGER_BITS = {"int32": 32, "int64": 64, "int-or-string": 32}
_DIRECTIVES = ("$patch", "$retainKeys", "$setElementOrder/", "$deleteFromPrimitiveList/")
_TIME = r"(\d{4})-(\d\d)-(\d\d)T(\d\d?):(\d\d):(\d\d)([.,]\d+)?(?:Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))"


class Misfit(NamedTuple):
    fault: Literal["unknown", "missing", "type", "value"]
    path: KeyPath
    # What was expected; for an unknown or a missing key, the struct around it.
    shape: Shape


def misfits(value: Any, shape: Shape, partial: bool = False) -> list[Misfit]:
    """A null is an absent field, and in a list it is an empty item."""
    found: list[Misfit] = []

    def walk(value: Any, shape: Shape, path: KeyPath, complete: bool) -> None:
        actual = type(value)
        if actual is dict and isinstance(shape, Struct):
            fields = shape.fields
            for key, child in value.items():
                expected = fields.get(key)
                if expected is None:
                    if not (partial and key.startswith(_DIRECTIVES)):
                        found.append(Misfit("unknown", (*path, key), shape))
                elif child is not None and not (expected is STRING and type(child) is str):
                    # The server decodes a status, then discards it.
                    walk(child, expected, (*path, key), complete and key != "status")
            if complete:
                for key in shape.required:
                    if value.get(key) is None:
                        found.append(Misfit("missing", (*path, key), shape))
        elif (item := shape.item) and actual is (list if shape.form == "list" else dict):
            for key, child in enumerate(value) if actual is list else value.items():
                if child is None:
                    if type(item) is Struct:
                        walk({}, item, (*path, key), complete)
                elif not (item is STRING and type(child) is str) and not (partial and key in _DIRECTIVES):
                    walk(child, item, (*path, key), complete)
        elif shape.form != ANY.form:
            types, is_valid = _SCALARS.get(shape.form, ((), None))
            if actual not in types:
                found.append(Misfit("type", path, shape))
            elif is_valid and not is_valid(value):
                found.append(Misfit("value", path, shape))

    if value is not None:
        walk(value, shape, (), not partial)
    return found


def _is_base64(value: str | list[Any]) -> bool:
    if isinstance(value, list):
        return all(byte is None or (type(byte) is int and 0 <= byte < 256) for byte in value)
    text = value.replace("\n", "").replace("\r", "")
    return len(text) % 4 == 0 and re.fullmatch(r"[A-Za-z0-9+/]*={0,2}", text) is not None


def _is_time(text: str, decimals: int | None = None) -> bool:
    from datetime import datetime

    match = re.fullmatch(_TIME, text, re.ASCII)
    if not match or (decimals and len(match[7] or "") != decimals + 1):
        return False
    year, month, day, hour, minute, second = map(int, match.groups()[:6])
    try:
        datetime(year or 400, month, day, hour, minute, second)  # Go has a year 0, which is a leap year.
    except ValueError:
        return False
    return True


def _fits(form: str) -> Callable[[int | str], bool]:
    limit = 1 << INTEGER_BITS[form] - 1
    return lambda value: isinstance(value, str) or -limit <= value < limit


_SCALARS: dict[str, tuple[tuple[type, ...], Callable[[Any], bool] | None]] = {
    "string": ((str,), None),
    "boolean": ((bool,), None),
    "number": ((int, float), math.isfinite),
    "int32": ((int,), _fits("int32")),
    "int64": ((int,), _fits("int64")),
    "int-or-string": ((int, str), _fits("int-or-string")),
    "quantity": ((str, int, float), lambda value: parse_quantity(value) is not None),
    "bytes": ((str, list), _is_base64),
    "time": ((str,), _is_time),
    "micro-time": ((str,), lambda text: _is_time(text, 6)),
}
