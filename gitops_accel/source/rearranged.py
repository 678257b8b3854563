"""Values put into another layout, which still point to where they were written."""

from typing import Any, NamedTuple

from gitops_accel.core.field import Field, KeyPath, Origin, Span


class Rearranged(NamedTuple):
    """An origin in which some paths stand for fields that are written elsewhere."""

    base: Origin
    moves: tuple[tuple[Field, Field], ...]

    def _written(self, path: KeyPath) -> tuple[Origin, KeyPath]:
        for shown, written in self.moves:
            if path[: len(prefix := shown.path)] == prefix:
                return written.origin, (*written.path, *path[len(prefix) :])
        return self.base, path

    def locate(self, path: KeyPath, key: bool = False, inner: tuple[int, int] | None = None) -> Span:
        origin, written = self._written(path)
        return origin.locate(written, key, inner)

    def spelling(self, path: KeyPath) -> str | None:
        origin, written = self._written(path)
        return origin.spelling(written)


def with_value(field: Field, value: Any) -> Field:
    return Field(value, field.origin, field.parent, field.key)


def rearrange(field: Field, parts: dict[str, Field | list[Field]]) -> Field:
    """The map `field`, with each key of `parts` holding a field, or a list of fields, from elsewhere."""
    value = dict(field.mapping)
    moves = []
    for key, part in parts.items():
        if isinstance(part, list):
            value[key] = [item.value for item in part]
            moves += [(field[key][index], item) for index, item in enumerate(part)]
        else:
            value[key] = part.value
            moves.append((field[key], part))
    return Field(value, Rearranged(field.origin, tuple(moves)), field.parent, field.key)


def as_written(message: str, field: Field) -> str:
    """`message`, with the paths that it names below a rearranged field turned into those of the file."""
    for shown, written in field.origin.moves if isinstance(field.origin, Rearranged) else ():
        if shown.dotted in message:
            return as_written(message.replace(shown.dotted, written.dotted), written)
    return message
