"""YAML text into plain values, in one pass over libyaml's events. Positions are left to `positions.py`."""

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

from gitops_accel.source.scalars import key_text, resolve

MOST_DEPTH = 200
MOST_ALIASED_VALUES = 2_000_000
_TYPED_TAGS = frozenset(f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null"))
_NO_KEY: Any = object()
_MERGE: Any = object()


class Problem(NamedTuple):
    """Lines and columns count from 0, as libyaml's do."""

    message: str
    line: int
    column: int


class Parsed(NamedTuple):
    documents: list[Any]
    # Each repeated key, at its second use.
    repeated_keys: list[Problem]
    # What stopped the reading; `documents` has those before it.
    failure: Problem | None


class _Refusal(Exception):
    def __init__(self, message: str, event: Any) -> None:
        self.problem = Problem(message, event.start_mark.line, event.start_mark.column)


def parse(text: str) -> Parsed:
    documents: list[Any] = []
    repeated: list[Problem] = []
    try:
        _read(CParser(text), documents, repeated)
    except _Refusal as refusal:
        return Parsed(documents, repeated, refusal.problem)
    except MarkedYAMLError as broken:
        mark = broken.problem_mark
        message = ", ".join(filter(None, (broken.problem, broken.context)))
        return Parsed(documents, repeated, Problem(message, mark.line if mark else 0, mark.column if mark else 0))
    except YAMLError as broken:
        before = text.encode()[: getattr(broken, "position", 0)].decode(errors="ignore").split("\n")
        return Parsed(documents, repeated, Problem("found a control character", len(before) - 1, len(before[-1])))
    return Parsed(documents, repeated, None)


def _read(parser: Any, documents: list[Any], repeated: list[Problem]) -> None:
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
            if event.tag in _TYPED_TAGS if event.tag else not event.style:
                is_merge = value == "<<" and key is _NO_KEY and type(container) is dict
                value = _MERGE if is_merge else resolve(value)
            if event.anchor:
                anchors[event.anchor] = (event.value if value is _MERGE else value, 1)
        elif kind is MappingStartEvent or kind is SequenceStartEvent:
            if len(stack) >= MOST_DEPTH:
                raise _Refusal(f"nesting is deeper than the limit of {MOST_DEPTH} levels", event)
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
                raise _Refusal(f"alias *{event.anchor} has no complete anchor before it", event)
            value, size = anchors[event.anchor]
            aliased += size
            if aliased > MOST_ALIASED_VALUES:
                raise _Refusal(f"aliases expand to more than the limit of {MOST_ALIASED_VALUES} values", event)
        elif kind is StreamEndEvent:
            return
        else:
            if kind is DocumentEndEvent:
                anchors.clear()
            continue

        if type(container) is list:
            container.append(value)
        elif key is _NO_KEY:
            key = value if type(value) is str or value is _MERGE else _key(value, event)
            if key in container:
                if merged and key in merged:
                    merged.remove(key)
                else:
                    repeated.append(Problem(key, event.start_mark.line, event.start_mark.column))
        elif key is _MERGE:
            merged = (merged or set()) | _merge(container, value, event)
            key = _NO_KEY
        else:
            container[key] = value
            key = _NO_KEY


def _key(value: Any, event: Any) -> str:
    if value is None or isinstance(value, dict | list):
        raise _Refusal("a map key must be a string, a number or a boolean", event)
    return key_text(value)


def _merge(container: dict[str, Any], value: Any, event: Any) -> set[str]:
    """Kubernetes merges where `<<` stands, so it also overwrites the keys written above it."""
    sources = value if type(value) is list else [value]
    if any(type(source) is not dict for source in sources):
        raise _Refusal("the merge key << needs a map or a list of maps", event)
    for source in reversed(sources):
        container.update(source)
    return {key for source in sources for key in source}
