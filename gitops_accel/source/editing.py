"""Turning edits into changes of characters, and proving that these change the data just as was meant."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitops_accel.core.field import KeyPath
from gitops_accel.core.fix import Edit
from gitops_accel.source.document import Source
from gitops_accel.source.edit_proof import Change, differs_only_by
from gitops_accel.source.positions import Spot
from gitops_accel.source.scalars import resolve

_CLOSING = re.compile(r"(?:[\s,]|#[^\r\n]*)*\}")
_LINE_END = re.compile(r"\r\n|[\r\n]|\Z")
_ODD_LAYOUT = "its layout is not one that can be edited with certainty"
_NOT_THERE = "the value is not written there, but comes from a variable or a patch"
_UNPROVEN = "the edited text would not read back as was meant"


class Withheld(Exception):
    """Why an edit is not made."""


class Splice(NamedTuple):
    start: int
    end: int
    text: str
    changes: tuple[Change, ...]


class _Use(NamedTuple):
    """One path by which the data reaches some characters."""

    document: int
    path: KeyPath
    # The collections on the way to the value, each with its key, and the value last.
    chain: tuple[tuple[Spot | None, Spot], ...]


def splice_for(source: Source, edits: Sequence[Edit]) -> Splice:
    """`edits` all ask the same of the same characters, each for the path that a rule judged."""
    edit = edits[0]
    on_key = edit.action in ("rename", "limit")
    uses = list(_uses(source, edit.offset, on_key))
    if not uses:
        return _within_string(source, edits)
    judged = {_role(item.where) for item in edits}
    if len(uses) > 1 and not all(_role(use.path) in judged for use in uses):
        raise Withheld("an alias or a merge key uses it elsewhere too, where it may be right as it is")
    key, value = uses[0].chain[-1]
    start, end, quote = _token(source.text, key if on_key and key else value, edit.old)
    if edit.action == "limit":
        return _limit(source, uses, edit.new)
    if edit.action == "quote":
        quote = '"'
    elif edit.action == "unquote":
        quote = ""
    elif not quote and type(resolve(edit.new)) is not str:
        quote = '"'
    new = resolve(edit.new) if edit.action == "unquote" else edit.new
    changes = tuple(Change(use.document, use.path, "rename" if on_key else "set", new) for use in uses)
    return Splice(start, end, f"{quote}{edit.new}{quote}", changes)


def spliced(source: Source, splices: Sequence[Splice]) -> str:
    """The new text, if it reads as the old data with the splices' changes and no others."""
    parts: list[str] = []
    end = len(source.text)
    for splice in sorted(splices, key=lambda splice: splice.start, reverse=True):
        parts += source.text[splice.end : end], splice.text
        end = splice.start
    text = source.text[:end] + "".join(reversed(parts))
    if not differs_only_by(source.text, text, [change for splice in splices for change in splice.changes]):
        raise Withheld(_UNPROVEN)
    return text


def _role(path: KeyPath) -> KeyPath:
    """The items of one list are judged alike, but for the objects of a List."""
    return path[:2] + tuple(0 if isinstance(step, int) else step for step in path[2:])


def _walk(source: Source, offset: int) -> Iterator[_Use]:
    if not source.parsed.pieces:
        return
    document = source.document_at(offset)
    root = source.positions.root(document)
    only_path = None if root in source.positions.with_aliases else source.positions.path_at(document, offset)[0]
    waiting = [_Use(document, (), ((None, root),))]
    while waiting:
        yield (use := waiting.pop())
        children = use.chain[-1][1].children
        for step in children if only_path is None else only_path[len(use.path) :][:1]:
            waiting.append(_Use(document, (*use.path, step), (*use.chain, children[step])))


def _uses(source: Source, offset: int, on_key: bool) -> Iterator[_Use]:
    for use in _walk(source, offset):
        key, value = use.chain[-1]
        wanted, other = (key, value) if on_key else (value, key)
        if other and other.text is not None and other.start == offset and other.end > offset:
            raise Withheld(_ODD_LAYOUT)
        if wanted and wanted.text is not None and wanted.start == offset:
            yield use


def _token(text: str, spot: Spot, expected: str | None) -> tuple[int, int, str]:
    """Where a scalar stands after its anchor, with its quotes; and which quote that is."""
    if spot.text != expected:
        raise Withheld(_NOT_THERE)
    written = f"{spot.style}{spot.text}{spot.style}"
    start = spot.end - len(written)
    if text[start : spot.end] != written or not re.fullmatch(r"(&\S+\s+)?", text[spot.start : start]):
        raise Withheld("it is written with a tag, an escape or over several lines")
    return start, spot.end, spot.style


def _within_string(source: Source, edits: Sequence[Edit]) -> Splice:
    """The lines of a literal block are YAML as they stand, since a whole document may be indented."""
    offset, text = edits[0].offset, source.text
    holders = [
        use
        for use in _walk(source, offset)
        if (spot := use.chain[-1][1]).text is not None and spot.start < offset < spot.end
    ]
    if not holders:
        raise Withheld(_NOT_THERE)
    spot = holders[0].chain[-1][1]
    if spot.style != "|" or len(holders) > 1:
        raise Withheld("it is inside a string that is quoted, folded or used through an alias")
    first = _line_end(text, spot.start).end()
    body = text[first : spot.end]
    # An indented separator is none, so only the document that holds the edit is taken.
    margin = re.search(r"(?m)^ *(?=\S)", body)
    cuts = [found.span() for found in re.finditer(rf"(?m)^{margin[0] if margin else ''}---[ \t]*\r?\n", body)]
    start = max((after for _, after in cuts if after <= offset - first), default=0)
    end = min((before for before, _ in cuts if before > offset - first), default=len(body))
    document = _document_at_text(spot.text or "", body[:start].count("\n"))
    first += start
    inner = splice_for(Source("", body[start:end]), [edit._replace(offset=offset - first) for edit in edits])
    changes = tuple(
        Change(holders[0].document, holders[0].path, "within", change._replace(document=document))
        for change in inner.changes
    )
    return Splice(first + inner.start, first + inner.end, inner.text, changes)


