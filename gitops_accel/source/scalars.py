"""The types that Kubernetes gives to unquoted YAML scalars, which follow neither YAML 1.1 nor 1.2."""

import binascii
import re
import struct
from typing import Any

from gitops_accel.source.limits import MOST_DIGITS

_WORDS: dict[str, Any] = {
    **dict.fromkeys(("y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON"), True),
    **dict.fromkeys(("n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF"), False),
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys((".nan", ".NaN", ".NAN"), float("nan")),
    **{sign + word: float(sign + "inf") for sign in ("", "+", "-") for word in (".inf", ".Inf", ".INF")},
}
_NUMBER_START = frozenset("+-.0123456789")
_NUMBER = re.compile(
    r"[-+]?(?:(?P<prefixed>0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+)|(?P<octal>0[0-7]*)|(?P<decimal>[1-9][0-9]*)"
    r"|(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?)"
)
_TAG = "tag:yaml.org,2002:"
_TAG_TYPES = {"int": (int,), "float": (int, float), "bool": (bool,), "null": (type(None),)}


def resolve(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in _NUMBER_START or len(text) > MOST_DIGITS:
        return text
    digits = text if text[0] == "." else text.replace("_", "")
    match = _NUMBER.fullmatch(digits)
    if not match:
        return text
    if match.lastgroup:
        integer = int(digits, 8 if match.lastgroup == "octal" else 0)
        if -(2**63) <= integer < 2**64:
            return integer
        if match.lastgroup == "prefixed":
            return text
    number = float(digits)
    if abs(number) == float("inf"):
        return text
    # On its way to the server a whole float becomes a JSON integer.
    return int(number) if number.is_integer() and abs(number) < 2**63 else number


def resolve_tagged(text: str, tag: str) -> Any:
    """Raises ValueError for a value that does not suit its tag. An unknown tag gives a string."""
    name = tag.removeprefix(_TAG)
    if name == "binary":
        return binascii.a2b_base64(text.replace("\n", ""), strict_mode=True).decode(errors="replace")
    if name not in _TAG_TYPES:
        return text
    value = resolve(text)
    if type(value) not in _TAG_TYPES[name]:
        raise ValueError(name)
    return value


def key_text(key: Any, spelling: str = "") -> str:
    """A map key as it reaches the server, where every key is a string."""
    if type(key) is float or (type(key) is int and "x" not in spelling.lower() and re.search("[.eE]", spelling)):
        return _float_key(key)
    return str(key).lower() if isinstance(key, bool) else str(key)


def _float_key(number: float) -> str:
    """Go's shortest spelling of the number in single precision."""
    if number != number:
        return ".nan"
    if abs(number) > 3.4e38:
        return ".inf" if number > 0 else "-.inf"
    single = struct.pack("f", number)
    digits = next((count for count in range(1, 9) if struct.pack("f", float(f"{number:.{count}g}")) == single), 9)
    exact = struct.unpack("f", single)[0]
    return f"{float(f'{exact:.{digits}g}'):.{max(digits, 6)}g}" if abs(exact) < 1e6 else f"{exact:.{digits - 1}e}"
