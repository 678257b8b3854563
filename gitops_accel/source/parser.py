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

from gitops_accel.source import limits
from gitops_accel.source.limits import MOST_DEPTH, MOST_FAULTS, too_many
from gitops_accel.source.pieces import Piece, pieces, starts_as_json
from gitops_accel.source.scalars import key_text, resolve, resolve_tagged

_MOST_ESCAPED_QUOTES = 200
_MOST_REMEMBERED = 20_000
_TOO_DEEP = f"nesting is deeper than the limit of {MOST_DEPTH} levels"
_TOO_FAULTY = too_many("the YAML has more faults", MOST_FAULTS)
_SPLIT = "split the file, or list it under exclude in the config"
_BAD_SEPARATOR = re.compile(r"---[ \t]*[^\s#]")
_NO_KEY: Any = object()
_MERGE: Any = object()


class Problem(NamedTuple):
    message: str
    offset: int
    # Set where the text is sound YAML that only Kubernetes' tools refuse or misread: what to do about it.
    remedy: str = ""
    is_limit: bool = False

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

    @property
    def is_past_limit(self) -> bool:
        return bool(self.failures) and self.failures[-1][0].is_limit


class _Refusal(Exception):
    def __init__(self, message: str, event: Any, remedy: str = "", is_limit: bool = False) -> None:
        self.message, self.mark, self.remedy, self.is_limit = message, event.start_mark, remedy, is_limit


class _Budget:
    """What a text may hold, and what its documents have used of that so far."""

    def __init__(self, most_values: int, most_aliased: int) -> None:
        self.most_values, self.most_aliased = most_values, most_aliased
        self.values = self.aliased = self.aliased_characters = 0

    @property
    def too_many_values(self) -> str:
        return too_many("the file holds more values", self.most_values)

    def spend_on_alias(self, anchored: "_Anchored", event: Any) -> None:
        self.aliased += anchored.values
        self.aliased_characters += anchored.characters
        most_characters = self.most_aliased * limits.ALIASED_CHARACTERS_PER_VALUE
        if self.aliased > self.most_aliased:
            message = too_many("aliases expand to more values", self.most_aliased)
        elif self.aliased_characters > most_characters:
            message = too_many("aliases expand to more characters", most_characters)
        else:
            return
        raise _Refusal(message, event, "use fewer aliases, or split the file", is_limit=True)


class _Anchored(NamedTuple):
    """A value, and its size with the aliases in it expanded."""

    value: Any
    values: int
    characters: int
    depth: int


def parse(text: str, is_string: bool = False) -> Parsed:
    """Nothing is kept of a text that is past a limit. `is_string` is for YAML that a value of other YAML holds."""
    most_aliased = limits.aliased_values_in_string(text) if is_string else limits.MOST_ALIASED_VALUES
    budget = _Budget(limits.size_for(text).values, most_aliased)
    if len(text) > budget.most_values and (excess := _plain_excess(text, budget)):
        return _refused(_past_limit(excess, 0))
    parsed = Parsed([], [], [], [], [])
    for number, piece in enumerate(pieces(text)):
        if number >= limits.MOST_DOCUMENTS:
            return _refused(_past_limit(too_many("the file holds more documents", number), piece.start))
        if problem := (_read_yaml if piece.decoded is None else _read_json)(piece, parsed, budget):
            if problem.is_limit:
                return _refused(problem)
            parsed.failures.append((problem, piece))
        if len(parsed.failures) + len(parsed.repeated_keys) + len(parsed.objections) > MOST_FAULTS:
            return _refused(_past_limit(_TOO_FAULTY, piece.start))
    return parsed


def _past_limit(message: str, offset: int) -> Problem:
    return Problem(message, offset, _SPLIT, is_limit=True)


def _refused(problem: Problem) -> Parsed:
    return Parsed([], [], [], [(problem, Piece(0, ""))], [])


def _plain_excess(text: str, budget: _Budget) -> str | None:
    """What counting characters shows, before any memory is spent."""
    if max(map(text.count, "\n\r\x85\u2028\u2029")) > budget.most_values:
        return too_many("the file has more lines", budget.most_values)
    if starts_as_json(text) and sum(map(text.count, ",[{")) > budget.most_values:
        return budget.too_many_values
    return None


def _read_json(piece: Piece, parsed: Parsed, budget: _Budget) -> Problem | None:
    level = [piece.decoded]
    for _ in range(MOST_DEPTH):
        budget.values += sum(map(len, level)) + sum(len(holder) for holder in level if type(holder) is dict)
        members = (item for holder in level for item in (holder.values() if type(holder) is dict else holder))
        if not (level := [item for item in members if type(item) is dict or type(item) is list]):
            break
    else:
        return _past_limit(_TOO_DEEP, piece.start)
    if budget.values > budget.most_values:
        return _past_limit(budget.too_many_values, piece.start)
    if piece.repeats_a_key:
        problem = _read_yaml(piece, Parsed([], [], parsed.repeated_keys, [], []), _Budget(budget.most_values, 0))
        if problem and problem.is_limit:
            return problem
    parsed.documents.append(piece.decoded)
    parsed.pieces.append(piece)
    return None


