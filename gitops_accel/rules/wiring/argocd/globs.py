"""Argo CD's globs: `*`, `**`, `?`, `[a-z]`, `[!a-z]` and `{a,b}`."""

import re
from functools import cache


def matches(pattern: str, text: str, separator: str = "") -> bool:
    """`*` and `?` stop at the separator. A malformed pattern matches nothing."""
    compiled = _compile(pattern, separator)
    return compiled is not None and compiled.fullmatch(text) is not None


@cache
def _compile(pattern: str, separator: str) -> re.Pattern[str] | None:
    one = f"[^{separator}]" if separator else "."
    parts, depth = [], 0
    for token in re.findall(r"\*+|\\.|\[[^\]]+\]|.", pattern):
        if token[0] == "*":
            parts.append(f"{one}*" if token == "*" else ".*")
        elif token[0] == "[" and len(token) > 1:
            members = re.escape(token[1:-1].removeprefix("!")).replace("\\-", "-")
            parts.append(f"[{'^' * (token[1] == '!')}{members}]")
        elif token == "{" or (depth and token in ",}"):
            depth += {"{": 1, ",": 0, "}": -1}[token]
            parts.append({"{": "(?:", ",": "|", "}": ")"}[token])
        else:
            parts.append(one if token == "?" else re.escape(token[-1]))
    try:
        return re.compile("".join(parts))
    except re.error:
        return None
