"""Text that remembers where each character was written, through shell quoting and Helm's escapes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitops_accel.core.field import Field, Span


class Text(NamedTuple):
    value: str
    field: Field
    # For each character, and for the end, its offset in the field's string.
    offsets: Sequence[int]

    @classmethod
    def of(cls, field: Field) -> "Text":
        value = field.text or ""
        return cls(value, field, range(len(value) + 1))

    def cut(self, start: int, end: int | None = None) -> "Text":
        end = len(self.value) if end is None else end
        return Text(self.value[start:end], self.field, self.offsets[start : end + 1])

    def keep(self, indexes: Sequence[int]) -> "Text":
        offsets = [self.offsets[index] for index in (*indexes, len(self.value))]
        return Text("".join(self.value[index] for index in indexes), self.field, offsets)

    def split(self, separator: str) -> Iterator["Text"]:
        start = 0
        for part in self.value.split(separator):
            yield self.cut(start, start + len(part))
            start += len(part) + len(separator)

    def trimmed(self, characters: str | None = None) -> "Text":
        start = len(self.value) - len(self.value.lstrip(characters))
        return self.cut(start, start + len(self.value.strip(characters)))

    def span(self) -> Span:
        """Empty text is located at the character before it."""
        start = self.offsets[0]
        if self.value:
            return self.field.slice_span(start, self.offsets[-2] + 1)
        return self.field.slice_span(start - 1, start) if start else self.field.span()
