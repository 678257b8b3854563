"""Which object each finding is about. Its place does not say so where a patch or a values file is at fault."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding
from gitops_accel.core.naming import IGNORE_ANNOTATION
from gitops_accel.core.objects import KubeObject
from gitops_accel.source.inventory import Inventory


class Subject(NamedTuple):
    """An object as it is built, small enough to send between processes."""

    label: str
    path: str
    # Tells apart what two overlays make of one base.
    serial: int
    # The text of its annotation, and where that is written.
    annotation: tuple[str, Span] | None


class Blame(NamedTuple):
    finding: Finding
    subject: Subject | None
    # Held: not reported, because the object has another error. Fatal: it stops `generate`, or leaves no model.
    state: Literal["found", "held", "fatal"] = "found"


def fatal(findings: Iterable[Finding]) -> list[Blame]:
    return [Blame(item, None, "fatal") for item in findings if item.severity == "error"]


def blame_in(contexts: Sequence[Context], inventory: Inventory) -> list[Blame]:
    blame, gaps = [], len(inventory.unchecked)
    for context in contexts:
        marked: list[tuple[KubeObject, set[Span]]] | None = None
        for item, owner in context.blamed:
            owners = [owner]
            if owner is None:
                if marked is None:
                    marked = [(it, set(_spans(it.root))) for it in context.objects if _annotation(it).text]
                owners = [it for it, spans in marked if item.span in spans] or owners
            blame += [Blame(item, it and _subject(it)) for it in owners]
        for item, holder in context.held:
            blame += [Blame(kept, _subject(holder), "held") for kept in inventory.sift([item])]
    # What is not reported leaves no gap.
    del inventory.unchecked[gaps:]
    return blame


def _annotation(item: KubeObject) -> Field:
    return item.root["metadata"]["annotations"][IGNORE_ANNOTATION]


def _subject(item: KubeObject) -> Subject:
    field = _annotation(item)
    return Subject(item.label, item.path, id(item), (field.text, field.key_span()) if field.text else None)


def _spans(field: Field) -> Iterator[Span]:
    yield from (field.span(), field.key_span())
    for child in (*(child for _, child in field.entries()), *field.elements()):
        yield from _spans(child)
