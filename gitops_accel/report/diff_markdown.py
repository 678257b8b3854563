"""A diff as Markdown, for a pull request."""

from collections.abc import Iterable, Sequence

from gitops_accel.core.finding import Finding
from gitops_accel.pipeline.comparing.diff import Diff, Shift
from gitops_accel.report.diff import Row, device_rows, heading, rows, summary
from gitops_accel.report.findings import unchecked_lines
from gitops_accel.report.lifecycle import lifecycle_markdown
from gitops_accel.report.markup import code, prose
from gitops_accel.report.parts import title
from gitops_accel.report.steps import steps_markdown

# A comment on a pull request has a size limit.
_MOST_LISTED = 50


def diff_markdown(diff: Diff) -> str:
    drains = [f"- {prose(f'{change.name}: {change.drain}')}" for change in diff.pools if change.drain]
    blocks = [
        f"### Capacity: {summary(diff)}",
        _section("Workloads that stop fitting", _shifts(diff.stranded)),
        _section("Pools to drain first", drains),
        _section("Whole cluster", _table(device_rows(diff))),
        *(_section(prose("P" + heading(change)[1:]), _table(rows(change))) for change in diff.pools),
        *(_section(name, body) for name, body in lifecycle_markdown(diff.software)),
        _section("Steps, in order", list(steps_markdown(diff.steps))),
        _section("Workloads that start to fit", _shifts(diff.freed)),
        _section("Workloads that did not fit before either", _shifts(diff.still_short)),
        findings_markdown(diff.findings).rstrip(),
        _section("Not checked", [f"- {prose(line)}" for line in (*unchecked_lines(diff.unchecked), *diff.notices)]),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def findings_markdown(findings: Sequence[Finding]) -> str:
    listed = [f"- {item.severity} at {code(str(item.span))}: {prose(item.message)}" for item in findings]
    return _section("Problems in the inputs", _cut(listed)) + "\n"


def _section(name: str, body: Sequence[str]) -> str:
    return "\n".join([f"#### {name}", "", *body]) if body else ""


def _cut(entries: list[str]) -> list[str]:
    more = len(entries) - _MOST_LISTED
    return [*entries[:_MOST_LISTED], f"- and {more} more"] if more > 0 else entries


def _shifts(shifts: Sequence[Shift]) -> list[str]:
    def entry(shift: Shift) -> str:
        notes = [f"{pool}: {text}" for pool, text in shift.details] + ([f"help: {shift.hint}"] if shift.hint else [])
        first = f"- {code(title(shift.new))} at {code(str(shift.span))}: {prose(shift.reason)}"
        return "\n".join([first, *(f"  - {prose(note)}" for note in notes)])

    return _cut([entry(shift) for shift in shifts])


def _table(changes: Iterable[Row]) -> list[str]:
    body = ["| " + " | ".join(prose(cell).replace("|", r"\|") for cell in row) + " |" for row in changes]
    return ["| | Old | New |", "|---|---|---|", *body] if body else []
