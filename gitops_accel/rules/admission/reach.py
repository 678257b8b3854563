"""The part of an object that policies can read. What lies outside it cannot change a verdict."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from gitops_accel.rules.admission.stored import inputs_of
from gitops_accel.rules.builtin.shapes import Shape, Struct
from gitops_accel.rules.cel.policy import Program

Path = tuple[str, ...]
# The keys to keep, each with what to keep of its value. None keeps all.
Tree = dict[str, "Tree"] | None
# Maps whose keys are the user's own, and so may be placeholders too.
KEYED_BY_USER = ("labels", "annotations", "matchLabels", "nodeSelector", "limits", "requests")
# The fields that are selected straight from `object`. All that is below the last may be read. A method is no field.
_SELECTION = re.compile(r"\bobject\b((?:\.\w+\b(?!\s*\())*)")
# The request, but for where another of its fields than the name is selected.
_REQUEST_NAME = re.compile(r"\brequest\b(?!\.(?!name\b)\w+\b(?!\s*\())")


class Reach(NamedTuple):
    tree: Tree = None
    # The names by which a value that is not known may matter. None stands for all.
    words: frozenset[str] | None = None

    def keeps(self, *path: str) -> bool:
        """Whether any of what is at the path is kept."""
        tree = self.tree
        for key in path:
            if tree is None:
                break
            if key not in tree:
                return False
            tree = tree[key]
        return True


WHOLE = Reach()


def paths_read(program: Program) -> list[Path]:
    return [tuple(selection.split(".")[1:]) for selection in _SELECTION.findall(program.code)]


def reads_request_name(program: Program) -> bool:
    return _REQUEST_NAME.search(program.code) is not None


def tree_of(paths: Iterable[Path], shape: Shape | None) -> Tree:
    """What the server works out these paths from. `shape` is None for a custom resource."""
    root: dict[str, Any] = {"apiVersion": None, "kind": None, "metadata": {}}
    for path in sorted({source for read in paths for source in _sources(read, shape)}, key=len, reverse=True):
        if not path:
            return None
        node = root
        for key in path[:-1]:
            node = node.setdefault(key, {})
            if node is None:
                break
        else:
            node[path[-1]] = None
    return root


def _sources(path: Path, shape: Shape | None) -> list[Path]:
    if shape is None:
        end = next((index + 1 for index, key in enumerate(path) if key in KEYED_BY_USER), None)
        return [path[:2] if path[:1] == ("metadata",) else path[:end]]
    if not path or not isinstance(shape, Struct) or (others := inputs_of(path[0], shape)) is None:
        return [()]
    below = _sources(path[1:], shape.fields[path[0]]) if path[0] in shape.fields else [()]
    return [*((path[0], *rest) for rest in below), *((other,) for other in others)]


def pruned(value: Any, tree: Tree) -> Any:
    if tree is None or type(value) is not dict:
        return value
    kept = {}
    for key, below in tree.items():
        if key in value:
            kept[key] = value[key] if below is None else pruned(value[key], below)
    return kept
