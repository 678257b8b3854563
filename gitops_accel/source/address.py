"""Naming a place in a file by its object and its keys, which outlast a change of lines."""

import re
from typing import NamedTuple
from zlib import crc32

from gitops_accel.core.field import Field, Span
from gitops_accel.core.objects import KubeObject
from gitops_accel.source.comments import held_yaml
from gitops_accel.source.document import Source
from gitops_accel.source.objects import members_of

# Baselines store addresses: a change to this list, or to the notation, needs a new format.
_ITEM_KEYS = ("name", "key", "mountPath", "containerPort", "port", "host", "path", "topologyKey", "kind")
_HIDDEN = "(hidden)"


class Address(NamedTuple):
    # Its `KubeObject.label`; empty outside an object.
    object: str = ""
    # Such as `spec.containers[name=main].image`. It never holds a Secret's value, or anything made of one.
    field: str = ""


def object_at(source: Source, span: Span) -> KubeObject | None:
    field = _field_at(source, span)
    return None if field is None else _holder(field, source.path)


def address_of(source: Source, span: Span) -> Address:
    if (field := _field_at(source, span)) is None:
        return Address()
    item = _holder(field, source.path)
    label = item.label if item else ""
    if span.excerpt is None:
        return Address(label, _HIDDEN)
    keys = _keys(field, len(item.root.path) if item else 0)
    _, value, _ = source.positions.find(source.document_at(span.start), field.path)
    start = source.text.find("\n", value.start, value.end) + 1
    if value.style == "|" and 0 < start <= span.start and (text := held_yaml(source.text[start : value.end])):
        inner = Source("", text)
        if located := inner.field_at(span.start - start):
            keys += f"|{_keys(located[0], 0)}"
    return Address(label, keys)


def _field_at(source: Source, span: Span) -> Field | None:
    """None for a span that stands for the whole file, or that lies in a broken document."""
    is_broken = any(0 <= span.start - piece.start < len(piece.text) for _, piece in source.parsed.failures)
    located = source.field_at(span.start) if span.end and not is_broken else None
    return located[0] if located else None


def _root_of(field: Field) -> Field:
    return field if field.parent is None else _root_of(field.parent)


def _holder(field: Field, path: str) -> KubeObject | None:
    keys = field.path
    members = members_of(_root_of(field), path)
    return next((item for member, item in members if keys[: len(member.path)] == member.path), None)


def _keys(field: Field, skipped: int) -> str:
    steps = []
    for _ in field.path[skipped:]:
        steps.append(f"[{_item(field)}]" if isinstance(field.key, int) else f".{field.key}")
        field = field.parent or field
    return "".join(reversed(steps)).removeprefix(".")


def _item(item: Field) -> str:
    """What tells a list's item from the others, whatever their order."""
    if item.value is not None and not isinstance(item.value, dict | list):
        # An argument may be long, or hold a password. So short a sum tells items apart, and gives none away.
        return f"#{crc32(str(item.value).encode(errors='replace')) & 0xFFFF:04x}" if _is_public(item) else ""
    for key in _ITEM_KEYS:
        if type(item[key].value) in (str, int) and _is_public(item[key]):
            return f"{key}={re.sub(r'[^ -~]', '?', str(item[key].value))[:80]}"
    return ""


def _is_public(field: Field) -> bool:
    return field.span().excerpt is not None
