"""Version changes and deletions, as text, JSON and Markdown."""

from collections.abc import Iterator

from gitops_accel.pipeline.comparing.lifecycle import Lifecycle
from gitops_accel.pipeline.comparing.version_changes import VersionChange
from gitops_accel.report.escaping import printable
from gitops_accel.report.markup import prose

# A line, and those that belong under it.
Entry = tuple[str, list[str]]
_STEPS = "to remove them in order"


def _version(change: VersionChange) -> Entry:
    flags = (("restart drivers", change.restarts_driver), ("evict pods", change.evicts_pods))
    hazards = [f"can {what}" for what, flag in flags if flag]
    if unknown := [what for what, flag in flags if flag is None]:
        hazards.append(f"not known whether it can {' or '.join(unknown)}")
    line = f"{change.what}: {change.old} -> {change.new}" + (f" ({', '.join(hazards)})" if hazards else "")
    return line, [text for text in (change.effect, change.crds and f"CRDs: {change.crds}") if text]


def _sections(changes: Lifecycle) -> Iterator[tuple[str, list[Entry]]]:
    sections: dict[str, list[Entry]] = {
        "versions": [_version(change) for change in changes.versions],
        "to be deleted": [(f"{item.component}: {item.what}", list(item.cautions)) for item in changes.deletions],
        "kept": [(text, []) for text in changes.kept],
    }
    return ((name, entries) for name, entries in sections.items() if entries)


def lifecycle_lines(changes: Lifecycle) -> Iterator[str]:
    for name, entries in _sections(changes):
        yield f"{name}:"
        for line, details in entries:
            yield f"  {line}"
            yield from (f"    {text}" for text in details)
    if changes.steps:
        yield f"{_STEPS}:"
        yield from (f"  {step}" for step in changes.steps)


def lifecycle_markdown(changes: Lifecycle) -> Iterator[tuple[str, list[str]]]:
    """Each section's title and lines. Commands are indented code, which no text in them can end."""
    for name, entries in _sections(changes):
        body = []
        for line, details in entries:
            body += [f"- {prose(line)}", *(f"  - {prose(text.replace('`', ''))}" for text in details)]
        yield name.capitalize(), body
    yield _STEPS.capitalize(), [f"    {printable(step)}" for step in changes.steps]


def lifecycle_data(changes: Lifecycle) -> dict[str, object]:
    keys = ("what", "old", "new", "restartsDriver", "evictsPods", "effect", "crds")
    return {
        "versions": [dict(zip(keys, change, strict=True)) for change in changes.versions],
        "removal": {
            "deleted": [item._asdict() for item in changes.deletions],
            "kept": changes.kept,
            "steps": changes.steps,
        },
    }
