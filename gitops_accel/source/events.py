"""One document's values, in one pass over libyaml's events and within a budget."""

from math import isfinite
from typing import Any, NamedTuple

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
from gitops_accel.source.limits import MOST_CHARACTERS, MOST_DEPTH, MOST_ENTRIES, MOST_FAULTS, too_many
from gitops_accel.source.pieces import Piece
from gitops_accel.source.scalars import key_text, resolve, resolve_tagged

_MOST_REMEMBERED, _LONGEST_REMEMBERED = 20_000, 64
TOO_DEEP = f"nesting is deeper than the limit of {MOST_DEPTH} levels"
TOO_WIDE = too_many("a map or list has more entries", MOST_ENTRIES)
TOO_LONG = too_many("a string has more characters", MOST_CHARACTERS)
TOO_FAULTY = too_many("the YAML has more faults", MOST_FAULTS)
SPLIT = "split the file, or list it under exclude in the config"
# Short plain scalars that were seen before need no second look, and share one string.
_plain: dict[str, Any] = {}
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


class Refusal(Exception):
    def __init__(self, message: str, event: Any, remedy: str = "", is_limit: bool = False) -> None:
        self.message, self.mark, self.remedy, self.is_limit = message, event.start_mark, remedy, is_limit


class Budget:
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
        raise Refusal(message, event, "use fewer aliases, or split the file", is_limit=True)


class _Anchored(NamedTuple):
    """A value, and its size with the aliases in it expanded."""

    value: Any
    values: int
    characters: int
    depth: int


def read_document(
    parser: Any, piece: Piece, budget: Budget, repeated: list[Problem], objections: list[Problem]
) -> list[Any]:
    """The first document in a list, which is empty if there is none."""
    documents: list[Any] = []
    next_event = parser.get_event
    stack: list[tuple[Any, Any, set[str] | None, tuple[str, int, int, int] | None]] = []
    anchors: dict[str, _Anchored] = {}
    plain = _plain
    container: Any = documents
    key = _NO_KEY
    merged: set[str] | None = None
    count, deepest = budget.values, 0
    next_look = min(count + MOST_ENTRIES, budget.most_values)
    value: Any
    try:
        while True:
            event = next_event()
            kind = type(event)
            if kind is ScalarEvent:
                if len(text := event.value) > MOST_CHARACTERS:
                    raise Refusal(TOO_LONG, event, SPLIT, is_limit=True)
                if event.tag:
                    value = _tagged(event, key is _NO_KEY and type(container) is dict)
                elif event.style:
                    value = text
                elif text in plain:
                    value = plain[text]
                elif text == "<<":
                    value = _MERGE if key is _NO_KEY and type(container) is dict else text
                elif type(value := resolve(text)) is not float or isfinite(value):
                    if len(text) <= _LONGEST_REMEMBERED:
                        if len(plain) >= _MOST_REMEMBERED:
                            plain.clear()
                        plain[text] = value
                elif key is not _NO_KEY or type(container) is list:
                    message = "infinity and NaN cannot be sent to the server"
                    remedy = "quote it, or write a finite number"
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
                    raise Refusal(TOO_DEEP, event, SPLIT, is_limit=True)
                container, key, merged = {} if kind is MappingStartEvent else [], _NO_KEY, None
                continue
            elif kind is MappingEndEvent or kind is SequenceEndEvent:
                if len(value := container) > MOST_ENTRIES:
                    raise Refusal(TOO_WIDE, event, SPLIT, is_limit=True)
                container, key, merged, opened = stack.pop()
                if opened:
                    anchor, first, characters, before = opened
                    characters = event.end_mark.index + budget.aliased_characters - characters
                    size = count + budget.aliased - first + 1
                    anchors[anchor] = _Anchored(value, size, characters, deepest - len(stack))
                    deepest = max(deepest, before)
            elif kind is AliasEvent:
                if (anchored := anchors.get(event.anchor)) is None:
                    raise Refusal("this alias has no complete anchor before it in its document", event)
                budget.spend_on_alias(anchored, event)
                if (deepest := max(deepest, len(stack) + anchored.depth)) > MOST_DEPTH:
                    raise Refusal(f"with this alias, {TOO_DEEP}", event, SPLIT, is_limit=True)
                value = anchored.value
            elif kind is DocumentEndEvent or kind is StreamEndEvent:
                return documents
            else:
                continue

            count += 1
            if count > next_look:
                if count > budget.most_values:
                    raise Refusal(budget.too_many_values, event, SPLIT, is_limit=True)
                if any(len(holder) > MOST_ENTRIES for holder in (container, *(outer[0] for outer in stack))):
                    raise Refusal(TOO_WIDE, event, SPLIT, is_limit=True)
                next_look = min(count + MOST_ENTRIES, budget.most_values)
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
        raise Refusal(TOO_FAULTY, event, SPLIT, is_limit=True)


def _start(event: Any, piece: Piece) -> int:
    return piece.offset(event.start_mark.line, event.start_mark.column)


def _tagged(event: Any, is_key: bool) -> Any:
    if is_key and event.value == "<<" and event.tag.endswith(":merge"):
        return _MERGE
    try:
        return resolve_tagged(event.value, event.tag)
    except ValueError:
        raise Refusal(f"this value is not a valid !!{event.tag.rpartition(':')[2]}", event) from None


def _key(value: Any, event: Any) -> str:
    if value is None or isinstance(value, dict | list) or (type(value) is int and value >= 2**63):
        raise Refusal("a map key must be a string, a number or a boolean", event, "put the text in quotes")
    return key_text(value, getattr(event, "value", ""))


def _merge(container: dict[str, Any], value: Any, event: Any) -> set[str]:
    """Kubernetes merges where `<<` stands, so it also overwrites the keys written above it."""
    sources = value if type(value) is list else [value]
    if any(type(source) is not dict for source in sources):
        raise Refusal("the merge key << needs a map or a list of maps", event)
    for source in reversed(sources):
        container.update(source)
    return {key for source in sources for key in source}
