"""Edits that are certain to mend a finding. A rule says what must change; `source/editing.py` finds the characters."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from gitops_accel.core.field import Field, KeyPath
from gitops_accel.core.wording import edit_distance

Action = Literal["quote", "unquote", "replace", "rename", "limit"]


class Edit(NamedTuple):
    # `limit` copies the entry of `requests` whose key is at `offset` into the `limits` beside it.
    action: Action
    file: str
    offset: int
    # The path that the rule judged. Through aliases, the same characters may stand at others too.
    where: KeyPath
    # The key or the value without its quotes. If the file has anything else there, the edit is not made.
    old: str
    new: str


class Fix(NamedTuple):
    """Edits that are made together or not at all."""

    edits: tuple[Edit, ...]
    # True where it rests on what one cluster has, so that it may be wrong for another.
    is_local: bool = False


def _fix(action: Action, fields: Iterable[Field], new: str) -> Fix | None:
    edits = []
    on_key = action in ("rename", "limit")
    for field in fields:
        span = field.key_span() if on_key else field.span()
        if span.excerpt is None:
            return None
        edits.append(Edit(action, span.path, span.start, field.path, str(field.key) if on_key else field.spelling, new))
    return Fix(tuple(edits)) if edits else None


def quoted(field: Field) -> Fix | None:
    """For a number or a boolean where a string is wanted."""
    return _fix("quote", [field], field.spelling) if isinstance(field.value, int | float) else None


def unquoted(field: Field, wanted: Literal["boolean", "integer", "number"]) -> Fix | None:
    """Only for spellings that every reader takes alike: `010` is eight to some and ten to others."""
    whole = "0|-?[1-9][0-9]{0,14}"
    form = {"boolean": "true|false", "integer": whole, "number": rf"(?:{whole})(?:\.[0-9]{{1,9}})?"}[wanted]
    text = (field.text or "").lower()
    return _fix("unquote", [field], text) if re.fullmatch(form, text) else None


def replaced(field: Field, new: str | None) -> Fix | None:
    return _fix("replace", [field], new) if new and field.text else None


def renamed(new: str | None, *fields: Field) -> Fix | None:
    """Gives each field the key `new`, unless that is there already. A null may be a patch's way to remove a key."""
    if not new or any(not field.present or field.parent is None or new in field.parent for field in fields):
        return None
    return _fix("rename", fields, new)


def limit_added(request: Field) -> Fix | None:
    """For an entry of `requests` whose limit can only be the same amount."""
    if not request.present or request.parent is None or (resources := request.parent.parent) is None:
        return None
    unpaired = resources["limits"].mapping.keys() - request.parent.mapping.keys()
    # Either may be this very limit under a wrong name.
    if resources.mapping.keys() - {"requests", "limits", "claims"} or unpaired - {"cpu", "memory", "ephemeral-storage"}:
        return None
    return _fix("limit", [request], request.spelling)


def local(fix: Fix | None) -> Fix | None:
    return fix and fix._replace(is_local=True)


def sole_slip(word: str, candidates: Iterable[str]) -> str | None:
    """The one candidate that `word` is a slip of the hand for. Far stricter than `closest`, which only suggests."""
    others = set(candidates)
    if word in others:
        return None
    near = [other for other in others if _bare(other) == _bare(word)]
    if near:
        return near[0] if len(near) == 1 and re.findall(r"\d+", word) == re.findall(r"\d+", near[0]) else None
    near = [other for other in others if edit_distance(word.lower(), other.lower(), 1) == 1]
    return near[0] if len(near) == 1 and _is_mistyped(word, near[0]) else None


def _bare(word: str) -> str:
    return re.sub(r"[-_. ]", "", word.lower())


def _is_mistyped(word: str, meant: str) -> bool:
    """One letter is also all that parts `cpu-pool` from `gpu-pool`, `A10G` from `A10` and `HTTPS` from `HTTP`."""
    parts, meant_parts = (re.findall(r"[A-Z0-9]+(?![a-z])|[A-Z]?[a-z0-9]+", text) for text in (word, meant))
    differing = [pair for pair in zip(parts, meant_parts, strict=False) if pair[0].lower() != pair[1].lower()]
    if len(parts) != len(meant_parts) or len(differing) != 1:
        return False
    if not "".join(differing[0]).isalpha() or differing[0][1].isupper():
        return False
    typed, right = map(str.lower, differing[0])
    if sorted(typed) == sorted(right):
        return len(right) >= 3
    return typed[0] == right[0] and max(len(typed), len(right)) >= (5 if len(typed) == len(right) else 4)
