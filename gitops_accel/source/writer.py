"""Plain values into YAML that Kubernetes, YAML 1.1 and YAML 1.2 all read back the same."""

import re
from collections.abc import Iterable, Iterator, Mapping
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
_NO_FOLDING = 2**30


def dump(value: Any) -> str:
    return dump_all([value])


def dump_all(documents: Iterable[Any]) -> str:
    events: list[Event] = [StreamStartEvent()]
    for document in documents:
        events += [DocumentStartEvent(), *_events(document), DocumentEndEvent()]
    events.append(StreamEndEvent())
    text: str = yaml.emit(events, Dumper=yaml.CDumper, width=_NO_FOLDING, allow_unicode=True)
    return text


def _events(value: Any) -> Iterator[Event]:
    if isinstance(value, Mapping):
        yield MappingStartEvent(None, None, True, flow_style=False)
        for key, item in value.items():
            yield from _events(key)
            yield from _events(item)
        yield MappingEndEvent()
    elif isinstance(value, list | tuple):
        yield SequenceStartEvent(None, None, True, flow_style=False)
        for item in value:
            yield from _events(item)
        yield SequenceEndEvent()
    elif isinstance(value, str):
        yield ScalarEvent(None, None, (True, True), value, style=_style(value))
    elif value is None or isinstance(value, int | float):
        yield ScalarEvent(None, None, (True, False), _plain(value))
    else:
        raise TypeError(f"cannot write {type(value).__name__} as YAML")


def _style(text: str) -> str | None:
    if "\n" in text:
        # A block that keeps blank lines at its end would need an end-of-document marker.
        return "|" if text.strip() and not text.endswith("\n\n") else '"'
    return '"' if type(resolve(text)) is not str or _typed_elsewhere(text) else None


def _plain(value: float | None) -> str:
    if value is None:
        return "null"
    text = str(value).lower().replace("inf", ".inf").replace("nan", ".nan")
    return text.replace("e", ".0e") if isinstance(value, float) and "." not in text else text
