"""A verdict as Markdown, for a comment on a pull request or a job's summary."""

from collections.abc import Iterable

from gitops_accel.core.finding import Unchecked
from gitops_accel.core.wording import plural
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.report.escaping import clipped
from gitops_accel.report.findings import notices, rank, summary_line, unchecked_lines
from gitops_accel.report.markup import code, prose
from gitops_accel.report.places import Placed, placed, repository_path

# Together these stay under the 65,536 characters of a comment on GitHub.
_BYTES_FOR_FINDINGS, _BYTES_FOR_UNCHECKED = 52_000, 7_000
_LONGEST_TEXT = 500
_MOST_DETAILS = 8


def render(verdict: Verdict, strict: bool) -> str:
    findings = sorted(placed(verdict.findings), key=lambda item: rank(item.finding))
    entries = [Unchecked(repository_path(path), reason) for path, reason in verdict.unchecked]
    unchecked = [f"- {_prose(line.removeprefix('unchecked: '))}" for line in unchecked_lines(entries)]
    blocks = [
        f"### gitops-accel: {'failed' if verdict.fails(strict) else 'passed'}",
        _prose(summary_line(verdict)),
        *(f"**{_prose(notice)}**" for notice in notices(verdict)),
        _bounded(map(_entry, findings), len(findings), "more finding", _BYTES_FOR_FINDINGS),
        "#### Not checked" if unchecked else "",
        _bounded(unchecked, len(unchecked), "more reason", _BYTES_FOR_UNCHECKED),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _prose(text: str) -> str:
    return prose(clipped(text, _LONGEST_TEXT))


def _entry(item: Placed) -> str:
    rule, place = (code(clipped(text, _LONGEST_TEXT)) for text in (item.finding.rule, item.place))
    notes = item.notes()
    if len(notes) > _MOST_DETAILS + 2:
        notes[_MOST_DETAILS:-1] = [f"and {len(notes) - _MOST_DETAILS - 1} more"]
    first = f"- **{item.finding.severity}** {rule} at {place}: {_prose(item.message)}"
    return "\n".join([first, *(f"  - {_prose(note)}" for note in notes)])


def _bounded(entries: Iterable[str], count: int, noun: str, room: int) -> str:
    kept: list[str] = []
    for entry in entries:
        room -= len(entry.encode()) + 1
        if room < 0:
            kept.append(f"- and {plural(count - len(kept), noun)}, which the other formats list")
            break
        kept.append(entry)
    return "\n".join(kept)
