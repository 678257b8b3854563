"""Regular expressions and URLs as Go reads them."""

import re
from functools import cache
from typing import Any


@cache
def compile_pattern(pattern: str) -> Any:
    """None if RE2 refuses the pattern."""
    import re2  # type: ignore[import-untyped]

    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(pattern, options)
    except re2.error:
        return None


def matches(pattern: str, text: str) -> bool | None:
    """Whether a pattern is found in `text`; None if it is no pattern."""
    compiled = compile_pattern(pattern)
    return None if compiled is None else compiled.search(text) is not None


def is_request_uri(text: str) -> bool:
    """An absolute URL or an absolute path."""
    match = re.fullmatch(r"\*|(?:[a-zA-Z][-+.a-zA-Z0-9]*:(?://([^/?\x00-\x1f]*+))?|/)[^\x00-\x1f\x7f]*", text)
    return match is not None and " " not in (match[1] or "")
