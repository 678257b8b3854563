"""Finding the field that makes an expression fail, by running it again on smaller objects."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from gitops_accel.core.field import KeyPath

_GONE = object()
_MOST_TRIALS = 150


def offending_path(value: Any, words: frozenset[str], outcome: Callable[[Any], object]) -> KeyPath:
    """`words` are the expression's names and strings. `outcome` is True for an object that passes."""
    failing, trials = outcome(value), iter(range(_MOST_TRIALS))
    edits: dict[KeyPath, Any] = {}

    def outcome_with(path: KeyPath, new: Any) -> object:
        return failing if next(trials, None) is None else outcome(_edited(value, (), edits | {path: new}))

    def parts(node: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
        keys = [key for key in node if key in words and (path or key != "kind")] if type(node) is dict else ()
        for key in range(len(node)) if type(node) is list else keys:
            if (*path, key) not in edits:
                yield (*path, key), node[key]

    def walk(node: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
        # From the end, so that of several offending items the first is left.
        for below, child in reversed(list(parts(node, path))):
            yield below, child
            if below not in edits:
                yield from walk(child, below)

    for path, _ in walk(value, ()):
        if type(path[-1]) is int and outcome_with(path, _GONE) == failing:
            edits[path] = _GONE
    best: tuple[int, bool, KeyPath, Any] = (0, False, (), value)
    for path, node in walk(value, ()):
        others = [not node] if type(node) is bool else [0] if type(node) is int else ["0"] if type(node) is str else []
        outcomes = [outcome_with(path, other) for other in (_GONE, *others)]
        mends = any(result is True for result in outcomes)
        # A key such as `name` often only decides whether the rule applies, so a change that mends it counts for more.
        if (mends or outcomes[0] != failing) and (len(path), mends) >= best[:2]:
            best = len(path), mends, path, node
    path, node = best[2:]
    while len(below := list(parts(node, path))) == 1 and type(below[0][1]) in (dict, list):
        path, node = below[0]
    return path


def _edited(node: Any, path: KeyPath, edits: Mapping[KeyPath, Any]) -> Any:
    if path in edits:
        return edits[path]
    if not any(edit[: len(path)] == path for edit in edits):
        return node
    pairs = enumerate(node) if type(node) is list else node.items()
    kept = {key: new for key, child in pairs if (new := _edited(child, (*path, key), edits)) is not _GONE}
    return list(kept.values()) if type(node) is list else kept
