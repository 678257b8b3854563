"""Where a value of a built object was written: in its base, in a patch, or in a kustomization."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gitops_accel.core.field import Field, KeyPath, Span, pointer_steps
from gitops_accel.core.objects import KubeObject

_MERGE_KEYS = ("mountPath", "name", "containerPort", "port")


class BuiltOrigin(NamedTuple):
    built: Field
    base: Field
    # Merge patches, lists of JSON 6902 operations and kustomizations, in the order in which they apply.
    edits: Sequence[Field]

    def locate(self, path: KeyPath, key: bool = False, inner: tuple[int, int] | None = None) -> Span:
        field, is_exact = self._written(path)
        return field.origin.locate(field.path, key, inner if is_exact else None)

    def spelling(self, path: KeyPath) -> str | None:
        field, is_exact = self._written(path)
        return field.origin.spelling(field.path) if is_exact else None

    def _written(self, path: KeyPath) -> tuple[Field, bool]:
        value = self.built.follow(path).value
        nearest, is_there = _follow(self.base, self.built, path)
        if is_there and (nearest.value == value or isinstance(value, dict | list)):
            return nearest, True
        if value is None and path and path[-1] not in self.built.follow(path[:-1]).mapping:
            return self._written(path[:-1])[0], False
        candidates = [field for edit in reversed(self.edits) for field in self._in_edit(edit, path)]
        exact = next((field for field in candidates if field.value == value), None)
        return exact or next(iter(candidates), nearest), exact is not None

    def _in_edit(self, edit: Field, path: KeyPath) -> Iterator[Field]:
        starts: list[tuple[Field, int]] = [(edit, 0)] if edit.mapping else []
        for operation in reversed(edit.elements()):
            steps = pointer_steps(operation["path"])
            if len(steps) <= len(path) + 1 and all(a in (str(b), "-") for a, b in zip(steps[1:], path, strict=False)):
                starts.append((operation["value"], len(steps) - 1))
        for start, depth in starts:
            field, is_there = _follow(start, self.built.follow(path[:depth]), path[depth:])
            if is_there:
                yield field
        if path[:1] == ("metadata",) and len(path) == 3:
            yield from filter(lambda field: field.present, [edit["commonMetadata"].follow(path[1:])])
        value = self.built.follow(path).text
        if value and path[-1:] == ("namespace",):
            yield from (edit[key] for key in ("namespace", "targetNamespace") if edit[key].text == value)
        if value and path[-1:] == ("image",):
            for image in edit["images"].elements():
                if value.startswith(image["newName"].text or image["name"].text or " "):
                    yield image


def as_built(base: KubeObject, value: Any, edits: Sequence[Field]) -> KubeObject:
    """The object with the value that these edits give it."""
    return base._replace(root=Field(value, BuiltOrigin(base.root.derive(value), base.root, edits)))


def _follow(written: Field, built: Field, path: KeyPath) -> tuple[Field, bool]:
    """As far along a built object's path as `written` goes, and whether that is all the way."""
    for step in path:
        built = built[step]
        if isinstance(step, int):
            items = written.elements()
            if key := next((key for key in _MERGE_KEYS if key in built), None):
                same = [item for item in items if item[key].value == built[key].value]
            else:
                same = [item for item in items if item.value == built.value] or items[step : step + 1]
            if not same:
                return written, False
            written = next((item for item in same if item.key == step), same[0])
        elif step in written:
            written = written[step]
        else:
            return written, False
    return written, True
