"""Telling Helm, Go and Jinja templates from broken YAML, and reading as much of them as is certain."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice

from gitops_accel.core.field import Field
from gitops_accel.source.document import Source
from gitops_accel.source.limits import MOST_ACTIONS

_CLOSING = {"{{": "}}", "{%": "%}", "{#": "#}", "<%": "%>", "${": "}"}
_LONGEST_ACTION = 2000
_LONGEST_VARIABLE = 200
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
    actions = list(islice(_actions(text), MOST_ACTIONS + 1))
    if len(actions) > MOST_ACTIONS:
        return None
    parts: list[str] = []
    done = 0
    for start, end in actions:
        parts += text[done:start], re.sub(r"[^\r\n]", _COVER, text[start:end])
        done = end
    covered = "".join(parts) + text[done:]
    covered = _COVERED_LINE.sub(lambda line: " " * len(line[0]), covered)
    masked = re.sub(f"{_COVER}+", lambda run: "$" + "X" * (len(run[0]) - 1), covered)
    template = Source(source.path, text, masked=masked)
    before, after = ({problem.offset for problem, _ in item.parsed.failures} for item in (source, template))
    return template if in_chart or before - after or _ACTION_AT_MARGIN.search(text) else None


def _actions(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each, from the first on. One that starts inside another is none."""
    ahead = {opening: found for opening in _CLOSING if (found := _next_action(text, opening, 0))}
    while ahead:
        start, done = min(ahead.values())
        yield start, done
        ahead = {
            opening: later
            for opening, found in ahead.items()
            if (later := found if found[0] >= done else _next_action(text, opening, done))
        }


def _next_action(text: str, opening: str, offset: int) -> tuple[int, int] | None:
    closing, longest = _CLOSING[opening], _LONGEST_VARIABLE if opening == "${" else _LONGEST_ACTION
    while (start := text.find(opening, offset)) >= 0 and (end := text.find(closing, start + 2)) >= 0:
        if end - start - 2 > longest:
            # All the openings that are too far from this closing are passed over at once.
            offset = end - longest - 2
        elif opening == "${" and (end == start + 2 or "\n" in text[start:end]):
            offset = max(text.rfind("\n", start, end), start) + 1
        else:
            return start, end + len(closing)
    return None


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
