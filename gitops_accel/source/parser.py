"""YAML text into plain values, in one pass over libyaml's events. Positions are left to `positions.py`."""

import re
from math import isfinite
from typing import Any, NamedTuple

from yaml import MarkedYAMLError, YAMLError
from yaml._yaml import CParser
from yaml.events import (
    AliasEvent,
    DocumentEndEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
    StreamEndEvent,
)

from gitops_accel.source.pieces import Piece, pieces
from gitops_accel.source.scalars import key_text, resolve, resolve_tagged

MOST_DEPTH = 200
MOST_ALIASED_VALUES = 2_000_000
_MOST_ESCAPED_QUOTES = 200
_TOO_DEEP = f"nesting is deeper than the limit of {MOST_DEPTH} levels"
_BAD_SEPARATOR = re.compile(r"---[ \t]*[^\s#]")
_NO_KEY: Any = object()
_MERGE: Any = object()


class Problem(NamedTuple):
    message: str
    offset: int
    # Set where the text is sound YAML that only Kubernetes' tools refuse or misread: what to do about it.
    remedy: str = ""

    def line_in(self, text: str) -> int:
        return text.count("\n", 0, self.offset) + 1


class Parsed(NamedTuple):
    # The documents that could be read, and the piece of text of each.
    documents: list[Any]
    pieces: list[Piece]
    # Each repeated key, at its second use.
    repeated_keys: list[Problem]
    # What made a document unreadable, and its piece.
    failures: list[tuple[Problem, Piece]]
    # What kubectl refuses or drops in documents that could be read.
    objections: list[Problem]

    @property
    def failure(self) -> Problem | None:
        return self.failures[0][0] if self.failures else None


class _Refusal(Exception):
    def __init__(self, message: str, event: Any, remedy: str = "") -> None:
        self.message, self.mark, self.remedy = message, event.start_mark, remedy


def parse(text: str) -> Parsed:
    parsed = Parsed([], [], [], [], [])
    for piece in pieces(text):
        if problem := _read_yaml(piece, parsed) if piece.decoded is None else _read_json(piece, parsed):
            parsed.failures.append((problem, piece))
    return parsed


def _read_json(piece: Piece, parsed: Parsed) -> Problem | None:
    level = [piece.decoded]
    for _ in range(MOST_DEPTH):
        members = (item for holder in level for item in (holder.values() if type(holder) is dict else holder))
        if not (level := [item for item in members if type(item) is dict or type(item) is list]):
            break
    else:
        return Problem(_TOO_DEEP, piece.start)
    if piece.repeats_a_key:
        _read_yaml(piece, Parsed([], [], parsed.repeated_keys, [], []))
    parsed.documents.append(piece.decoded)
    parsed.pieces.append(piece)
    return None


def _read_yaml(piece: Piece, parsed: Parsed, retries: int = _MOST_ESCAPED_QUOTES) -> Problem | None:
    parser, text = CParser(piece.text), piece.text
    repeated: list[Problem] = []
    objections: list[Problem] = []
    try:
        documents = _read(parser, piece, repeated, objections)
    except _Refusal as refusal:
        return Problem(refusal.message, piece.offset(refusal.mark.line, refusal.mark.column), refusal.remedy)
    except MarkedYAMLError as broken:
        offset = _offset_of(broken, piece)
        at = offset - piece.start
        if retries and text.startswith("\\'", at) and "escape" in str(broken.problem):
            # Go's reader knows this escape, and libyaml does not.
            return _read_yaml(piece._replace(text=text[:at] + text[at + 1 :]), parsed, retries - 1)
        return Problem(", ".join(filter(None, (broken.problem, broken.context))), offset)
    except YAMLError as broken:
        before = text.encode()[: getattr(broken, "position", 0)].decode(errors="ignore")
        return Problem("found a control character", piece.start + len(before))
    if documents:
        parsed.documents.extend(documents)
        parsed.pieces.append(piece)
        parsed.repeated_keys.extend(repeated)
        parsed.objections.extend((*objections, *_objections(piece, parser, len(parsed.pieces) == 1)))
    return None


def _offset_of(broken: MarkedYAMLError, piece: Piece) -> int:
    mark = broken.problem_mark
    offset = piece.offset(mark.line, mark.column) if mark else piece.start
    return min(offset, piece.start + len(piece.text.rstrip()))


