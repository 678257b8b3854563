"""A verdict as text for people and as JSON for programs."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gitops_accel.core.finding import Finding, Severity, Unchecked
from gitops_accel.core.wording import plural
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.report.escaping import json_text, printable

_WORST_FIRST: tuple[Severity, ...] = ("error", "warning", "note")
_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;36"}
_WIDEST_EXCERPT = 160
_MOST_UNCHECKED_PATHS = 3
_NOTHING_FOUND = "NO KUBERNETES OBJECT WAS FOUND in these paths, so this run says nothing about any manifest"


def rank(item: Finding) -> int:
    """Sorts errors first."""
    return _WORST_FIRST.index(item.severity)


def severity_counts(findings: Sequence[Finding]) -> dict[str, int]:
    counts = Counter(item.severity for item in findings)
    return {f"{severity}s": counts[severity] for severity in _WORST_FIRST}


def tally(findings: Sequence[Finding]) -> str:
    """Such as `1 error, 2 notes`; empty for none."""
    counts = Counter(item.severity for item in findings)
    return ", ".join(plural(counts[severity], severity) for severity in _WORST_FIRST if counts[severity])


def detail_lines(details: Sequence[tuple[str, str]]) -> list[str]:
    width = max((len(label) for label, _ in details), default=0)
    return [f"  {label:<{width}}  {text}" for label, text in details]


def details_data(details: Sequence[tuple[str, str]]) -> list[dict[str, str]]:
    return [{"label": label, "text": text} for label, text in details]


def finding_data(item: Finding) -> dict[str, object]:
    return {
        "rule": item.rule,
        "severity": item.severity,
        "path": item.span.path,
        "line": item.span.line,
        "column": item.span.column,
        "message": item.message,
        "hint": item.hint,
        "details": details_data(item.details),
        "fixable": item.fix is not None,
    }


def as_json(verdict: Verdict) -> str:
    report = {
        "findings": [finding_data(item) for item in verdict.findings],
        "summary": {"files": verdict.files, "objects": verdict.objects}
        | severity_counts(verdict.findings)
        | {"fixable": _fixable(verdict)}
        | accepted_counts(verdict)
        | {"staleInBaseline": verdict.stale_in_baseline},
        "unchecked": [item._asdict() for item in verdict.unchecked],
        "notices": notices(verdict),
    }
    return json_text(report)


def _fixable(verdict: Verdict) -> int:
    return sum(item.fix is not None for item in verdict.findings)


def accepted_counts(verdict: Verdict) -> dict[str, int]:
    baselined = sum(entry.kind == "baseline" for entry in verdict.accepted)
    return {"suppressed": len(verdict.accepted) - baselined, "baselined": baselined}


def notices(verdict: Verdict) -> list[str]:
    lines = [_NOTHING_FOUND] if verdict.found_nothing else []
    if stale := verdict.stale_in_baseline:
        lines.append(f"the baseline holds {plural(stale, 'finding')} no longer found; update it with --write-baseline")
    return lines


def summary_line(verdict: Verdict) -> str:
    found = tally(verdict.findings) or "no findings"
    summary = f"{plural(verdict.objects, 'object')} in {plural(verdict.files, 'file')}: {found}"
    if fixable := _fixable(verdict):
        summary += f"; --fix would mend {fixable}"
    if accepted := ", ".join(f"{count} {word}" for word, count in accepted_counts(verdict).items() if count):
        summary += f"; {accepted}"
    if verdict.unchecked:
        summary += f"; {len(verdict.unchecked)} unchecked"
    return summary


def as_text(verdict: Verdict, colour: bool = False) -> str:
    worst = sorted(verdict.findings, key=rank)[:1]
    more = [f"For a rule's reason and examples: gitops-accel explain {item.rule}" for item in worst]
    return findings_text(verdict.findings, colour) + "".join(
        f"{line}\n" for line in (*more, *unchecked_lines(verdict.unchecked), *notices(verdict), summary_line(verdict))
    )


def findings_text(findings: Sequence[Finding], colour: bool = False) -> str:
    return "".join("".join(f"{line}\n" for line in _lines(item, colour)) + "\n" for item in findings)


def _lines(item: Finding, colour: bool) -> Iterator[str]:
    def painted(text: str) -> str:
        return f"\x1b[{_COLOURS[item.severity]}m{text}\x1b[0m" if colour else text

    span = item.span
    yield f"{painted(f'{item.severity}[{item.rule}]')}: {printable(item.message)}"
    yield f"  --> {printable(span.path)}:{span.line}:{span.column}"
    if span.excerpt:
        skipped = 0 if span.column < _WIDEST_EXCERPT - 40 else span.column - 40
        excerpt, column = span.excerpt[skipped : skipped + _WIDEST_EXCERPT], span.column - 1 - skipped
        width = max(1, min(span.end - span.start, len(excerpt) - column))
        number = f"{span.line:>5}"
        line = f"{number} | {excerpt.replace(chr(9), '→')}"
        yield printable(line)
        indent = len(printable(line[: len(number) + 3 + column])) - len(number) - 3
        yield f"{' ' * len(number)} | {' ' * indent}{painted('^' * width)}"
    yield from map(printable, detail_lines(item.details))
    yield f"  help: {printable(item.hint)}"
    if item.fix:
        yield "  fixable: validate --fix makes this edit"


def unchecked_lines(entries: Sequence[Unchecked]) -> Iterator[str]:
    by_reason: dict[str, list[str]] = {}
    for path, reason in entries:
        by_reason.setdefault(reason, []).append(path)
    for reason, paths in by_reason.items():
        more = len(paths) - _MOST_UNCHECKED_PATHS
        shown = ", ".join(paths[:_MOST_UNCHECKED_PATHS]) + (f" and {more} more" if more > 0 else "")
        yield printable(f"unchecked: {reason} ({shown})")
