"""One node of a CRD's schema, or of a compact one, read only as far as an object reaches."""

from functools import cached_property
from typing import Any

from gitops_accel.cluster.version import NEWEST_KUBERNETES
from gitops_accel.rules.builtin.shapes import ANY, Shape, Struct, schemas_for

PRESERVE = "x-kubernetes-preserve-unknown-fields"
INT_OR_STRING = "x-kubernetes-int-or-string"
EMBEDDED = "x-kubernetes-embedded-resource"
RESOURCE_KEYS = ("apiVersion", "kind", "metadata")

_SHORTHANDS: dict[str, dict[str, Any]] = {
    **{name: {"type": name} for name in ("string", "integer", "number", "boolean")},
    "int-or-string": {INT_OR_STRING: True},
    "any": {PRESERVE: True},
    "object": {"type": "object", PRESERVE: True},
}
_IMPLIED_TYPES = {"properties": "object", "additionalProperties": "object", "items": "array"}
_FORMS = {
    "object": "map",
    "array": "list",
    "string": "string",
    "integer": "int64",
    "number": "number",
    "boolean": "boolean",
    "int-or-string": "int-or-string",
}


class Schema:
    """A keyword with a value of the wrong type counts as absent. Only a compact schema has `definitions`."""

    def __init__(self, raw: Any, name: str, definitions: dict[str, Any] | None = None) -> None:
        self.name = name
        # A Kubernetes type, such as `core.v1.PodSpec`.
        self.builtin: str | None = None
        self._definitions = definitions
        while definitions is not None and type(raw) is str:
            if raw.startswith("builtin:"):
                self.builtin, raw = raw.removeprefix("builtin:"), "any"
            raw = _SHORTHANDS.get(raw) or definitions[raw]
        self.raw: dict[str, Any] = raw if type(raw) is dict else {}
        self.type = "int-or-string" if self.flag(INT_OR_STRING) else self.text("type")
        if not self.type and definitions is not None:
            self.type = next((implied for key, implied in _IMPLIED_TYPES.items() if key in self.raw), "")

    def flag(self, keyword: str) -> bool:
        return self.raw.get(keyword) is True

    def text(self, keyword: str) -> str:
        value = self.raw.get(keyword)
        return value if type(value) is str else ""

    def number(self, keyword: str) -> int | float | None:
        value = self.raw.get(keyword)
        return value if type(value) in (int, float) else None

    def listed(self, keyword: str) -> list[Any]:
        value = self.raw.get(keyword)
        return value if type(value) is list else []

    def names(self, keyword: str) -> list[str]:
        return [name for name in self.listed(keyword) if type(name) is str]

    def child(self, key: str) -> "Schema | None":
        return self.properties.get(key) or self.additional

    def _below(self, raw: Any, name: str | None = None) -> "Schema":
        return Schema(raw, name or self.name, self._definitions)

    @cached_property
    def properties(self) -> dict[str, "Schema"]:
        raw = self.raw.get("properties")
        return {key: self._below(value, key) for key, value in raw.items()} if type(raw) is dict else {}

    @cached_property
    def defaults(self) -> dict[str, Any]:
        return {key: child.default for key, child in self.properties.items() if child.default is not None}

    @property
    def default(self) -> Any:
        return self.raw.get("default")

    @cached_property
    def additional(self) -> "Schema | None":
        raw = self.raw.get("additionalProperties")
        return self._below({"nullable": True} if raw is True else raw) if raw or raw == {} else None

    @cached_property
    def items(self) -> "Schema | None":
        return self._below(self.raw["items"]) if self.raw.get("items") is not None else None

    @cached_property
    def branches(self) -> dict[str, list["Schema"]]:
        """The schemas under `allOf`, `anyOf`, `oneOf` and `not`."""
        lists = {keyword: self.listed(keyword) for keyword in ("allOf", "anyOf", "oneOf")}
        lists["not"] = [self.raw["not"]] if type(self.raw.get("not")) is dict else []
        return {keyword: [self._below(raw) for raw in raws] for keyword, raws in lists.items() if raws}

    @cached_property
    def shape(self) -> Shape:
        """The same type in the terms of built-in kinds, whose hints serve here too."""
        if self.builtin:
            return schemas_for(NEWEST_KUBERNETES).named(self.builtin) or ANY
        if self.items:
            return Shape("list", self.items.shape)
        if self.properties or (self.type == "object" and not self.additional and not self.flag(PRESERVE)):
            return _Fields(self)
        if self.additional:
            return Shape("map", self.additional.shape)
        return (
            Shape(_FORMS[self.type], ANY) if self.type in ("object", "array") else Shape(_FORMS.get(self.type, "any"))
        )


class _Fields(Struct):
    def __init__(self, schema: Schema) -> None:
        Shape.__init__(self, "struct")
        self.name = schema.name
        self._schema = schema

    @cached_property
    def fields(self) -> dict[str, Shape]:
        fields = {key: child.shape for key, child in self._schema.properties.items()}
        if self._schema.flag(EMBEDDED):
            fields |= dict.fromkeys(RESOURCE_KEYS, ANY)
            fields["metadata"] = schemas_for(NEWEST_KUBERNETES).named("meta.v1.ObjectMeta") or ANY
        return fields

    @cached_property
    def required(self) -> tuple[str, ...]:
        return tuple(self._schema.names("required"))
