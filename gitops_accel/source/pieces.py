"""Cutting text into documents before any is parsed, as kubectl does, so that a broken one hides no other."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from gitops_accel.source.scalars import resolve

# A pattern that starts with a set is searched for much faster than alternatives are.
YAML_BREAK = re.compile("[\n\r\x85\u2028\u2029](?:(?<=\r)\n)?")
_DASHES = re.compile(r"\n---(?!\S)")
_INK = re.compile(r"\S")
_JSON_START = re.compile(r"\s*+(?=[{\[])")
_SURROGATE = re.compile(r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)", re.IGNORECASE)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]\w\w")
_JSON_ONLY = ("\t", *map(chr, range(0x7F, 0xA0)), "\u2028", "\u2029", "\ufffe", "\uffff")


class Piece(NamedTuple):
    """One document's stretch of the text."""

    start: int
    # What libyaml is to read. It has the lines of the original.
    text: str
    # The value of a JSON document, which needs no YAML parser.
    decoded: Any = None
    repeats_a_key: bool = False

    def offset(self, line: int, column: int) -> int:
        """The offset in the whole text of one of libyaml's marks."""
        lines = line_starts(self.text)
        return self.start + min(lines[min(line, len(lines) - 1)] + column, len(self.text))


@lru_cache(maxsize=1)
def line_starts(text: str) -> list[int]:
    """By libyaml's count of lines."""
    return [0, *(found.end() for found in YAML_BREAK.finditer(text))]


def starts_as_json(text: str) -> bool:
    return _JSON_START.match(text) is not None


def pieces(text: str) -> Iterator[Piece]:
    start = 0
    while opening := _JSON_START.match(text, start):
        if (piece := _json_piece(text, opening.end())) is None:
            break
        yield piece
        start = piece.start + len(piece.text)
    for dashes in _DASHES.finditer(text, start):
        end = dashes.start() + 1
        while end > start and text.startswith("%", above := text.rfind("\n", 0, end - 1) + 1):
            end = above
        if end > start:
            yield _yaml_piece(text, start, end)
            start = end
    if start == len(text) or _INK.search(text, start):
        yield _yaml_piece(text, start, len(text))


def _yaml_piece(text: str, start: int, end: int) -> Piece:
    # Files that were joined with `cat` keep a byte order mark after each separator.
    if (mark := text.find("\n\ufeff", start, start + 7)) >= 0:
        start = mark + 2
    return Piece(start, text[start:end])


def _json_piece(text: str, start: int) -> Piece | None:
    repeats = False

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal repeats
        result = dict(pairs)
        repeats = repeats or len(result) < len(pairs)
        return result

    decoder = json.JSONDecoder(object_pairs_hook=mapping, parse_float=resolve, parse_int=resolve, parse_constant=str)
    try:
        value, end = decoder.raw_decode(text, start)
    except (ValueError, RecursionError):
        return None
    own = text[start:end]
    if "\\ud" in own or "\\uD" in own:
        value = decoder.decode(_SURROGATE.sub(lambda found: "\\ufffd" if found[1] else found[0], own))
        own = _SURROGATE_ESCAPE.sub(r"\\ufffd", own)
    for character in _JSON_ONLY:
        if character in own:
            own = own.replace(character, " ")
    return Piece(start, own, value, repeats)
