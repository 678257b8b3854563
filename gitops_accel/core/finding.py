"""What a rule reports."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from gitops_accel.core.field import Field, Span
from gitops_accel.core.fix import Fix

Severity = Literal["error", "warning", "note"]
Details = Iterable[tuple[str, str]]


class Finding(NamedTuple):
    rule: str
    severity: Severity
    span: Span
    message: str
    hint: str
    # Labelled lines between the excerpt and the hint, such as one per pool.
    details: tuple[tuple[str, str], ...] = ()
    # What `validate --fix` does about it.
    fix: Fix | None = None

    def fixed_by(self, fix: Fix | None) -> "Finding":
        return self._replace(fix=fix)


class Accepted(NamedTuple):
    """A finding that is not reported, and why."""

    finding: Finding
    kind: Literal["comment", "annotation", "config", "baseline"]
    # Empty for the baseline.
    reason: str


class Unchecked(NamedTuple):
    path: str
    reason: str


class InputError(Exception):
    """A wrong call, or an input that cannot be opened."""


def finding(severity: Severity, rule: str, at: Field | Span, message: str, hint: str, details: Details = ()) -> Finding:
    return Finding(rule, severity, at.span() if isinstance(at, Field) else at, message, hint, tuple(details))


def error(rule: str, at: Field | Span, message: str, hint: str, details: Details = ()) -> Finding:
    """Certain, from what was given, to be rejected or never to work."""
    return finding("error", rule, at, message, hint, details)


def warning(rule: str, at: Field | Span, message: str, hint: str, details: Details = ()) -> Finding:
    """Very likely a mistake."""
    return finding("warning", rule, at, message, hint, details)


def note(rule: str, at: Field | Span, message: str, hint: str, details: Details = ()) -> Finding:
    """Advice."""
    return finding("note", rule, at, message, hint, details)


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(item.severity == "error" for item in findings)
