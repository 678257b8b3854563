"""Where each value stands in YAML text. This second pass runs only for files that have findings."""

import re
from bisect import bisect_right
from contextlib import suppress
from typing import Any

from yaml import YAMLError
from yaml._yaml import CParser
from yaml.events import AliasEvent, CollectionEndEvent, CollectionStartEvent, MappingStartEvent, ScalarEvent

from gitops_accel.core.field import KeyPath
from gitops_accel.source.pieces import YAML_BREAK, Piece
from gitops_accel.source.scalars import key_text, resolve

_ESCAPE_WIDTH = {"x": 4, "u": 6, "U": 10}
_NO_CHILDREN: "dict[str | int, tuple[Spot | None, Spot]]" = {}
_LONG_LINE = 1_000
_LARGE_LIST = 1_000_000


class Spot:
    """A node's place, as offsets into the text. A scalar has `text`; a collection has `children`, each with its key."""

    __slots__ = ("children", "end", "start", "style", "text")

    def __init__(self, start: int, end: int, text: str | None = None, style: str = "") -> None:
        self.start = start
        self.end = end
        self.text = text
        self.style = style
        self.children = _NO_CHILDREN


class Positions:
    def __init__(self, text: str, pieces: list[Piece], documents: list[Any]) -> None:
        self._text = text
        self._pieces = pieces
        self._documents = documents
        self._item_stretches: dict[int, list[tuple[int, int]]] = {}
        self._items: dict[tuple[int, int], Spot | None] = {}
        self._roots: dict[int, Spot] = {}
        self._in_order: dict[Spot, list[tuple[int, str | int]]] = {}
        self._long_lines: dict[int, str] = {}
        self._lines = [0]
        self._breaks = re.finditer("[\r\n](?:(?<=\r)\n)?", text)
        # The roots under which one node has several paths.
        self.with_aliases: set[Spot] = set()

    def root(self, document: int) -> Spot:
        if document not in self._roots:
            piece = self._pieces[document]
            self._roots[document] = Spot(piece.start, piece.start + 1)
            with suppress(YAMLError):
                self._roots[document] = self._index(piece)
        return self._roots[document]

    def path_at(self, document: int, offset: int) -> tuple[KeyPath, bool]:
        """The path of the node that is written at `offset`, and whether that is its key."""
        path: KeyPath = ()
        spot = self.root(document)
        while index := bisect_right(children := self._children_in_order(spot), offset, key=lambda child: child[0]):
            step = children[index - 1][1]
            key, spot = spot.children[step]
            path += (step,)
            if key and offset < key.end:
                return path, True
        return path, False

    def _children_in_order(self, spot: Spot) -> list[tuple[int, str | int]]:
        if spot not in self._in_order:
            starts = (((key or value).start, step) for step, (key, value) in spot.children.items())
            self._in_order[spot] = sorted(starts, key=lambda child: child[0])
        return self._in_order[spot]

    def line_of(self, offset: int) -> tuple[int, int, str]:
        """The line and column from 1, and that line's text."""
        while self._lines[-1] <= offset and (found := next(self._breaks, None)):
            self._lines.append(found.end())
        index = bisect_right(self._lines, offset) - 1
        start = self._lines[index]
        end = self._lines[index + 1] if index + 1 < len(self._lines) else len(self._text)
        line = self._long_lines.get(index) or self._text[start:end].rstrip("\r\n")
        if len(line) > _LONG_LINE:
            # All its findings share one copy.
            self._long_lines[index] = line
        return index + 1, offset - start + 1, line

    def find(self, document: int, path: KeyPath) -> tuple[Spot | None, Spot, bool]:
        """The key and the value at `path` and True, or those of its nearest ancestor and False."""
        key, value = None, self._item_alone(document, path)
        value, path = (value, path[2:]) if value else (self.root(document), path)
        for step in path:
            if step not in value.children:
                return key, value, False
            key, value = value.children[step]
        return key, value, True

    def _item_alone(self, document: int, path: KeyPath) -> Spot | None:
        """The item of a large List that `path` leads into, if it can be located without the rest."""
        piece, at = self._pieces[document], path[1] if len(path) > 1 and path[0] == "items" else None
        if type(at) is not int or len(piece.text) < _LARGE_LIST or document in self._roots or piece.repeats_a_key:
            return None
        if document not in self._item_stretches:
            from gitops_accel.source.list_items import items_of

            value = self._documents[document]
            items = value.get("items") if type(value) is dict else None
            found = items_of(piece) if type(items) is list else []
            self._item_stretches[document] = found if found and len(found) == len(items or ()) else []
        if (document, at) not in self._items:
            self._items[document, at] = None
            # An item may use an anchor of another.
            with suppress(YAMLError, LookupError):
                start, end = self._item_stretches[document][at]
                spot = self._index(piece._replace(start=piece.start + start, text=piece.text[start:end]))
                self._items[document, at] = spot.children[0][1] if piece.decoded is None else spot
        return self._items[document, at]

    def inside(self, spot: Spot, start: int, end: int) -> tuple[int, int]:
        """The offsets in the file of the characters from `start` to `end` of a scalar's value.

        Quoting, folding and indentation change only white space and escapes, so the rest pair up in order.
        """
        value, source = spot.text or "", self._text
        cursor = spot.start
        if spot.style in ("|", ">"):
            cursor = source.find("\n", cursor, spot.end) + 1 or spot.end
        elif spot.style:
            cursor = source.index(spot.style, cursor) + 1
        elif source.startswith(("&", "!"), cursor):
            cursor = max(source.find(value[:20], cursor, spot.end), cursor)
        wanted = len("".join(value[:start].split()))
        last = max(len("".join(value[:end].split())), wanted + 1)
        first, seen = spot.start, 0
        while cursor < spot.end and seen < last:
            char, width = source[cursor], 1
            if char == "\\" and spot.style == '"':
                letter = source[cursor + 1]
                width = _ESCAPE_WIDTH.get(letter, 2)
                char = chr(int(source[cursor + 2 : cursor + width], 16)) if width > 2 else letter
                char = " " if letter in "ntrvfN_LP" else char
            elif char == "'" == spot.style:
                width = 2
            if not char.isspace():
                first = cursor if seen <= wanted else first
                seen += 1
            cursor += width
        return first, min(max(cursor, first + 1), spot.end)

    def _index(self, piece: Piece) -> Spot:
        parser: Any = CParser(piece.text)
        # JSON's piece has lost the breaks that only YAML knows; any other has the lines of the text.
        breaks = YAML_BREAK.finditer(
            self._text[piece.start : piece.start + 2 * len(piece.text)] if piece.decoded is None else piece.text
        )
        lines = [piece.start, *(piece.start + match.end() for match in breaks), len(self._text)]
        anchors: dict[str, Spot] = {}
        stack: list[tuple[Spot, bool, list[Spot]]] = []
        while True:
            event = parser.get_event()
            if type(event) is ScalarEvent:
                spot = self._spot(event, lines, event.value, event.style or "")
                if event.anchor:
                    anchors[event.anchor] = spot
            elif isinstance(event, CollectionEndEvent):
                spot, is_map, members = stack.pop()
                spot.children = _pairs(members) if is_map else {at: (None, item) for at, item in enumerate(members)}
                spot.end = members[0].end if members else spot.end
            elif isinstance(event, AliasEvent):
                spot = anchors[str(event.anchor)]
                self.with_aliases.add(stack[0][0])
            elif isinstance(event, CollectionStartEvent):
                spot = self._spot(event, lines)
                if event.anchor:
                    anchors[event.anchor] = spot
                stack.append((spot, isinstance(event, MappingStartEvent), []))
                continue
            else:
                continue
            if not stack:
                return spot
            stack[-1][2].append(spot)

    def _spot(self, event: Any, lines: list[int], text: str | None = None, style: str = "") -> Spot:
        first, last, size = event.start_mark, event.end_mark, len(self._text)
        start, end = lines[first.line] + first.column, lines[last.line] + last.column
        return Spot(start if start < size else size, end if end < size else size, text, style)


def _pairs(members: list[Spot]) -> dict[str | int, tuple[Spot | None, Spot]]:
    children: dict[str | int, tuple[Spot | None, Spot]] = {}
    for key, value in zip(members[::2], members[1::2], strict=True):
        text = key.text or ""
        if text == "<<" and not key.style:
            sources = [item for _, item in value.children.values()] if 0 in value.children else [value]
            for source in reversed(sources):
                children |= source.children
        else:
            name = text if key.style else resolve(text)
            children[name if type(name) is str else key_text(name, text)] = (key, value)
    return children
