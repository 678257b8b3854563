"""What is known of a custom kind: from CRDs, or from our own `kinds/<group>_<kind>.yaml`."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.builtin.check import CRD
from gitops_accel.rules.custom.schema import EMBEDDED, Schema
from gitops_accel.source.data import load_yaml


class ServedVersion(NamedTuple):
    schema: Schema
    # The CRD's own words for a deprecated version, which may be none.
    deprecation: str | None = None
    has_status: bool = False
    # Where the scale subresource reads the number of replicas.
    replicas_path: str | None = None


class Definition(NamedTuple):
    namespaced: bool
    versions: dict[str, ServedVersion]
    # Where the CRD is. None for a schema of our own, which may be older than the user's release.
    at: Field | None


def definitions_of(item: KubeObject, context: Context) -> list[Definition]:
    if given := _given(context).get(item.group_kind):
        return given
    path = context.kind_files().get(f"{item.group}_{item.kind.lower()}.yaml")
    return [own_definition(path)] if path and load_yaml(path)["kind"] == item.kind else []


def kinds_given(group: str, context: Context) -> list[str]:
    return [name.rpartition("/")[2] for name in _given(context) if name.rpartition("/")[0] == group]


@cache
def own_definition(path: str) -> Definition:
    data = load_yaml(path)
    versions = {
        name: ServedVersion(_root(raw, data["kind"], data.get("definitions", {})), has_status=True)
        for name, raw in data["versions"].items()
    }
    return Definition(data["scope"] == "Namespaced", versions, None)


@lru_cache(maxsize=1)
def _given(context: Context) -> dict[str, list[Definition]]:
    found: dict[str, list[Definition]] = {}
    for crd in (*context.crds, *context.of_kind(CRD)):
        spec = crd.root["spec"]
        group, kind, versions = spec["group"].text, spec.at("names.kind").text, spec["versions"].elements()
        has_schemas = versions and all(version.at("schema.openAPIV3Schema").mapping for version in versions)
        if group and kind and has_schemas and crd.api_version == "apiextensions.k8s.io/v1" and not crd.partial:
            served = {
                version["name"].text or "": _served(version, kind) for version in versions if version["served"].value
            }
            definition = Definition(spec["scope"].text != "Cluster", served, crd.root.at("metadata.name"))
            found.setdefault(f"{group}/{kind}", []).append(definition)
    return found


def _served(version: Field, kind: str) -> ServedVersion:
    return ServedVersion(
        _root(version.at("schema.openAPIV3Schema").value, kind),
        (version["deprecationWarning"].text or "") if version["deprecated"].value is True else None,
        version.at("subresources.status").present,
        version.at("subresources.scale.specReplicasPath").text,
    )


def _root(raw: Any, kind: str, definitions: dict[str, Any] | None = None) -> Schema:
    expanded: dict[str, Any] = Schema(raw, kind, definitions).raw | {EMBEDDED: True}
    if definitions is not None:
        expanded["properties"] = {"status": "any"} | expanded.get("properties", {})
    return Schema(expanded, kind, definitions)
