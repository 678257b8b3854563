"""The steps of a change, as text, JSON and Markdown."""

from collections.abc import Iterator, Sequence

from gitops_accel.pipeline.comparing.steps import Step
from gitops_accel.report.escaping import printable
from gitops_accel.report.markup import prose


def steps_lines(steps: Sequence[Step]) -> Iterator[str]:
    if steps:
        yield "steps, in order:"
    for number, step in enumerate(steps, 1):
        yield f"  {number}. {_title(step)}"
        yield from (f"       {command}" for command in step.commands)


def steps_data(steps: Sequence[Step]) -> list[dict[str, object]]:
    return [step._asdict() for step in steps]


def steps_markdown(steps: Sequence[Step]) -> Iterator[str]:
    """Commands are indented code, which no text in them can end."""
    for number, step in enumerate(steps, 1):
        marker = f"{number}. "
        yield marker + prose(_title(step))
        if step.commands:
            yield ""
            yield from (" " * (len(marker) + 4) + printable(command) for command in step.commands)
        if number < len(steps):
            yield ""


def _title(step: Step) -> str:
    verb = "wait for" if step.action == "wait" else step.action
    return f"{verb} {step.pool}: {step.text}" if step.pool else f"{step.action}: {step.text}"
