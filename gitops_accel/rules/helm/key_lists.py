"""The `charts/<chart name>.yaml` files: which keys a chart reads, and as what."""

from collections.abc import Iterator, Mapping
from typing import Any

from gitops_accel.cluster.version import NEWEST_KUBERNETES
from gitops_accel.rules.builtin.shapes import ANY, Shape, schemas_for
from gitops_accel.rules.custom.definitions import own_definition
from gitops_accel.rules.custom.schema import Schema
from gitops_accel.source.data import load_yaml

KeyList = dict[str, Any]


def key_list(chart: str, version: str | None, files: Mapping[str, str]) -> KeyList:
    """The list of this very version if there is one, else the chart's main list."""
    found: KeyList = load_yaml(files.get(f"{chart}@{_bare(version)}.yaml") or files[f"{chart}.yaml"])
    return found


def covers(keys: KeyList, version: str | None) -> bool:
    return _bare(version) in map(_bare, keys["versions"])


def _bare(version: str | None) -> str:
    return (version or "").removeprefix("v")


def kind_schema(reference: str, kind_files: Mapping[str, str]) -> Schema | None:
    """The schema at `<kinds file>/<version>/<dotted path>`."""
    name, version, dotted = reference.split("/", 2)
    served = own_definition(kind_files[f"{name}.yaml"]).versions.get(version)
    schema = served.schema if served else None
    for step in dotted.split("."):
        schema = schema.child(step) if schema else None
    return schema


def shape_of(written: str, kind_files: Mapping[str, str]) -> Shape:
    form, _, rest = written.partition(":")
    if form in ("list", "map"):
        return Shape(form, shape_of(rest, kind_files))
    if form == "builtin":
        return schemas_for(NEWEST_KUBERNETES).named(rest) or ANY
    if form == "kind":
        return schema.shape if (schema := kind_schema(rest, kind_files)) else ANY
    return Shape(form)


def paths_in(group: dict[str, Any], above: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    for name, entry in group.items():
        if name != "*":
            yield (*above, name)
        if isinstance(entry, dict):
            yield from paths_in(entry, (*above, name))
