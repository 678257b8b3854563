"""The types that Kubernetes gives to unquoted YAML scalars, which follow neither YAML 1.1 nor 1.2."""

import re
from typing import Any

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
_LONGEST_NUMBER = 400


def resolve(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in _NUMBER_START or len(text) > _LONGEST_NUMBER:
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


def key_text(key: Any) -> str:
    """A map key as it reaches the server, where every key is a string."""
    return str(key).lower() if isinstance(key, bool) else str(key)
