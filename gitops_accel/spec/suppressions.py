"""Suppressions as they are written: in a comment, in an annotation or in the config."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from gitops_accel.core.field import Field, Span
from gitops_accel.core.naming import IGNORE_ANNOTATION
from gitops_accel.core.wording import closest
from gitops_accel.source.comments import Stretch, comments_in
from gitops_accel.source.document import Source
from gitops_accel.source.objects import objects_of

_OPENING = re.compile(r"#[ \t]*gitops-accel(?::| (?=ignore(?:-file|-document)?\s+\w+-\w))")
_DIRECTIVE = re.compile(r"#\s*gitops-accel(:?)\s*([\w-]*)(.*)")
_VERBS = ("ignore", "ignore-document", "ignore-file")
_OTHER_TOOLS_VERBS = ("ignore", "disable", "suppress", "skip", "noqa", "nolint")
_FORM = "RULE -- REASON"
_ANNOTATION_FORM = f"write {IGNORE_ANNOTATION}: {_FORM}"
_LINE = re.compile(r"\S[^\n]*")


class Suppression(NamedTuple):
    kind: Literal["comment", "annotation", "config"]
    at: Span
    rules: tuple[str, ...]
    reason: str
    # What is wrong with its form, and what to do about it.
    fault: tuple[str, str] | None = None
    # What a comment covers, or where an annotation's key is.
    stretch: Stretch = (0, 0)
    is_for_file: bool = False
    # For an entry of the config; empty for any.
    path: str = ""
    object: str = ""


def from_config(entry: Field) -> Suppression:
    path, label, reason = (entry[key].text or "" for key in ("path", "object", "reason"))
    rules = (entry["rule"].text or "",)
    return Suppression("config", entry["rule"].span(), rules, reason.strip(), path=path, object=label)


def from_comments(source: Source) -> Iterator[Suppression]:
    for comment in comments_in(source, _OPENING):
        colon, verb, rest = match.groups() if (match := _DIRECTIVE.match(comment.text)) else ("", "", "")
        if not (verb.lower().startswith(_OTHER_TOOLS_VERBS) or closest(verb, _VERBS)):
            continue
        meant = verb if verb in _VERBS else closest(verb, _VERBS) or _VERBS[0]
        form = f"write # gitops-accel: {meant} {_FORM}"
        item = _read("comment", source.span(comment.start, comment.start + len(comment.text)), rest, form)
        if verb != meant or not colon:
            item = item._replace(fault=("this comment is not in the form of a suppression", form))
        stretch = (comment.block, comment.document, comment.whole)[_VERBS.index(meant)]
        yield item._replace(stretch=stretch, is_for_file=meant == "ignore-file" and stretch[0] == 0)


def from_annotations(source: Source) -> Iterator[Suppression]:
    """One for each line of each annotation."""
    for item in objects_of(source):
        if IGNORE_ANNOTATION not in (annotations := item.root["metadata"]["annotations"]):
            continue
        field = annotations[IGNORE_ANNOTATION]
        key = field.key_span()
        if not (field.text or "").strip():
            yield _read("annotation", key, "", _ANNOTATION_FORM)
        for line in _LINE.finditer(field.text or ""):
            found = _read("annotation", field.slice_span(*line.span()), line[0], _ANNOTATION_FORM)
            yield found._replace(stretch=(key.start, key.end))


def from_annotation_text(text: str, at: Span) -> list[Suppression]:
    return [_read("annotation", at, line, _ANNOTATION_FORM) for line in _LINE.findall(text)]


def _read(kind: Literal["comment", "annotation"], at: Span, text: str, form: str) -> Suppression:
    names, reason = [*re.split(r"(?:^|\s)--(?:\s|$)", text, maxsplit=1), ""][:2]
    rules, reason = tuple(dict.fromkeys(names.replace(",", " ").split())), reason.strip()
    fault = None
    if not rules:
        fault = f"this {kind} names no rule to suppress", form
    elif not any(map(str.isalnum, reason)):
        fault = f"this {kind} gives no reason, so it suppresses nothing", form
    # In YAML that a Secret holds, even a comment is part of the value.
    return Suppression(kind, at, rules, "(hidden)" if at.excerpt is None and kind == "comment" else reason, fault)
