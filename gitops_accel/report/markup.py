"""Users' text in Markdown."""

import re

from gitops_accel.report.escaping import printable

# GitHub links GH-12 to an issue.
_is_plain = re.compile(r"(?!.*(?i:gh)-\d)[A-Za-z0-9]+(?:['-][A-Za-z0-9]+)*").fullmatch
_WORD = re.compile(r"(?<![^ ])(\(?)([^ ]+?)(\)?[,;:]?)(?![^ ])")


def prose(text: str) -> str:
    """Every word that could be markup, a link or a mention becomes code."""
    text = _WORD.sub(
        lambda word: word[0] if _is_plain(word[2]) else word[1] + code(word[2]) + word[3], printable(text).strip()
    )
    # At the start of a line, 1) would open a list.
    return re.sub(r"^\d+(?=\))", r"\g<0>\\", text)


def code(text: str) -> str:
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{printable(text)}{padding}{fence}"
