"""The names by which an expression would reach a value that is yet to be filled in."""

from functools import cache

from gitops_accel.rules.admission.reach import KEYED_BY_USER, Tree, paths_read, pruned, tree_of
from gitops_accel.rules.admission.stored import Value
from gitops_accel.rules.builtin.shapes import Shape
from gitops_accel.rules.cel.policy import Program
from gitops_accel.source.placeholders import FREE_TEXT, holds_placeholder


def unfilled_names(written: Value) -> set[str]:
    names: set[str] = set()
    _note_placeholders(written, "", names)
    return names


def unfilled_in_reach(written: Value, program: Program, shape: Shape | None) -> set[str]:
    """Only in the part of the object that the program can read."""
    return unfilled_names(pruned(written, _tree_read(program, shape)))


@cache
def _tree_read(program: Program, shape: Shape | None) -> Tree:
    return tree_of(paths_read(program), shape)


def _note_placeholders(holder: Value, key: str, names: set[str]) -> bool:
    """`key` is where `holder` is. Adds to `names`, and says whether it found any."""
    found = False
    keys = "".join(holder)
    has_odd_key = "$" in keys or "<" in keys or "{" in keys
    for name, value in holder.items():
        kind = type(value)
        # Every form of placeholder has one of these signs.
        if (kind is str and not ("$" in value or "<" in value or "{" in value or has_odd_key)) or name in FREE_TEXT:
            continue
        if kind is dict:
            found |= _note_placeholders(value, name, names)
        elif kind is list:
            for item in value:
                if type(item) is dict:
                    found |= _note_placeholders(item, name, names)
                else:
                    found |= _note_placeholders({name: item}, key, names)
        elif (kind is str or has_odd_key) and holds_placeholder({name: value}):
            found = True
            names.add("metadata.name" if (key, name) == ("metadata", "name") else name)
    if key in KEYED_BY_USER and (found or (has_odd_key and any(map(holds_placeholder, holder)))):
        found = True
        names.add(key)
    return found