def _read_yaml(piece: Piece, parsed: Parsed, budget: _Budget, retries: int = _MOST_ESCAPED_QUOTES) -> Problem | None:
    parser, text = CParser(piece.text), piece.text
    repeated: list[Problem] = []
    objections: list[Problem] = []
    try:
        documents = _read(parser, piece, budget, repeated, objections)
    except _Refusal as refusal:
        offset = piece.offset(refusal.mark.line, refusal.mark.column)
        return Problem(refusal.message, offset, refusal.remedy, refusal.is_limit)
    except MarkedYAMLError as broken:
        offset = _offset_of(broken, piece)
        at = offset - piece.start
        if "nesting depth" in str(broken.problem):
            # Some builds of libyaml look ahead, and meet a limit of their own first.
            return _past_limit(_TOO_DEEP, offset)
        if retries and text.startswith("\\'", at) and "escape" in str(broken.problem):
            # Go's reader knows this escape, and libyaml does not. Each try costs a copy of the text.
            budget.values += len(text) // 100
            return _read_yaml(piece._replace(text=text[:at] + text[at + 1 :]), parsed, budget, retries - 1)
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
    try:
        event = parser.get_event()
        rest = None if type(event) is StreamEndEvent else piece.offset(event.start_mark.line, event.start_mark.column)
    except YAMLError as broken:
        rest = _offset_of(broken, piece) if isinstance(broken, MarkedYAMLError) else piece.start
    if "\\/" in text:
        # Go's reader lacks this escape. libyaml finds one in double quotes once it is an escape that it lacks too.
        try:
            CParser(text[: rest and rest - piece.start].replace("\\/", "\\q")).raw_parse()
        except MarkedYAMLError as broken:
            if text.startswith("\\/", (offset := _offset_of(broken, piece)) - piece.start):
                found.append(Problem("kubectl does not know the escape \\/ in YAML", offset, "write / alone"))
        except YAMLError:
            pass
    if rest is not None:
        message = "the document has ended, and kubectl drops what follows without a word"
        remedy = "start each document with a --- line, or mend the indentation above"
        found.append(Problem(message, rest, "save the file with LF or CRLF line ends" if "\r---" in text else remedy))
    return found


def _read(parser: Any, piece: Piece, budget: _Budget, repeated: list[Problem], objections: list[Problem]) -> list[Any]:
    """The first document in a list, which is empty if there is none."""
    documents: list[Any] = []
    next_event = parser.get_event
    stack: list[tuple[Any, Any, set[str] | None, tuple[str, int, int, int] | None]] = []
    anchors: dict[str, _Anchored] = {}
    # Plain scalars that were seen before need no second look, and share one string.
    plain: dict[str, Any] = {}
    container: Any = documents
    key = _NO_KEY
    merged: set[str] | None = None
    count, most, deepest = budget.values, budget.most_values, 0
    value: Any
    try:
        while True:
            event = next_event()
            kind = type(event)
            if kind is ScalarEvent:
                text = event.value
                if event.tag:
                    value = _tagged(event, key is _NO_KEY and type(container) is dict)
                elif event.style:
                    value = text
                elif text in plain:
                    value = plain[text]
                elif text == "<<":
                    value = _MERGE if key is _NO_KEY and type(container) is dict else text
                elif type(value := resolve(text)) is not float or isfinite(value):
                    if len(plain) < _MOST_REMEMBERED:
                        plain[text] = value
                elif key is not _NO_KEY or type(container) is list:
                    message, remedy = (
                        "infinity and NaN cannot be sent to the server",
                        "quote it, or write a finite number",
                    )
                    _note(objections, Problem(message, _start(event, piece), remedy), event)
                if event.anchor:
                    anchors[event.anchor] = _Anchored(text if value is _MERGE else value, 1, len(text), 0)
            elif kind is MappingStartEvent or kind is SequenceStartEvent:
                opened = None
                if anchor := event.anchor:
                    # An alias inside its own anchor would make a cycle.
                    anchors.pop(anchor, None)
                    characters = event.start_mark.index + budget.aliased_characters
                    opened, deepest = (anchor, count + budget.aliased, characters, deepest), 0
                stack.append((container, key, merged, opened))
                if len(stack) > deepest and (deepest := len(stack)) > MOST_DEPTH:
                    raise _Refusal(_TOO_DEEP, event, _SPLIT, is_limit=True)
                container, key, merged = {} if kind is MappingStartEvent else [], _NO_KEY, None
                continue
            elif kind is MappingEndEvent or kind is SequenceEndEvent:
                value = container
                container, key, merged, opened = stack.pop()
                if opened:
                    anchor, first, characters, before = opened
                    characters = event.end_mark.index + budget.aliased_characters - characters
                    size = count + budget.aliased - first + 1
                    anchors[anchor] = _Anchored(value, size, characters, deepest - len(stack))
                    deepest = max(deepest, before)
            elif kind is AliasEvent:
                if (anchored := anchors.get(event.anchor)) is None:
                    raise _Refusal("this alias has no complete anchor before it in its document", event)
                budget.spend_on_alias(anchored, event)
                if (deepest := max(deepest, len(stack) + anchored.depth)) > MOST_DEPTH:
                    raise _Refusal(f"with this alias, {_TOO_DEEP}", event, _SPLIT, is_limit=True)
                value = anchored.value
            elif kind is DocumentEndEvent or kind is StreamEndEvent:
                return documents
            else:
                continue

            count += 1
            if count > most:
                raise _Refusal(budget.too_many_values, event, _SPLIT, is_limit=True)
            if type(container) is list:
                container.append(value)
            elif key is _NO_KEY:
                key = value if type(value) is str or value is _MERGE else _key(value, event)
                if key in container:
                    if merged and key in merged:
                        merged.remove(key)
                    else:
                        _note(repeated, Problem(key, _start(event, piece)), event)
            elif key is _MERGE:
                merged, keys = merged or set(), _merge(container, value, event)
                merged |= keys
                count += len(keys)
                key = _NO_KEY
            else:
                container[key] = value
                key = _NO_KEY
    finally:
        budget.values = count


def _note(problems: list[Problem], problem: Problem, event: Any) -> None:
    problems.append(problem)
    if len(problems) > MOST_FAULTS:
        raise _Refusal(_TOO_FAULTY, event, _SPLIT, is_limit=True)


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
