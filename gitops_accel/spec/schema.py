"""The spec's JSON Schema, assembled from its base and the parts that accelerators and addons bring."""

from collections.abc import Mapping
from typing import Any

from gitops_accel.core.layers import unshared
from gitops_accel.source.data import load_yaml, shipped_path
from gitops_accel.spec.distributions import distribution_marks
from gitops_accel.spec.layers import platform_names

Parts = Mapping[str, Mapping[str, Any]]

# Every block that takes `values` takes these too.
_CHART_KEYS = {key: {"$ref": f"#/definitions/{key}"} for key in ("chart", "valuesFrom")}


def assemble_schema(accelerators: Parts, addons: Parts) -> dict[str, Any]:
    schema: dict[str, Any] = unshared(load_yaml(shipped_path("schemas", "spec-base.yaml")))
    top = schema["properties"]
    top["platform"]["enum"] = platform_names()
    top["distribution"]["enum"] = list(distribution_marks())
    for key, parts in (("accelerators", accelerators), ("addons", addons)):
        top[key]["properties"] = {
            name: {"description": part["description"], "type": "object", "additionalProperties": False}
            | part.get("settings", {})
            for name, part in parts.items()
            if "description" in part
        }
        for block in top[key]["properties"].values():
            if "values" in block.get("properties", ()):
                block["properties"] = block["properties"] | _CHART_KEYS
    for part in addons.values():
        top |= part.get("top", {})
    pool = top["pools"]["additionalProperties"]
    pool["properties"]["accelerator"]["enum"] = list(accelerators)
    shared = dict.fromkeys(pool["properties"], True)
    pool["allOf"] = [
        {"if": {"not": {"required": ["accelerator"]}}, "then": {"properties": shared, "additionalProperties": False}}
    ]
    for name, part in accelerators.items():
        own = part.get("pool", {})
        # The values are checked in the pools that get them, where a partial block has become whole.
        keys = [key for key in (*shared, *own.get("properties", {})) if key != "accelerator"]
        top["poolDefaults"].setdefault("properties", {})[name] = {
            "description": f"Keys that every pool of {name} starts with.",
            "type": "object",
            "additionalProperties": False,
            "properties": dict.fromkeys(keys, True),
        }
        pool["allOf"].append(
            {
                "if": {"type": "object", "properties": {"accelerator": {"const": name}}, "required": ["accelerator"]},
                "then": {"title": f"a pool of {name}", "additionalProperties": False}
                | own
                | {"properties": shared | own.get("properties", {})},
            }
        )
    for key in ("accelerators", "addons"):
        top[key] = unshared(top[key])
        for system in top[key]["properties"].values():
            system.setdefault("properties", {})["dependsOn"] = {"$ref": "#/definitions/dependsOn"}
        _add_release_keys(top[key])
    return schema


def _add_release_keys(node: Any) -> None:
    """A block that takes Helm values is a chart's, so it also takes the keys that keep an existing release."""
    if type(node) is dict:
        if node.get("values") == {"$ref": "#/definitions/values"}:
            node |= {key: {"$ref": f"#/definitions/{key}"} for key in ("releaseName", "helmRelease", "omitValues")}
        for child in node.values():
            _add_release_keys(child)
