"""A verdict as GitHub's workflow commands, which annotate a pull request."""

from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.report.escaping import printable, visible
from gitops_accel.report.findings import notices, summary_line, unchecked_lines
from gitops_accel.report.places import Placed, placed
from gitops_accel.source.document import STDIN

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_DATA | str.maketrans({":": "%3A", ",": "%2C"})


def render(verdict: Verdict, strict: bool) -> str:
    lines = [
        *map(_annotation, placed(verdict.findings)),
        *unchecked_lines(verdict.unchecked),
        *(f"::warning::{printable(notice).translate(_IN_DATA)}" for notice in notices(verdict)),
        summary_line(verdict),
    ]
    return "".join(f"{line}\n" for line in lines)


def _annotation(item: Placed) -> str:
    properties: dict[str, object] = {}
    if item.path != STDIN:
        path = "\n".join(map(visible, item.path.split("\n")))
        properties = {"file": path, "line": item.line, "col": item.column, "endColumn": item.end_column}
    properties["title"] = visible(item.finding.rule)
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    # The log shows the message alone, so it repeats the place and the rule.
    lines = [f"{item.place}: {item.message} [{item.finding.rule}]", *item.notes()]
    return f"::{_COMMANDS[item.finding.severity]} {listed}::" + "\n".join(map(printable, lines)).translate(_IN_DATA)
