"""Where a text holds the values of Secrets, so that no finding shows them."""

import binascii
import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import accumulate

from gitops_accel.core.finding import Finding
from gitops_accel.source.parser import Parsed
from gitops_accel.source.positions import Positions, Spot

_SIGN = re.compile(r"""kind["']?\s*:\s*["']?secret(?:s|list)?\b|stringData|secretGenerator""", re.IGNORECASE)
_PUBLIC = frozenset({"apiversion", "kind", "type", "immutable", "metadata"})
_PUBLIC_METADATA = frozenset({"name", "generateName", "namespace", "labels", "annotations", "finalizers"})
_LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
_VALUES_START = re.compile(r"data\b|literals|last-applied|^(?!apiVersion|kind|metadata|type|---|#)\S", re.I | re.M)
_AFTER_NO_WORD = re.compile(r"(?<![\w.])")
_RECOGNISABLE = 12


class Secrets:
    def __init__(self, text: str, parsed: Parsed, positions: Positions) -> None:
        self._ranges: list[tuple[int, int]] = []
        self._values: set[str] = set()
        for index, piece in enumerate(parsed.pieces):
            if not _has_sign(piece.text):
                continue
            root, end = positions.root(index), piece.start + len(piece.text)
            spots = list(_secret_spots(root))
            self._ranges += [(spot.start, spot.end) for spot in spots]
            self._values.update(spot.text for spot in spots if spot.text)
            # What follows the document's end, or could not be located, may be anything.
            self._ranges += [
                (problem.offset, end) for problem in parsed.objections if piece.start < problem.offset < end
            ]
            if not root.children:
                self._ranges.append((piece.start, end))
        for _, piece in parsed.failures:
            end = piece.start + len(piece.text)
            if _has_sign(piece.text) and (first := _VALUES_START.search(text, piece.start, end)):
                self._ranges.append((first.start(), end))
        if parsed.is_past_limit:
            self._ranges.append((0, len(text)))
        self._ranges.sort()
        self._reach = list(accumulate((end for _, end in self._ranges), max))

    def within(self, start: int, end: int) -> bool:
        before = bisect_left(self._ranges, (end,))
        return before > 0 and start < self._reach[before - 1]

    @cached_property
    def _forms(self) -> dict[str, list[str]]:
        """The ways in which a message could spell the values, by how they start."""
        values = set(self._values)
        for value in self._values:
            with suppress(ValueError):
                values.add(binascii.a2b_base64(value, strict_mode=True).decode())
        forms: dict[str, list[str]] = {}
        for line in {line.strip() for value in values for line in value.splitlines()} - {""}:
            for form in {line, repr(line)[1:-1]}:
                forms.setdefault(form[:_RECOGNISABLE], []).append(form)
        return forms

    @cached_property
    def _sizes(self) -> set[int]:
        return set(map(len, self._forms))

    def scrub(self, item: Finding) -> Finding:
        """The finding with each value, or the start of a long one, taken out of its words."""
        if not self._values:
            return item
        said = "\n".join((item.message, item.hint, *(words for _, words in item.details)))
        starts_at = [found.start() for found in _AFTER_NO_WORD.finditer(said)]
        present = self._forms.keys() & {said[at : at + size] for size in self._sizes for at in starts_at}
        found = [form for start in present for form in self._forms[start]]
        forms = sorted(found, key=len, reverse=True)
        if not forms:
            return item
        starts = (re.escape(form[:_RECOGNISABLE]) + "[^'\"]*" for form in forms if len(form) > _RECOGNISABLE)
        whole = (re.escape(form) for form in forms if form in said)
        pattern = re.compile(rf"{_AFTER_NO_WORD.pattern}(?:{'|'.join((*whole, *starts))})(?!\w)")

        def clean(words: str) -> str:
            return pattern.sub("(hidden)", words)

        details = tuple((label, clean(words)) for label, words in item.details)
        return item._replace(message=clean(item.message), hint=clean(item.hint), details=details)


def _has_sign(text: str) -> bool:
    lowered = text.lower()
    return ("secret" in lowered or "stringdata" in lowered) and _SIGN.search(text) is not None


def _secret_spots(spot: Spot) -> Iterator[Spot]:
    children = {str(step).lower(): value for step, (_, value) in spot.children.items()}
    kind = (children["kind"].text or "").lower() if "kind" in children else ""
    has_values = "metadata" in children or "data" in children
    if "stringdata" in children or (kind in ("secret", "secrets") and has_values):
        for name, child in children.items():
            if name not in _PUBLIC:
                yield from _scalars(child)
        for step, (_, child) in children["metadata"].children.items() if "metadata" in children else ():
            if step not in _PUBLIC_METADATA:
                yield from _scalars(child)
            for inner, (_, value) in child.children.items():
                if inner in (_LAST_APPLIED, "data", "stringData"):
                    yield from _scalars(value)
        return
    for name, child in children.items():
        if name == "secretgenerator" or (kind == "secretlist" and name == "items"):
            for _, entry in child.children.values():
                for step in entry.children.keys() & {"literals", "data", "stringData"}:
                    yield from _scalars(entry.children[step][1])
        else:
            yield from _secret_spots(child)


def _scalars(spot: Spot) -> Iterator[Spot]:
    if spot.text is not None:
        yield spot
    for key, value in spot.children.values():
        # In `{password:hunter2}` the value has become part of a key.
        if key and value.start == value.end:
            yield key
        yield from _scalars(value)
