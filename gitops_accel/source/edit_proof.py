"""Proving that an edited text holds the old data with the intended changes, and no others."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gitops_accel.core.field import KeyPath
from gitops_accel.core.layers import unshared
from gitops_accel.source.parser import parse


class Change(NamedTuple):
    """What an edit does to the data."""

    document: int
    path: KeyPath
    # `set` gives the value, `rename` the new key, and `within` a change to the YAML that the string there holds.
    action: str
    value: Any


class _Holder(NamedTuple):
    """Stands for a string whose YAML is to change."""

    old: str
    changes: list[Change]


def differs_only_by(old: str, new: str, changes: Sequence[Change]) -> bool:
    before, after = parse(old), parse(new)
    traits = [
        (
            len(item.failures),
            len(item.repeated_keys),
            len(item.objections),
            [piece.decoded is None for piece in item.pieces],
        )
        for item in (before, after)
    ]
    expected = unshared(before.documents)
    # A key is renamed only when nothing below it is left to find by its old name.
    for document, path, action, value in sorted(changes, key=lambda item: (item.action == "rename", -len(item.path))):
        holder, key = expected, (document, *path)[-1]
        try:
            for step in (document, *path)[:-1]:
                if step == "limits" and holder.get(step) is None:
                    holder[step] = {}
                holder = holder[step]
            if action == "set":
                holder[key] = value
            elif action == "within":
                holder[key] = _Holder(holder[key], []) if type(holder[key]) is str else holder[key]
                holder[key].changes.append(value)
            elif value in holder:
                return False
            else:
                holder[value] = holder.pop(key)
        except (LookupError, TypeError, AttributeError):
            return False
    return traits[0] == traits[1] and _is_same(expected, after.documents)


def _is_same(expected: Any, found: Any) -> bool:
    """Python holds True equal to 1, so types are compared too."""
    if type(expected) is _Holder:
        return type(found) is str and differs_only_by(expected.old, found, expected.changes)
    if type(expected) is not type(found):
        return False
    if type(expected) is dict:
        return expected.keys() == found.keys() and all(_is_same(item, found[key]) for key, item in expected.items())
    if type(expected) is list:
        return len(expected) == len(found) and all(map(_is_same, expected, found))
    return repr(expected) == repr(found)