def _document_at_text(text: str, line: int) -> int:
    """Which document starts at, or holds, the line with this index."""
    return Source("", text).document_at(sum(len(earlier) + 1 for earlier in text.split("\n")[:line]))


def _line_end(text: str, offset: int) -> re.Match[str]:
    found = _LINE_END.search(text, offset)
    assert found
    return found


def _margin(text: str, offset: int) -> str:
    """What stands before `offset` on its line."""
    return text[max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset)) + 1 : offset]


def _line_break(text: str, offset: int) -> str:
    """That of the line at `offset`, or of the one before if this is the last and has none."""
    return _line_end(text, offset)[0] or ("\r\n" if text[: text.rfind("\n") + 1].endswith("\r\n") else "\n")


def _is_flow(text: str, spot: Spot) -> bool:
    return re.compile(r"(&\S+\s+)?\{").match(text, spot.start) is not None


def _last_entry(text: str, spot: Spot) -> tuple[Spot, int]:
    """The last key that a map has of its own, and where its scalar or alias ends."""
    own = [(key, value) for key, value in spot.children.values() if key and key.start >= spot.start]
    if not own:
        raise Withheld(_ODD_LAYOUT)
    key, value = max(own, key=lambda entry: entry[0].start)
    if alias := re.compile(r"\s*:\s+\*[^\s,}\]]+").match(text, key.end):
        return key, alias.end()
    if value.text is None or value.style in ("|", ">"):
        raise Withheld(_ODD_LAYOUT)
    return key, value.end


def _after(text: str, key: Spot, end: int, is_flow: bool, entry: str) -> tuple[int, str]:
    """Where and what to insert, for `entry` to follow the one that runs from `key` to `end`."""
    margin, line_break = _margin(text, key.start), _line_break(text, end)
    if not is_flow:
        return _line_end(text, end).start(), f"{line_break}{' ' * len(margin)}{entry}"
    if margin.isspace() and not text[end : _line_end(text, end).start()].strip(" \t").startswith("#"):
        return end, f",{line_break}{margin}{entry}"
    return end, f", {entry}"


def _limit(source: Source, uses: Sequence[_Use], amount: str) -> Splice:
    text = source.text
    if uses[0].path[-2:-1] != ("requests",):
        raise Withheld("the rest of its resources are in another file")
    (_, resources), (requests_key, requests), (key, value) = uses[0].chain[-3:]
    assert key and requests_key
    entry = ": ".join(text[slice(*_token(text, spot, said)[:2])] for spot, said in ((key, key.text), (value, amount)))
    limits_key, limits = resources.children.get("limits", (None, None))
    if limits and limits.children:
        start, new = _after(text, *_last_entry(text, limits), _is_flow(text, limits), entry)
        end = start
    elif limits and limits_key:
        start, end, new = _into_empty(text, limits_key, limits, _is_flow(text, resources), key, entry)
    else:
        start, new = _after_requests(text, requests_key, requests, _is_flow(text, resources), entry)
        end = start
    number = amount if value.style else resolve(amount)
    changes = tuple(Change(use.document, (*use.path[:-2], "limits", use.path[-1]), "set", number) for use in uses)
    return Splice(start, end, new, changes)


def _into_empty(text: str, key: Spot, limits: Spot, in_flow: bool, request: Spot, entry: str) -> tuple[int, int, str]:
    if limits.text is None and text.startswith("{", limits.start):
        return limits.start + 1, limits.start + 1, entry
    if limits.text is None or limits.style or limits.start < key.end or resolve(limits.text) is not None:
        raise Withheld(_ODD_LAYOUT)
    if limits.text or in_flow:
        return limits.start, limits.end, f"{{{entry}}}" if limits.text else f" {{{entry}}}"
    own, beside = len(_margin(text, key.start)), _margin(text, request.start)
    end = _line_end(text, key.end).start()
    return end, end, f"{_line_break(text, end)}{beside if beside.isspace() else ' ' * (own + 2)}{entry}"


def _after_requests(text: str, key: Spot, requests: Spot, in_flow: bool, entry: str) -> tuple[int, str]:
    """A new `limits` is laid out as `requests` is."""
    if requests.start < key.end:
        raise Withheld("its requests are an alias")
    last, end = _last_entry(text, requests)
    name, line_break = f"{key.style}limits{key.style}:", _line_break(text, end)
    margin = _margin(text, last.start)
    if not _is_flow(text, requests):
        return _after(text, key, end, False, f"{name}{line_break}{margin}{entry}")
    if not (closing := _CLOSING.match(text, end)):
        raise Withheld(_ODD_LAYOUT)
    outer = _margin(text, closing.end() - 1)
    if margin.isspace() and outer.isspace():
        body = f"{line_break}{margin}{entry}{line_break}{outer}"
    else:
        body = f" {entry} " if closing[0].endswith(" }") else entry
    return _after(text, key, closing.end(), in_flow, f"{name} {{{body}}}")
