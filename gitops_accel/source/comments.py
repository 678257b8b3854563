"""The comments of a YAML text, and the lines that each speaks of."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from yaml import YAMLError
from yaml._yaml import CParser
from yaml.tokens import ScalarToken

from gitops_accel.source.document import Source
from gitops_accel.source.parser import parse
from gitops_accel.source.pieces import Piece, line_starts

# Offsets into the text: the first, and one past the last.
Stretch = tuple[int, int]
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_INDENTED_DASHES = re.compile(r"(?m)^( +)---(?=\s*$)")
_DASH = re.compile(r"-(?!\S)")
_DASHES = re.compile(r"---(?!\S)")


class Comment(NamedTuple):
    start: int
    text: str
    # The line that it ends, or else the next one, with all that is indented under it.
    block: Stretch
    document: Stretch
    # The file, or the string that holds this YAML.
    whole: Stretch


class Stretches:
    """Finds those that hold an offset, without a look at the others."""

    def __init__(self, stretches: list[Stretch]) -> None:
        self._sorted = sorted((start, end, index) for index, (start, end) in enumerate(stretches))
        # For each, the nearest one before it that ends later.
        self._outer: list[int] = []
        for at, (_, end, _) in enumerate(self._sorted):
            outer = at - 1
            while outer >= 0 and self._sorted[outer][1] <= end:
                outer = self._outer[outer]
            self._outer.append(outer)

    def holding(self, offset: int) -> Iterator[int]:
        """Their indexes in the list that was given."""
        at = bisect_left(self._sorted, (offset + 1,)) - 1
        while at >= 0:
            _, end, index = self._sorted[at]
            if offset < end:
                yield index
            at = at - 1 if offset < end else self._outer[at]


def comments_in(source: Source, opening: re.Pattern[str]) -> Iterator[Comment]:
    """Those that start with `opening`. Broken YAML and templates have comments too, so blocks go by indentation."""
    if source.parsed.is_past_limit:
        return iter(())
    pieces = sorted((*source.parsed.pieces, *(piece for _, piece in source.parsed.failures)))
    return _comments(source.text, pieces, opening, 0)


def held_yaml(text: str) -> str | None:
    """The lines of a `|` string as YAML with the same offsets, if they are maps or lists."""
    text = _INDENTED_DASHES.sub(r"---\1", text)
    parsed = parse(text, is_string=True)
    values = [value for value in parsed.documents if value is not None]
    return text if values and not parsed.failures and all(type(value) in (dict, list) for value in values) else None


def _comments(text: str, pieces: list[Piece], opening: re.Pattern[str], shift: int) -> Iterator[Comment]:
    if not opening.search(text):
        return
    lines = [line.span() for line in _LINE.finditer(text)]
    starts = [piece.start for piece in pieces]
    strings: dict[int, list[tuple[int, int, str]]] = {}
    entered: set[int] = set()
    # The numbers of the lines that are neither blank nor comments, and where the block of each ends.
    spoken = [number for number, (first, last) in enumerate(lines) if not _says_nothing(text[first:last])]
    block_ends: dict[int, int] = {}
    for found in opening.finditer(text):
        at = found.start()
        index = bisect_right(starts, at) - 1
        if index >= 0 and index not in strings:
            strings[index] = _strings(pieces[index])
        own_strings = strings.get(index, [])
        before_it = bisect_right(own_strings, at, key=lambda item: item[0])
        if before_it and at < own_strings[before_it - 1][1]:
            start, end, style = own_strings[before_it - 1]
            if style == "|" and start not in entered:
                entered.add(start)
                if inner := held_yaml(text[start:end]):
                    yield from _comments(inner, parse(inner).pieces, opening, shift + start)
            continue
        number = bisect_right(lines, at, key=lambda line: line[0]) - 1
        before = text[lines[number][0] : at]
        # A line that is commented out takes its own comment with it.
        if before[-1:].strip() or before.lstrip().startswith("#"):
            continue
        block = lines[number]
        if (following := bisect_left(spoken, number)) < len(spoken):
            if following not in block_ends:
                block_ends[following] = _block_end(text, lines, spoken[following])
            block = block[0], block_ends[following]
        # What stands above the first --- belongs to the document below it.
        top = starts[index] if index >= 0 else 0
        is_blank = _says_nothing(before) and not (following and lines[spoken[following - 1]][1] > top)
        own = bisect_right(starts, block[1] - 1) - 1 if is_blank else index
        document = (starts[own] if own >= 0 else 0, starts[own + 1] if own + 1 < len(starts) else len(text))
        stretches = (block, (min(document[0], at), document[1]), (0, len(text)))
        words = text[at : lines[number][1]].rstrip()
        yield Comment(shift + at, words, *((shift + first, shift + last) for first, last in stretches))


def _says_nothing(line: str) -> bool:
    return line.removeprefix("---").lstrip()[:1] in ("", "#")


def _block_end(text: str, lines: list[Stretch], number: int) -> int:
    end = lines[number][1]
    depth, is_item = None, False
    for first, last in map(lines.__getitem__, range(number, len(lines))):
        line = text[first:last]
        if _DASHES.match(line) and depth is not None:
            break
        if _says_nothing(line):
            continue
        content = line.lstrip()
        indent, has_dash = len(line) - len(content), bool(_DASH.match(content))
        if depth is None:
            depth, is_item = indent, has_dash
        # A key's list may stand at the key's own depth.
        elif indent < depth or (indent == depth and (is_item or not has_dash)):
            break
        end = last
    return end


def _strings(piece: Piece) -> list[tuple[int, int, str]]:
    """Where `#` may be text, with the style. The first line of a block string is not yet part of it."""
    lines = [*line_starts(piece.text), len(piece.text)]
    parser: Any = CParser(piece.text)
    found: list[tuple[int, int, str]] = []
    reached = 0
    with suppress(YAMLError):
        while token := parser.get_token():
            start, reached = (lines[mark.line] + mark.column for mark in (token.start_mark, token.end_mark))
            if isinstance(token, ScalarToken) and token.style:
                start = lines[token.start_mark.line + 1] if token.style in "|>" else start
                found.append((start, reached, token.style))
    # Past a fault, only quotes that close on their line can be told.
    quoted = re.compile(r"""(?<!\w)(?:"[^"\n]*"|'[^'\n]*')""")
    found += [(*match.span(), '"') for match in quoted.finditer(piece.text, reached)]
    return [(piece.start + start, piece.start + end, style) for start, end, style in found]
