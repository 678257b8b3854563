"""What the API server makes of a custom resource before it validates it."""

from typing import Any

from gitops_accel.core.field import KeyPath
from gitops_accel.rules.custom.schema import EMBEDDED, PRESERVE, RESOURCE_KEYS, Schema

_NOTHING = Schema({}, "")


def prepare(value: Any, schema: Schema) -> tuple[Any, list[KeyPath]]:
    """A copy with defaults, and without unknown fields or needless nulls; and the paths of the unknown fields."""
    unknown: list[KeyPath] = []

    def walk(value: Any, schema: Schema, path: KeyPath, preserve: bool = False) -> Any:
        if value is None and not schema.flag("nullable"):
            value = schema.default
        if type(value) is list and schema.type in ("array", ""):
            items, preserve = schema.items or _NOTHING, preserve or schema.flag(PRESERVE)
            return [walk(item, items, (*path, index), preserve) for index, item in enumerate(value)]
        # A value of the wrong type is one mistake, whatever it holds.
        if type(value) is not dict or schema.type not in ("object", ""):
            return value
        kept = {}
        for key, item in (schema.defaults | value).items():
            child = schema.child(key)
            if key in RESOURCE_KEYS and schema.flag(EMBEDDED):
                kept[key] = item
            elif child:
                if (item := walk(item, child, (*path, key))) is not None or child.flag("nullable"):
                    kept[key] = item
            elif preserve or schema.flag(PRESERVE):
                kept[key] = item
            else:
                unknown.append((*path, key))
        return kept

    return walk(value, schema, ()), unknown
