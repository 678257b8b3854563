"""The steps of a change, as text, JSON and Markdown."""

from collections.abc import Callable, Iterator, Sequence

from gitops_accel.pipeline.steps import Step
from gitops_accel.report.escaping import printable


def steps_lines(steps: Sequence[Step]) -> Iterator[str]:
    if steps:
        yield "steps, in order:"
    for number, step in enumerate(steps, 1):
        yield f"  {number}. {_title(step)}"
        yield from (f"       {command}" for command in step.commands)


def steps_data(steps: Sequence[Step]) -> list[dict[str, object]]:
    return [step._asdict() for step in steps]


def steps_markdown(steps: Sequence[Step], escape: Callable[[str], str]) -> Iterator[str]:
    """Commands are indented code, which no text in them can end."""
    for number, step in enumerate(steps, 1):
        marker = f"{number}. "
        yield marker + escape(_title(step))
        if step.commands:
            yield ""
            yield from (" " * (len(marker) + 4) + printable(command) for command in step.commands)
        if number < len(steps):
            yield ""


def _title(step: Step) -> str:
    subject = f" {'for ' * (step.action == 'wait')}{step.pool}" if step.pool else ""
    return f"{step.action}{subject}: {step.text}"
