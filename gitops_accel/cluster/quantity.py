"""Kubernetes quantities, as exact numbers."""

import re
from fractions import Fraction
from functools import lru_cache

Quantity = int | Fraction

_BINARY = {"Ei": 2**60, "Pi": 2**50, "Ti": 2**40, "Gi": 2**30, "Mi": 2**20, "Ki": 2**10}
_DECIMAL = {"E": 18, "P": 15, "T": 12, "G": 9, "M": 6, "k": 3, "": 0, "m": -3, "u": -6, "n": -9}
_FORM = re.compile(r"([+-]?)([0-9]*)(?:\.([0-9]*))?([KMGTPE]i|[eE][+-]?[0-9]{1,9}|[numkMGTPE]?)")
_MOST_DIGITS = 400
_NANO = 10**9


def parse_quantity(value: object) -> Quantity | None:
    """The amount that the API server reads from a YAML scalar, or None where it reads none."""
    if type(value) is str:
        return _parse(value.strip())
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        return None
    return value if isinstance(value, int) else _parse(str(value))


@lru_cache(maxsize=4096)
def _parse(text: str) -> Quantity | None:
    match = _FORM.fullmatch(text)
    if not text or not match or len(text) > _MOST_DIGITS:
        return None
    sign, whole, decimals, suffix = match.groups("")
    amount = int(whole + decimals or "0") * _BINARY.get(suffix, 1)
    exponent = 0 if suffix in _BINARY else _DECIMAL[suffix] if suffix in _DECIMAL else int(suffix[1:])
    if abs(exponent) > _MOST_DIGITS:
        return None
    # Kubernetes keeps nine decimals and rounds away from zero.
    shift = exponent - len(decimals) + 9
    nanos: int = amount * 10**shift if shift >= 0 else -(-amount // 10**-shift)
    if suffix in _BINARY:
        nanos = min(nanos, (2**63 - 1) * _NANO)  # Kubernetes caps only these
    nanos = -nanos if sign == "-" else nanos
    return Fraction(nanos, _NANO) if nanos % _NANO else nanos // _NANO


def is_bytes(resource: str) -> bool:
    return (
        resource.removeprefix("requests.")
        .removeprefix("limits.")
        .startswith(("memory", "ephemeral-storage", "storage", "hugepages-"))
    )


def format_quantity(amount: Quantity, resource: str = "") -> str:
    """`amount` in Kubernetes' notation, with a unit where `resource` is measured in bytes."""
    if amount.denominator != 1:
        suffix = next((unit for unit in "mu" if (amount * 10 ** -_DECIMAL[unit]).denominator == 1), "n")
        return f"{int(amount * 10 ** -_DECIMAL[suffix])}{suffix}"
    if amount and is_bytes(resource):
        units = _BINARY | {unit: 10**power for unit, power in _DECIMAL.items() if power >= 0}
        count, unit = min((abs(amount // size), unit) for unit, size in units.items() if amount % size == 0)
        return f"{'-' if amount < 0 else ''}{count}{unit}"
    return str(amount)
