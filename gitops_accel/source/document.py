"""YAML files, and YAML inside strings, as fields that can say where they are."""

import codecs
import re
from functools import cached_property
from typing import NamedTuple

from gitops_accel.core.field import Field, KeyPath, Span
from gitops_accel.core.finding import Finding, InputError, error, warning
from gitops_accel.source.parser import Problem, parse
from gitops_accel.source.positions import Positions


class Source:
    """One YAML text: a file, or with `outer` the string that a field of another text holds."""

    def __init__(self, path: str, text: str, outer: Field | None = None) -> None:
        self.path = path
        self.text = text
        self.outer = outer
        self._parsed = parse(text)
        self.documents = [
            Field(value, _DocumentOrigin(self, index))
            for index, value in enumerate(self._parsed.documents)
            if value is not None
        ]

    @cached_property
    def positions(self) -> Positions:
        return Positions(self.text, len(self._parsed.documents))

    @property
    def broken(self) -> bool:
        return self._parsed.failure is not None

    def span(self, start: int, end: int) -> Span:
        if self.outer is not None:
            return self.outer.slice_span(start, end)
        line, column, excerpt = self.positions.line_of(start)
        return Span(self.path, line, column, start, end, None if self._holds_secrets else excerpt)

    def findings(self) -> list[Finding]:
        """What is wrong with the text as YAML."""
        found = [
            warning(
                "repeated-key",
                self._span_of(key, len(key.message)),
                f"key {key.message} is repeated, and only its last value counts",
                "remove one of the two, or merge them",
            )
            for key in self._parsed.repeated_keys
        ]
        if failure := self._parsed.failure:
            found.append(self._syntax_error(failure))
        return found

    @cached_property
    def _holds_secrets(self) -> bool:
        return re.search(r"""kind["']?\s*:\s*["']?Secret\b""", self.text) is not None

    def _span_of(self, problem: Problem, width: int = 1) -> Span:
        start = self.positions.offset(problem.line, problem.column)
        return self.span(start, start + width)

    def _syntax_error(self, failure: Problem) -> Finding:
        line = self.positions.line_of(self.positions.offset(failure.line, failure.column))[2]
        if "\t" in line[: len(line) - len(line.lstrip())]:
            message, hint = "this line is indented with a tab, which YAML forbids", "indent with spaces"
        else:
            message = f"broken YAML: {failure.message}"
            hint = "check the indentation and the quotes here and on the line above"
        return error("yaml-syntax", self._span_of(failure), message, hint)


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


def decode(data: bytes) -> str:
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if utf16 else "utf-8-sig")


def read_file(path: str) -> Source:
    try:
        with open(path, "rb") as file:
            return Source(path, decode(file.read()))
    except OSError as problem:
        raise InputError(f"cannot read {path}: {problem.strerror}") from problem
    except UnicodeDecodeError as problem:
        line = problem.object.count(b"\n", 0, problem.start) + 1
        raise InputError(f"cannot read {path}: line {line} is not UTF-8; save the file as UTF-8") from problem


def read_embedded(field: Field) -> Source:
    """The YAML or JSON that a string holds. Its findings point into the outer file."""
    return Source("", field.text or "", field)
