"""YAML files, and YAML inside strings, as fields that can say where they are."""

import os
import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from gitops_accel.core.field import Field, KeyPath, Span
from gitops_accel.core.finding import Finding, InputError, error, warning
from gitops_accel.core.naming import mentions_suppression
from gitops_accel.source.events import Problem
from gitops_accel.source.limits import MOST_PLACES, too_many
from gitops_accel.source.parser import Parsed, parse
from gitops_accel.source.positions import Positions
from gitops_accel.source.reading import STDIN as STDIN
from gitops_accel.source.reading import Unreadable as Unreadable
from gitops_accel.source.reading import decode as decode
from gitops_accel.source.reading import read_bytes, text_of
from gitops_accel.source.secrets import Secrets

# While `--fix` runs, the bytes that stand in for files (by real path) and for standard input.
HELD: dict[str, bytes] = {}
_MISPLACED_NBSP = re.compile("(?:^ *-?|:)\xa0", re.MULTILINE)


class Source:
    """One YAML text: a file, or with `outer` the string that a field of another text holds.

    `masked` is a template's text with its actions covered up. It is as long as `text`, and is parsed in its place.
    """

    def __init__(
        self, path: str, text: str, outer: Field | None = None, masked: str | None = None, parsed: Parsed | None = None
    ) -> None:
        self.path = path
        self.text = text
        self.outer = outer
        self.on_disk = False
        self.read_text = text if masked is None else masked
        self.parsed = parsed or parse(self.read_text, is_string=outer is not None)
        self.documents = [
            Field(value, _DocumentOrigin(self, index))
            for index, value in enumerate(self.parsed.documents)
            if value is not None
        ]

    def __reduce__(self) -> tuple[object, ...]:
        """Only plain values pass between processes."""
        masked = None if self.read_text is self.text else self.read_text
        return Source, (self.path, self.text, self.outer, masked, self.parsed), {"on_disk": self.on_disk}

    @cached_property
    def positions(self) -> Positions:
        return Positions(self.text, self.parsed.pieces, self.parsed.documents)

    @cached_property
    def secrets(self) -> Secrets:
        return Secrets(self.text, self.parsed, self.positions)

    @cached_property
    def _places(self) -> set[int]:
        return set()

    @property
    def broken(self) -> bool:
        return bool(self.parsed.failures)

    def span(self, start: int, end: int) -> Span:
        self._places.add(start)
        if len(self._places) > MOST_PLACES and self.path:
            raise InputError(f"{self.path} has {too_many('more places to report', MOST_PLACES)}; split the file")
        line, column, excerpt = self.positions.line_of(start)
        hidden = self.secrets.within(start - column + 1, start - column + 1 + len(excerpt))
        if self.outer is not None:
            span = self.outer.slice_span(start, end)
            return span._replace(excerpt=None) if self.secrets.within(0, len(self.text)) else span
        return Span(self.path, line, column, start, end, None if hidden else excerpt)

    def document_at(self, offset: int) -> int:
        """The index of the last readable document that starts at or before `offset`, or else 0."""
        return max(bisect_right(self.parsed.pieces, offset, key=lambda piece: piece.start) - 1, 0)

    def field_at(self, offset: int) -> tuple[Field, bool] | None:
        """The field that is written at `offset`, and whether that is its key."""
        pieces, index = self.parsed.pieces, self.document_at(offset)
        if not pieces or not 0 <= offset - pieces[index].start <= len(pieces[index].text):
            return None
        path, is_key = self.positions.path_at(index, offset)
        return Field(self.parsed.documents[index], _DocumentOrigin(self, index)).follow(path), is_key

    def findings(self, strict_reader: str | None = None) -> list[Finding]:
        """What is wrong with the text as YAML. `strict_reader` names a program that reads it and refuses repeats."""
        found = [self.syntax_error(failure) for failure, _ in self.parsed.failures]
        for key in self.parsed.repeated_keys:
            span, hint = self.span(key.offset, key.offset + len(key.message)), "remove one of the two, or merge them"
            if strict_reader:
                message = f"key {key.message} is repeated, which {strict_reader} refuses"
                found.append(error("repeated-key", span, message, hint))
            else:
                message = f"key {key.message} is repeated, and only its last value counts"
                found.append(warning("repeated-key", span, message, hint))
        return found

    def syntax_error(self, problem: Problem) -> Finding:
        _, column, line = self.positions.line_of(problem.offset)
        line_start = problem.offset - column + 1
        if problem.is_limit:
            span = self.span(problem.offset, problem.offset + 1)
            return error("yaml-syntax", span, f"nothing in this text was read: {problem.message}", problem.remedy)
        if problem.remedy:
            message, hint = problem.message, problem.remedy
        elif "\t" in line[: len(line) - len(line.lstrip())]:
            message, hint = "this line is indented with a tab, which YAML forbids", "indent with spaces"
        elif nbsp := _MISPLACED_NBSP.search(
            self.text, self.text.rfind("\n", 0, max(line_start - 1, 0)) + 1, line_start + len(line)
        ):
            problem = problem._replace(offset=nbsp.end() - 1)
            message, hint = "this is a no-break space, which YAML takes for a letter", "type a plain space"
        elif line.startswith("```"):
            message, hint = "this is a Markdown code fence, not YAML", "remove the ``` lines"
        else:
            message = f"broken YAML: {problem.message}"
            hint = "check the indentation and the quotes here and on the line above"
        return error("yaml-syntax", self.span(problem.offset, problem.offset + 1), message, hint)


class _DocumentOrigin(NamedTuple):
    source: Source
    document: int

    def locate(self, path: KeyPath, key: bool = False, inner: tuple[int, int] | None = None) -> Span:
        positions = self.source.positions
        key_spot, value, exact = positions.find(self.document, path)
        if exact and inner and value.text:
            return self.source.span(*positions.inside(value, *inner))
        has_no_line_of_its_own = value.text is None or value.start == value.end or value.style in ("|", ">")
        spot = key_spot if key_spot and (key or not exact or has_no_line_of_its_own) else value
        return self.source.span(spot.start, spot.end)

    def spelling(self, path: KeyPath) -> str | None:
        _, value, exact = self.source.positions.find(self.document, path)
        return value.text if exact else None


def read_file(path: str, mask: Callable[[str], str] | None = None) -> Source:
    """`-` is standard input."""
    try:
        held = HELD.get(path if path == STDIN else os.path.realpath(path)) if HELD else None
        text = text_of(read_bytes(path) if held is None else held, path)
        source = Source(path, text, masked=mask(text) if mask else None)
    except OSError as problem:
        raise Unreadable(path, str(problem.strerror)) from problem
    except MemoryError:
        raise Unreadable(path, "it is too large for the memory that is left") from None
    source.on_disk = path != STDIN
    return source


def read_if_possible(path: str | None) -> Source | None:
    """For a file that an input refers to. It is never standard input."""
    try:
        return read_file(path) if path and path != STDIN and os.path.isfile(path) else None
    except Unreadable:
        return None


def has_suppression(path: str) -> bool:
    """Whether a file on disk may hold one."""
    if not os.path.isfile(path):
        return False
    try:
        return mentions_suppression(decode(read_bytes(path)))
    except (OSError, ValueError, Unreadable):
        return False


def read_embedded(field: Field) -> Source:
    """The YAML or JSON that a string holds. Its findings point into the outer file."""
    return Source("", field.text or "", field)