def _objections(piece: Piece, parser: Any, is_first: bool) -> list[Problem]:
    """`parser` stands at the end of the piece's first document."""
    found, text = [], piece.text
    if is_first and text.startswith("%"):
        found.append(Problem("kubectl cannot read a file that starts with a directive", piece.start, "remove the line"))
    if _BAD_SEPARATOR.match(text) or "\n---" in text:
        for line in re.finditer(f"(?m)^{_BAD_SEPARATOR.pattern}", text):
            message = "kubectl allows only a comment after ---"
            found.append(Problem(message, piece.start + line.start(), "put --- on a line of its own"))
    if "\\/" in text:
        # Go's reader lacks this escape. libyaml finds one in double quotes once it is an escape that it lacks too.
        try:
            CParser(text.replace("\\/", "\\q")).raw_parse()
        except MarkedYAMLError as broken:
            if text.startswith("\\/", (offset := _offset_of(broken, piece)) - piece.start):
                found.append(Problem("kubectl does not know the escape \\/ in YAML", offset, "write / alone"))
    try:
        event = parser.get_event()
        rest = None if type(event) is StreamEndEvent else piece.offset(event.start_mark.line, event.start_mark.column)
    except YAMLError as broken:
        rest = _offset_of(broken, piece) if isinstance(broken, MarkedYAMLError) else piece.start
    if rest is not None:
        message = "the document has ended, and kubectl drops what follows without a word"
        remedy = "start each document with a --- line, or mend the indentation above"
        found.append(Problem(message, rest, "save the file with LF or CRLF line ends" if "\r---" in text else remedy))
    return found


def _read(parser: Any, piece: Piece, repeated: list[Problem], objections: list[Problem]) -> list[Any]:
    """The first document in a list, which is empty if there is none."""
    documents: list[Any] = []
    next_event = parser.get_event
    stack: list[tuple[Any, Any, str | None, int, set[str] | None]] = []
    anchors: dict[str, tuple[Any, int]] = {}
    container: Any = documents
    key = _NO_KEY
    merged: set[str] | None = None
    count = aliased = 0
    value: Any
    while True:
        event = next_event()
        kind = type(event)
        count += 1
        if kind is ScalarEvent:
            value = event.value
            if event.tag:
                value = _tagged(event, key is _NO_KEY and type(container) is dict)
            elif not event.style:
                if value == "<<" and key is _NO_KEY and type(container) is dict:
                    value = _MERGE
                elif (
                    type(value := resolve(value)) is float
                    and not isfinite(value)
                    and (key is not _NO_KEY or type(container) is list)
                ):
                    message = "infinity and NaN cannot be sent to the server"
                    objections.append(Problem(message, _start(event, piece), "quote it, or write a finite number"))
            if event.anchor:
                anchors[event.anchor] = (event.value if value is _MERGE else value, 1)
        elif kind is MappingStartEvent or kind is SequenceStartEvent:
            if len(stack) >= MOST_DEPTH:
                raise _Refusal(_TOO_DEEP, event)
            stack.append((container, key, event.anchor, count + aliased, merged))
            container, key, merged = {} if kind is MappingStartEvent else [], _NO_KEY, None
            continue
        elif kind is MappingEndEvent or kind is SequenceEndEvent:
            value = container
            container, key, anchor, first, merged = stack.pop()
            if anchor:
                anchors[anchor] = (value, count + aliased - first)
        elif kind is AliasEvent:
            if event.anchor not in anchors:
                raise _Refusal("this alias has no complete anchor before it in its document", event)
            value, size = anchors[event.anchor]
            aliased += size
            if aliased > MOST_ALIASED_VALUES:
                raise _Refusal(f"aliases expand to more than the limit of {MOST_ALIASED_VALUES} values", event)
        elif kind is DocumentEndEvent or kind is StreamEndEvent:
            return documents
        else:
            continue

        if type(container) is list:
            container.append(value)
        elif key is _NO_KEY:
            key = value if type(value) is str or value is _MERGE else _key(value, event)
            if key in container:
                if merged and key in merged:
                    merged.remove(key)
                else:
                    repeated.append(Problem(key, _start(event, piece)))
        elif key is _MERGE:
            merged = (merged or set()) | _merge(container, value, event)
            key = _NO_KEY
        else:
            container[key] = value
            key = _NO_KEY


def _start(event: Any, piece: Piece) -> int:
    return piece.offset(event.start_mark.line, event.start_mark.column)


def _tagged(event: Any, is_key: bool) -> Any:
    if is_key and event.value == "<<" and event.tag.endswith(":merge"):
        return _MERGE
    try:
        return resolve_tagged(event.value, event.tag)
    except ValueError:
        raise _Refusal(f"this value is not a valid !!{event.tag.rpartition(':')[2]}", event) from None


def _key(value: Any, event: Any) -> str:
    if value is None or isinstance(value, dict | list) or (type(value) is int and value >= 2**63):
        raise _Refusal("a map key must be a string, a number or a boolean", event, "put the text in quotes")
    return key_text(value, getattr(event, "value", ""))


def _merge(container: dict[str, Any], value: Any, event: Any) -> set[str]:
    """Kubernetes merges where `<<` stands, so it also overwrites the keys written above it."""
    sources = value if type(value) is list else [value]
    if any(type(source) is not dict for source in sources):
        raise _Refusal("the merge key << needs a map or a list of maps", event)
    for source in reversed(sources):
        container.update(source)
    return {key for source in sources for key in source}
