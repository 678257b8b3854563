"""Durations as Go reads them."""

import re

_SECONDS = {"ns": 1e-9, "us": 1e-6, "\u00b5s": 1e-6, "\u03bcs": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "h": 3600}
_TERM = rf"([0-9]+(?:\.[0-9]*)?|\.[0-9]+)({'|'.join(_SECONDS)})"
_MOST_SECONDS = 2**63 / 1e9


def duration_seconds(text: str) -> float | None:
    if not re.fullmatch(f"[+-]?(?:0|(?:{_TERM})+)", text):
        return None
    seconds: float = sum(float(count) * _SECONDS[unit] for count, unit in re.findall(_TERM, text))
    if seconds >= _MOST_SECONDS:
        return None
    return -seconds if text[0] == "-" else seconds
