"""A value in a document that knows where it was written."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

KeyPath = tuple[str | int, ...]
_new = object.__new__


class Span(NamedTuple):
    """A stretch of a file. Lines and columns count from 1; `start` and `end` index the decoded text."""

    path: str
    line: int = 1
    column: int = 1
    start: int = 0
    end: int = 0
    # The whole line, or None where it must not be shown.
    excerpt: str | None = None

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


class Origin(Protocol):
    """Turns key paths into positions. It is asked only when there is something to report."""

    def locate(self, path: KeyPath, key: bool = False, inner: tuple[int, int] | None = None) -> Span:
        """The value at `path`, its key, or the characters `inner` of a string.

        A map or a list is located by its key, and a path that does not exist by its nearest ancestor.
        """

    def spelling(self, path: KeyPath) -> str | None:
        """The scalar at `path` before YAML gave it a type: `1.30`, where the value is 1.3."""


class FixedOrigin(NamedTuple):
    """The origin of made-up values, which are all blamed on one field."""

    field: "Field"

    def locate(self, path: KeyPath, key: bool = False, inner: tuple[int, int] | None = None) -> Span:
        return self.field.span()

    def spelling(self, path: KeyPath) -> str | None:
        return None


class Field:
    """A cursor into parsed YAML. No step fails: a missing or misshapen parent gives a field with the value None."""

    __slots__ = ("key", "origin", "parent", "value")

    def __init__(self, value: Any, origin: Origin, parent: "Field | None" = None, key: str | int = "") -> None:
        self.value = value
        self.origin = origin
        self.parent = parent
        self.key = key

    def __repr__(self) -> str:
        return f"Field({self.dotted}={self.value!r})"

    def __getitem__(self, key: str | int) -> "Field":
        # The busiest function of a run, so it saves the call of __init__.
        value, child = self.value, _new(Field)
        if type(value) is dict:
            child.value = value.get(key)
        else:
            child.value = value[key] if type(value) is list and type(key) is int and 0 <= key < len(value) else None
        child.origin = self.origin
        child.parent = self
        child.key = key
        return child

    def __contains__(self, key: str) -> bool:
        return type(self.value) is dict and key in self.value

    # Without this, Python would iterate through __getitem__ for ever.
    __iter__ = None

    def at(self, dotted: str) -> "Field":
        field = self
        for key in dotted.split("."):
            field = field[key]
        return field

    def map_at(self, *keys: str) -> dict[str, Any]:
        """The plain map at a path, or an empty one: a quick look before a check makes fields."""
        value = self.value
        for key in keys:
            if type(value) is not dict:
                break
            value = value.get(key)
        return value if type(value) is dict else {}

    def follow(self, path: KeyPath) -> "Field":
        field = self
        for key in path:
            field = field[key]
        return field

    def find(self, pattern: str) -> list["Field"]:
        """The fields present at a dotted path, where `[]` after a key is each list item and `*` each map value."""
        found = [self]
        for step in pattern.split(".") if pattern else ():
            if not found:
                break
            if step == "*":
                found = [child for field in found for _, child in field.entries()]
            elif step.endswith("[]"):
                found = [child for field in found for child in field[step[:-2]].elements()]
            else:
                found = [field[step] for field in found if step in field]
        return [field for field in found if field.value is not None]

    def elements(self) -> list["Field"]:
        if type(self.value) is not list:
            return []
        return [Field(item, self.origin, self, index) for index, item in enumerate(self.value)]

    def entries(self) -> Iterator[tuple[str, "Field"]]:
        for key, item in self.value.items() if type(self.value) is dict else ():
            yield key, Field(item, self.origin, self, key)

    @property
    def present(self) -> bool:
        return self.value is not None

    @property
    def text(self) -> str | None:
        return self.value if type(self.value) is str else None

    @property
    def integer(self) -> int | None:
        return self.value if type(self.value) is int else None

    @property
    def mapping(self) -> dict[str, Any]:
        return self.value if type(self.value) is dict else {}

    @property
    def strings(self) -> dict[str, str]:
        """The entries of a map whose values are strings."""
        return {key: item for key, item in self.mapping.items() if type(item) is str}

    @property
    def texts(self) -> list[str]:
        """The items of a list that are strings."""
        return [item for item in self.value if type(item) is str] if type(self.value) is list else []

    @property
    def spelling(self) -> str:
        """A scalar as it was written, less its quotes. Where a variable was filled in, its value."""
        written = self.value if type(self.value) is str else self.origin.spelling(self.path)
        return written if written and "${" not in written else str(self.value)

    @property
    def path(self) -> KeyPath:
        return () if self.parent is None else (*self.parent.path, self.key)

    @property
    def dotted(self) -> str:
        return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.path).removeprefix(".")

    def span(self) -> Span:
        return self.origin.locate(self.path)

    def key_span(self) -> Span:
        return self.origin.locate(self.path, key=True)

    def slice_span(self, start: int, end: int) -> Span:
        """Where the characters from `start` to `end` of this string are in the file."""
        return self.origin.locate(self.path, inner=(start, end))

    def derive(self, value: Any) -> "Field":
        """A made-up value whose findings point here."""
        return Field(value, FixedOrigin(self))


def pointer_steps(pointer: Field) -> list[str]:
    """The steps of a JSON pointer, the first of which is empty."""
    return [step.replace("~1", "/").replace("~0", "~") for step in (pointer.text or "").split("/")]
