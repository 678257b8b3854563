"""Merging documents while remembering which one set each value."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gitops_accel.core.field import Field, KeyPath, Span

PathTest = Callable[[KeyPath], bool]


class LayeredOrigin(NamedTuple):
    """Weakest layer first."""

    layers: tuple[Field, ...]
    # The layer to blame for the whole, and for what is missing from it.
    main: Field

    def source(self, path: KeyPath) -> Field:
        """The field in the strongest layer that has `path`, or the most of it."""
        for length in range(len(path), 0, -1):
            for layer in reversed(self.layers):
                field = layer.follow(path[:length])
                if field.present or str(field.key) in layer.follow(path[: length - 1]):
                    return field
        return self.main

    def locate(self, path: KeyPath, key: bool = False, inner: tuple[int, int] | None = None) -> Span:
        field = self.source(path)
        exact = bool(path) and field.key == path[-1]
        return field.origin.locate(field.path, key or not exact, inner if exact else None)

    def spelling(self, path: KeyPath) -> str | None:
        field = self.source(path)
        return field.origin.spelling(field.path)


def merge_layers(
    layers: Sequence[Field],
    main: Field,
    keeps_null: PathTest = lambda path: True,
    replaced_whole: PathTest = lambda path: False,
) -> Field:
    """Maps merge and all else is replaced. A null removes its key, except where `keeps_null`."""

    def merge(base: Any, over: Any, path: KeyPath) -> Any:
        if type(over) is not dict:
            return over
        merged = dict(base) if type(base) is dict and not replaced_whole(path) else {}
        for key, value in over.items():
            if value is None and not keeps_null((*path, key)):
                merged.pop(key, None)
            else:
                merged[key] = merge(merged.get(key), value, (*path, key))
        return merged

    present = tuple(layer for layer in layers if layer.present)
    result: Any = {}
    for layer in present:
        result = merge(result, layer.value, ())
    return Field(result, LayeredOrigin(present, main))


def unshared(value: Any) -> Any:
    """A deep copy of plain values, in which each alias has become a value of its own."""
    if type(value) is dict:
        return {key: unshared(item) for key, item in value.items()}
    return [unshared(item) for item in value] if type(value) is list else value


def nested(path: Sequence[str], value: Any) -> Any:
    """`value` wrapped in one map for each key of `path`."""
    for key in reversed(path):
        value = {key: value}
    return value
