"""Plain values into YAML that Kubernetes, YAML 1.1 and YAML 1.2 all read back the same."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import yaml
from yaml.events import (
    DocumentEndEvent,
    DocumentStartEvent,
    Event,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
    StreamEndEvent,
    StreamStartEvent,
)

from gitops_accel.source.scalars import resolve

# Strings to Kubernetes that other readers take for sexagesimals, dates, numbers or special keys.
_typed_elsewhere = re.compile(r"=|<<|[-+]?[0-9.][0-9_.:eE+-]*|[0-9]{4}-[0-9]+-[0-9]+[Tt ].*|[-+]?0[xob]\w+").fullmatch
# Line breaks in YAML 1.1, and plain text in 1.2.
_has_odd_break = re.compile("[\x85\u2028\u2029]").search
_NO_FOLDING = 2**30
_MAP_START, _MAP_END = MappingStartEvent(None, None, True, flow_style=False), MappingEndEvent()
_LIST_START, _LIST_END = SequenceStartEvent(None, None, True, flow_style=False), SequenceEndEvent()


def dump(value: Any) -> str:
    return dump_all([value])


def dump_all(documents: Iterable[Any]) -> str:
    events: list[Event] = [StreamStartEvent()]
    for document in documents:
        events.append(DocumentStartEvent())
        _add_events(document, events)
        events.append(DocumentEndEvent())
    events.append(StreamEndEvent())
    text: str = yaml.emit(events, Dumper=yaml.CDumper, width=_NO_FOLDING, allow_unicode=True)
    return text


def _add_events(value: Any, events: list[Event]) -> None:
    if isinstance(value, str):
        events.append(_text_event(value))
    elif isinstance(value, (dict, Mapping)):
        events.append(_MAP_START)
        for key, item in value.items():
            _add_events(key, events)
            _add_events(item, events)
        events.append(_MAP_END)
    elif isinstance(value, (list, tuple)):
        events.append(_LIST_START)
        for item in value:
            _add_events(item, events)
        events.append(_LIST_END)
    elif value is None or isinstance(value, int | float):
        events.append(ScalarEvent(None, None, (True, False), _plain(value)))
    else:
        raise TypeError(f"cannot write {type(value).__name__} as YAML")


@lru_cache(maxsize=4096, typed=True)
def _text_event(text: str) -> Event:
    return ScalarEvent(None, None, (True, True), text, style=_style(text))


def _style(text: str) -> str | None:
    if _has_odd_break(text):
        return '"'
    if "\n" in text:
        # A block that keeps blank lines at its end would need an end-of-document marker.
        return "|" if text.strip() and not text.endswith("\n\n") else '"'
    return '"' if type(resolve(text)) is not str or _typed_elsewhere(text) else None


def _plain(value: float | None) -> str:
    if value is None:
        return "null"
    text = str(value).lower().replace("inf", ".inf").replace("nan", ".nan")
    return text.replace("e", ".0e") if isinstance(value, float) and "." not in text else text
