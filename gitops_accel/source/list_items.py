"""Cutting a large List into its items without parsing it, so that locating a value costs only its own item."""

import json
import re
from itertools import pairwise

from gitops_accel.source.pieces import Piece

_YAML_ITEMS = re.compile(r"^items:[ \t]*\r?(?=\n( *)-\s)", re.MULTILINE)
_JSON_GAP = re.compile(r"[\s,:]*")


def items_of(piece: Piece) -> list[tuple[int, int]]:
    """Where each of `items` starts and ends in the piece's text. In YAML this goes by indentation, and can be wrong."""
    return _yaml_items(piece.text) if piece.decoded is None else _json_items(piece.text)


def _yaml_items(text: str) -> list[tuple[int, int]]:
    if not (header := _YAML_ITEMS.search(text)):
        return []
    starts, end = [], len(text)
    for line in re.compile(rf"\n(?=({header[1]}-\s)|[^\s#])").finditer(text, header.end()):
        if not line[1]:
            end = line.end()
            break
        starts.append(line.end())
    return list(pairwise((*starts, end)))


def _json_items(text: str) -> list[tuple[int, int]]:
    decode = json.JSONDecoder(parse_int=str).raw_decode

    def past_gap(offset: int) -> int:
        gap = _JSON_GAP.match(text, offset)
        return gap.end() if gap else offset

    at = past_gap(1)
    while text[at] == '"':
        key, end = decode(text, at)
        at = past_gap(end)
        if key == "items" and text[at] == "[":
            items, at = [], past_gap(at + 1)
            while text[at] != "]":
                items.append((at, end := decode(text, at)[1]))
                at = past_gap(end)
            return items
        at = past_gap(decode(text, at)[1])
    return []
