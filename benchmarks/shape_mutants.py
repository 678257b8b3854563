"""One seeded change to a YAML document: junk for a value or a key, a deletion or a copy."""

import json
import re
from typing import Any, NamedTuple

from gitops_accel.source.parser import parse
from gitops_accel.source.writer import dump

# A step of a path, into the YAML that a string holds.
INSIDE = "<yaml>"
# None starts with / or .., so a command that takes one for a path stays in its folder.
TEXTS = ("", " ", "x", "-1", "0", "1.5", "1e999", "9" * 5000, "a" * 5000, "²", "٣", "é\u2028", "a\nb", "a\0b", ".", "*")
TEXTS += ("a/b/c", "a/", "[", "(", "{", "\\", "%s{0}", "${a}", "{{ a }}", "a:b@c", "a=b,=", "x://[", "NaN", "- 1\n")
TEXTS += ("1e399", "1m", "[" * 3000, '{"a":' * 3000)
NUMBERS = (0, -1, 1, 3, 1000, 2**31, 2**63, -(2**63), 10**30, 0.5, -1.5, 1e-300, 1e300, float("inf"), float("nan"))
JUNK = {
    "null": (None,),
    "boolean": (True, False),
    "number": NUMBERS,
    "string": TEXTS,
    "list": ([], [None], ["x"], [7], [[]], [{}], [["x"], {"a": 1}], [{"name": []}, {"name": {}}], [True, 1.5, ""]),
    "map": ({}, {"a": None}, {"a": "x"}, {"a": 7}, {"a": []}, {"": {"": {}}}, {"name": [{}]}, {1: {2: [3]}}),
}
KEYS = (None, True, 7, 1.5, "", " ", "a" * 300, "²", "a/b/c", "a.b", "*", "a\nb", "[", "${a}", ("a",))
DIGITS = ("", "0", "-1", "00", "1.5", "9" * 30, "9" * 5000, "²", "٣", "x")
OPERATIONS = (*JUNK, "alike", "alike", "alike", "wrap", "key", "delete", "copy")
_SHAPES = {type(None): "null", bool: "boolean", int: "number", float: "number", str: "string", list: "list"}


class Mutant(NamedTuple):
    document: Any
    path: tuple
    operation: str
    old: Any
    new: Any

    def __str__(self):
        return f"{self.operation} at {'.'.join(map(str, self.path))}: {self.new!r:.80}"


class _Pairs(dict):
    """A map that is written with any keys, repeated ones too."""

    def __init__(self, pairs):
        self.items = lambda: pairs


def shape_of(value):
    return _SHAPES.get(type(value), "map")


def as_json(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(str(key))}: {as_json(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(as_json, value))}]" if type(value) is list else json.dumps(value)


def _embedded(value):
    if type(value) is str and ("\n" in value or value.startswith(("{", "["))):
        documents = parse(value).documents
        if len(documents) == 1 and type(documents[0]) in (dict, list):
            return documents[0]
    return None


def sites(value, sought, path=()):
    """Each path in a value, and those that the code sought there in vain: `sought` has them by a map's keys."""
    yield path
    if type(value) is dict:
        yield from ((*path, *rest) for rest in sought.get(frozenset(value), ()))
        for key, item in value.items():
            yield from sites(item, sought, (*path, key))
    elif type(value) is list:
        for index, item in enumerate(value):
            yield from sites(item, sought, (*path, index))
    elif (inner := _embedded(value)) is not None:
        yield from sites(inner, sought, (*path, INSIDE))


def _step(value, key):
    if key == INSIDE:
        return _embedded(value)
    if type(value) is list:
        return value[key] if type(key) is int and key < len(value) else None
    return value.get(key) if type(value) is dict else None


def _at(value, path):
    for key in path:
        value = _step(value, key)
    return value


def _replaced(value, path, new):
    if not path:
        return new
    key, child = path[0], _replaced(_step(value, path[0]), path[1:], new)
    if key == INSIDE:
        return dump(child)
    if type(key) is int:
        items = value if type(value) is list else []
        return [*items[:key], child, *items[key + 1 :]]
    return (value if type(value) is dict else {}) | {key: child}


def _garbled(text, random):
    """A text that gets past the first test of its form."""
    numbers, cut = list(re.finditer(r"\d+", text)), random.randrange(len(text) + 1)
    if numbers and random.random() < 0.6:
        number = random.choice(numbers)
        return text[: number.start()] + random.choice(DIGITS) + text[number.end() :]
    return random.choice(
        (text[:cut], text * 2, text.upper(), text + "\n", text[:cut] + random.choice(TEXTS) + text[cut:])
    )


def _new_value(old, operation, random):
    if operation == "wrap":
        return random.choice(([old], {"a": old}))
    if operation == "alike" and type(old) is str:
        return _garbled(old, random)
    if operation == "alike" and old is not None:
        return random.choice(JUNK[shape_of(old)])
    return random.choice(JUNK.get(operation) or TEXTS + NUMBERS)


def mutate(document, path, operation, random):
    """The document itself is left as it is."""
    old, parent = _at(document, path), _at(document, path[:-1])
    if operation not in ("key", "delete", "copy") or old is None or not path or path[-1] == INSIDE:
        new = _new_value(old, operation, random)
        return Mutant(_replaced(document, path, new), path, "value", old, new)
    key = path[-1]
    if type(parent) is list:
        new = None if operation == "delete" else old
        changed = [*parent[:key], *([] if operation == "delete" else [old, old]), *parent[key + 1 :]]
    else:
        other = _garbled(key, random)[:900] if random.random() < 0.5 else random.choice(KEYS)
        names = {"delete": [], "key": [other], "copy": [key, random.choice((key, other))]}[operation]
        changed = _Pairs([(name, item) for it, item in parent.items() for name in (names if it == key else [it])])
        new = names
    return Mutant(_replaced(document, path[:-1], changed), path, operation, old, new)
