"""Mutants with the server's verdicts, as JSON lines. The file holds its own seeds, so editing seeds/ cannot break it.

A line is a seed object, or an edit to the last such: [verdict, path] deletes, and [verdict, path, value] sets.
"""

import json
from pathlib import Path

from tests.differential.mutator import edited

RECORDING = Path(__file__).with_name("recorded.jsonl")


def write(seeds, verdicts, path=RECORDING):
    """`verdicts` are pairs of a mutant and the server's outcome."""
    lines = []
    for seed in seeds:
        edits = [[outcome, *_edit(seed.obj, mutant.obj)] for mutant, outcome in verdicts if mutant.seed is seed]
        lines += [seed.obj, *edits] if edits else []
    path.write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))


def read(path=RECORDING):
    """(line number, object, the server's outcome) for each line. A seed's outcome is None."""
    for number, text in enumerate(path.read_text().splitlines(), 1):
        line = json.loads(text)
        if isinstance(line, dict):
            seed = line
            yield number, seed, None
        else:
            yield number, edited(seed, *line[1:]), line[0]


def _edit(old, new, path=()):
    """The smallest single edit that turns `old` into `new`."""
    if type(old) is type(new) is list and len(old) == len(new):
        old_items, new_items = dict(enumerate(old)), dict(enumerate(new))
    elif type(old) is type(new) is dict:
        old_items, new_items = old, new
    else:
        return path, new
    # By repr, because 1 == True.
    keys = [key for key in old_items | new_items if repr(old_items.get(key, ...)) != repr(new_items.get(key, ...))]
    if len(keys) != 1:
        return path, new
    (key,) = keys
    return _edit(old_items.get(key), new_items[key], (*path, key)) if key in new_items else ((*path, key),)
