"""How much one input may hold. docs/safety.md states these figures."""

import re
from typing import NamedTuple

MIB = 1 << 20
MOST_DEPTH = 200
MOST_DOCUMENTS = 100_000
# Of one map or list, and of one string. The API server takes no request above 3 MiB.
MOST_ENTRIES = 100_000
MOST_CHARACTERS = 8_000_000
# Broken documents, repeated keys and the like.
MOST_FAULTS = 1_000
MOST_PLACES = 25_000
# `{{ … }}` and the like.
MOST_ACTIONS = 100_000
MOST_ALIASED_VALUES = 500_000
ALIASED_CHARACTERS_PER_VALUE = 32
MOST_DIGITS = 400
SECONDS_FOR_A_WRITER = 5
HEAD = 1 << 16
_NODE = r"""\bkind"?: *"?Node(?:List)?\b"""


class Size(NamedTuple):
    bytes: int
    # Keys, scalars, maps and lists. It is also the limit on lines.
    values: int


ANY_FILE = Size(64 * MIB, 3_000_000)
NODE_LIST = Size(256 * MIB, 10_000_000)


def size_for(text: str) -> Size:
    """The limits of a text, which its first `HEAD` characters decide."""
    return NODE_LIST if len(text) >= HEAD and re.search(_NODE, text[:HEAD]) else ANY_FILE


def aliased_values_in_string(text: str) -> int:
    """A file can hold any number of strings of YAML, so each one's share follows its length."""
    return min(MOST_ALIASED_VALUES, 1_000 + 5 * len(text))


def too_many(what: str, most: int) -> str:
    return f"{what} than the limit of {most:,}"
