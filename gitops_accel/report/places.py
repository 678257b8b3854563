"""Findings where a CI system looks for them: at a path from the repository's root, and with a lasting identity."""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitops_accel.core.finding import Finding
from gitops_accel.core.naming import GENERATED_MARK
from gitops_accel.report.escaping import visible
from gitops_accel.source.discovery import git_root
from gitops_accel.source.document import STDIN

_CHECKOUT_VARIABLES = ("GITHUB_WORKSPACE", "CI_PROJECT_DIR")
_CITED_PLACE = re.compile(r"(?<!\S)\S+\.(?:ya?ml|json)(?::\d+)*|\bline \d+")


class Placed(NamedTuple):
    finding: Finding
    path: str
    line: int
    column: int
    # One past the last character, on the same line.
    end_column: int
    message: str
    fingerprint: str

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"

    def notes(self) -> list[str]:
        details = [f"{label}: {text}" for label, text in self.finding.details]
        return [*details, f"help: {self.finding.hint}"] if self.finding.hint else details

    def lines(self) -> list[str]:
        return [visible(line) for line in (self.message, *self.notes())]


def placed(findings: Sequence[Finding]) -> Iterator[Placed]:
    """A finding in a tree that is not on disk is put at the top of its spec."""
    paths = {path: repository_path(path) for path in {item.span.path for item in findings}}
    seen: Counter[str] = Counter()
    for item in findings:
        span, path, message = item.span, paths[item.span.path], item.message
        line, column = span.line, span.column
        # Not even the length of a Secret's value is given.
        width = max(1, min(span.end - span.start, len(span.excerpt or "") - column + 1))
        if generated := _split_generated(span.path)[1]:
            message = f"in the generated {generated}:{line}: {message}"
            line = column = width = 1
        cause = json.dumps(
            [item.rule, path, generated, (span.excerpt or "").split(), _CITED_PLACE.sub("", item.message)]
        )
        seen[cause] += 1
        fingerprint = hashlib.sha256(f"{cause}{seen[cause]}".encode()).hexdigest()[:32]
        yield Placed(item, path, line, column, column + width, message, fingerprint)


def repository_path(path: str) -> str:
    """With forward slashes and links resolved. It is absolute only for a file that is in no checkout."""
    path = _split_generated(path)[0]
    if path == STDIN:
        return path
    real = os.path.realpath(path)
    for root in filter(None, _roots(path)):
        for whole in (real, os.path.abspath(path)):
            if (whole + os.sep).startswith(os.path.join(root, "")):
                return os.path.relpath(whole, root).replace(os.sep, "/")
    return real.replace(os.sep, "/")


def _roots(path: str) -> Iterator[str | None]:
    yield git_root(".")
    yield git_root(path)
    # A checkout that was unpacked from an archive has no .git.
    yield from (os.path.realpath(folder) for name in _CHECKOUT_VARIABLES if (folder := os.environ.get(name)))
    yield os.getcwd()


def _split_generated(path: str) -> tuple[str, str]:
    spec, _, inner = path.partition(GENERATED_MARK + os.sep)
    return (spec, inner) if inner and not os.path.lexists(path) else (path, "")
