"""Adding an entry to a user's YAML file, with its other bytes as they were."""

import json
from collections.abc import Iterator
from textwrap import indent
from typing import Any

import yaml

from gitops_accel.source.parser import parse


def with_entries(text: str, key: str | None, entries: str) -> str | None:
    """Adds `entries`, a block map or list, to that under a top-level key, or to the top. None where it cannot."""
    before, (added,) = parse(text), parse(entries).documents
    if before.failures or len(before.documents) > 1:
        return None
    root = next(iter(before.documents), None) or {}
    if type(root) is not dict:
        return None
    old: Any = (root.get(key) if key else root) or type(added)()
    if type(old) is not type(added):
        return None
    new = [*old, *added] if type(old) is list else old | added
    newline = "\r\n" if "\r\n" in text else "\n"
    for start, end, piece in _edits(text, key, entries, added, is_new=not key or key not in root):
        edited = text[:start] + piece.replace("\n", newline) + text[end:]
        if parse(edited).documents == [root | {key: new} if key else new]:
            return edited
    return None


def _edits(text: str, key: str | None, entries: str, added: Any, is_new: bool) -> Iterator[tuple[int, int, str]]:
    """Replacements that may have the wanted effect."""
    if is_new:
        block = f"{key}:\n{indent(entries, '  ')}" if key else entries
        yield len(text), len(text), "\n" * (bool(text) and not text.endswith("\n")) + block
        return
    events = _events_under(text, key)
    if not events:
        return
    first = events[0]
    if len(events) > 1 and not first.flow_style:
        # A block's own end is at the next token, after any comments.
        last = max(event.end_mark.index for event in events if _is_written(event))
        start = text.rfind("\n", 0, events[1].start_mark.index) + 1
        line = text[start:]
        end = _line_end(text, last - 1)
        yield end, end, "\n" * (text[end - 1] != "\n") + indent(entries, line[: len(line) - len(line.lstrip(" "))])
    elif len(events) <= 2:
        start, stop = len(text[: first.start_mark.index].rstrip(" ")), events[-1].end_mark.index
        end = _line_end(text, stop)
        yield start, end, text[stop:end].rstrip("\r\n") + "\n" + indent(entries, "  ")
    else:
        end = events[-2].end_mark.index
        yield end, end, f", {json.dumps(added)[1:-1]}"


def _is_written(event: Any) -> bool:
    has_width: bool = event.end_mark.index > event.start_mark.index
    return has_width or not isinstance(event, yaml.CollectionEndEvent)


def _line_end(text: str, index: int) -> int:
    return text.find("\n", index) + 1 or len(text)


def _events_under(text: str, key: str | None) -> list[Any]:
    """Those of the value of a top-level key."""
    nodes: list[list[Any]] = []
    depth = 0
    try:
        events = list(yaml.parse(text))
    except yaml.YAMLError:
        return []
    for event in events:
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth == 1 and isinstance(event, yaml.NodeEvent):
            nodes.append([])
        if depth >= 1:
            nodes[-1].append(event)
        depth += isinstance(event, yaml.CollectionStartEvent)
    pairs = zip(nodes[::2], nodes[1::2], strict=False)
    return next((value for (name, *_), value in pairs if getattr(name, "value", None) == key), [])
