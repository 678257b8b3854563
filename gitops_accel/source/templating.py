"""Telling Helm, Go and Jinja templates from broken YAML, and reading as much of them as is certain."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterator

from gitops_accel.core.field import Field
from gitops_accel.source.document import Source

_OPENING = re.compile(r"\{[{%#]|<%|\$\{[^}\n]{1,200}+\}")
_CLOSING = {"{{": "}}", "{%": "%}", "{#": "#}", "<%": "%>"}
_LONGEST_ACTION = 2000
_COVER = "\ue000"
_COVERED_LINE = re.compile(f"^[ \t]*{_COVER}[{_COVER} \t]*(?=\r?$)", re.MULTILINE)
_ACTION_AT_MARGIN = re.compile(r"^(?:\{\{|\{%|<%)", re.MULTILINE)
# With these, the lines of a document are not all in its output, or not at their own depth.
_BRANCH = re.compile(r"(?:\{\{|\{%|<%)-?\s*(?:else|elif|elsif|define|macro|block)\b")


def is_in_chart(source: Source) -> bool:
    """Whether the file lies under the `templates` folder of a Helm chart."""
    chart, found, _ = os.path.abspath(source.path).rpartition(f"{os.sep}templates{os.sep}")
    while found and source.on_disk:
        if os.path.isfile(os.path.join(chart, "Chart.yaml")):
            return True
        chart, found, _ = f"{chart}{os.sep}".rpartition(f"{os.sep}templates{os.sep}")
    return False


def as_template(source: Source) -> Source | None:
    """The text with a placeholder for each action, or None if it is no template.

    Outside a chart, a text is a template only if its actions are what breaks it: a manifest may well hold
    `{{ … }}` in a string.
    """
    text = source.text
    if source.parsed.is_past_limit:
        return None
    in_chart = "{{" in text and is_in_chart(source)
    if not in_chart and not (source.broken and any(_actions(text))):
        return None
    parts: list[str] = []
    done = 0
    for start, end in _actions(text):
        parts += text[done:start], re.sub(r"[^\r\n]", _COVER, text[start:end])
        done = end
    covered = "".join(parts) + text[done:]
    covered = _COVERED_LINE.sub(lambda line: " " * len(line[0]), covered)
    masked = re.sub(f"{_COVER}+", lambda run: "$" + "X" * (len(run[0]) - 1), covered)
    template = Source(source.path, text, masked=masked)
    before, after = ({problem.offset for problem, _ in item.parsed.failures} for item in (source, template))
    return template if in_chart or before - after or _ACTION_AT_MARGIN.search(text) else None


def _actions(text: str) -> Iterator[tuple[int, int]]:
    """Each closing mark is looked for once, however many openings wait for it."""
    closings: dict[str, int] = {}
    done = 0
    while opening := _OPENING.search(text, done):
        start, end = opening.span()
        if mark := _CLOSING.get(opening[0]):
            if closings.get(mark, -1) < end:
                found = text.find(mark, end)
                closings[mark] = found if found >= 0 else len(text) + _LONGEST_ACTION + 1
            if closings[mark] - end > _LONGEST_ACTION:
                done = start + 1
                continue
            end = closings[mark] + len(mark)
        yield start, (done := end)


def certain_documents(template: Source) -> list[Field]:
    """The documents whose keys stand where they will stand in any output."""
    parsed = template.parsed
    pieces = [piece for piece, value in zip(parsed.pieces, parsed.documents, strict=True) if value is not None]
    repeats = sorted(key.offset for key in parsed.repeated_keys)
    return [
        document
        for document, (start, text, *_) in zip(template.documents, pieces, strict=True)
        if not _BRANCH.search(template.text, start, start + len(text))
        and bisect_left(repeats, start) == bisect_left(repeats, start + len(text))
    ]
