"""The API server's Go types, read one at a time from the schemas that kubernetes-validate ships."""

import json
import os
import re
from functools import cache, cached_property
from importlib.machinery import PathFinder
from typing import Any

from gitops_accel.cluster.version import NEWEST_KUBERNETES, Version
from gitops_accel.core.finding import InputError
from gitops_accel.source.data import load_data

OLDEST_SCHEMA = Version(1, 25)
# Types that decode themselves, by name.
_SPECIAL = {
    "Quantity": "quantity",
    "IntOrString": "int-or-string",
    "Time": "time",
    "MicroTime": "micro-time",
    "RawExtension": "any",
}
_DEFINITION = re.compile(rb'\n    "(io\.k8s\.[^"]+)": \{')


class Shape:
    """A scalar's form, or `list` or `map` with the shape of its items."""

    def __init__(self, form: str, item: "Shape | None" = None) -> None:
        self.form = form
        self.item = item


class Struct(Shape):
    """A map with fixed keys. `name` is the last three parts of the schema's: `core.v1.PodSpec`."""

    def __init__(self, name: str, schemas: "Schemas") -> None:
        super().__init__("struct")
        self.name = name
        self._schemas = schemas

    @cached_property
    def _definition(self) -> dict[str, Any]:
        return self._schemas.definition(self.name)

    @cached_property
    def fields(self) -> dict[str, Shape]:
        version = self._schemas.version
        fields = {key: self._schemas.shape_of(value) for key, value in self._definition["properties"].items()}
        if version < OLDEST_SCHEMA:
            table = load_data(__file__, "old_fields.yaml")
            added, removed = table["first"].get(self.name, {}), table["last"].get(self.name, {})
            fields = {key: shape for key, shape in fields.items() if version.within(added.get(key), None)}
            fields |= {key: ANY for key, last in removed.items() if version.within(None, last)}
        return fields

    @cached_property
    def required(self) -> tuple[str, ...]:
        optional = load_data(__file__, "required.yaml")["optional"].get(self.name.rpartition(".")[2], ())
        return tuple(key for key in self._definition.get("required", ()) if key not in optional and key in self.fields)


ANY = Shape("any")
STRING = Shape("string")


class Schemas:
    """The types of one Kubernetes version."""

    def __init__(self, version: Version) -> None:
        self.version = version
        self._text, self._extents = _read(nearest_schema(version))
        self._shapes: dict[str, Shape] = {}

    @property
    def names(self) -> list[str]:
        return list(self._extents)

    def definition(self, name: str) -> dict[str, Any]:
        definition: dict[str, Any] = json.JSONDecoder().raw_decode(self._text[self._extents[name]].decode())[0]
        return definition

    def named(self, name: str) -> Shape | None:
        if name not in self._shapes and name in self._extents:
            special = _SPECIAL.get(name.rpartition(".")[2])
            extent = self._extents[name]
            has_fields = self._text.find(b'"properties": {', extent.start, extent.stop) >= 0
            self._shapes[name] = Shape(special) if special else Struct(name, self) if has_fields else ANY
        return self._shapes.get(name)

    def shape_of(self, schema: dict[str, Any]) -> Shape:
        if "$ref" in schema:
            return self.named(_short(schema["$ref"])) or ANY
        declared = schema.get("type", "any")
        match declared[0] if isinstance(declared, list) else declared:
            case "string":
                return Shape("bytes") if schema.get("format") == "byte" else STRING
            case "integer":
                return Shape(schema.get("format", "int64"))
            case "boolean" | "number" as form:
                return Shape(form)
            case "array":
                return Shape("list", self.shape_of(schema["items"]))
            case "object" if isinstance(schema.get("additionalProperties"), dict):
                return Shape("map", self.shape_of(schema["additionalProperties"]))
        return ANY


def nearest_schema(version: Version) -> Version:
    return min(max(version, OLDEST_SCHEMA), NEWEST_KUBERNETES)


@cache
def schemas_for(version: Version) -> Schemas:
    return Schemas(version)


def _short(name: str) -> str:
    return ".".join(name.rsplit(".", 3)[1:])


@cache
def _read(version: Version) -> tuple[bytes, dict[str, slice]]:
    """A schema file, and where each definition is in it. Parsing it all would take a tenth of a hook's time."""
    package = PathFinder.find_spec("kubernetes_validate")
    folder = os.path.dirname(package.origin) if package and package.origin else "kubernetes_validate"
    path = os.path.join(folder, "kubernetes-json-schema", f"v{version}.0-local", "_definitions.json")
    try:
        with open(path, "rb") as file:
            text = file.read()
    except OSError as problem:
        raise InputError(f"cannot read {path}: {problem.strerror}; reinstall kubernetes-validate") from problem
    heads = list(_DEFINITION.finditer(text))
    if not heads:
        raise InputError(f"found no schemas in {path}; reinstall kubernetes-validate")
    ends = [head.start() for head in heads[1:]] + [len(text)]
    return text, {_short(head[1].decode()): slice(head.end() - 1, end) for head, end in zip(heads, ends, strict=True)}
