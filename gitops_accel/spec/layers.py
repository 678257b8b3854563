"""Reading a spec, and merging it with its platform's preset and its overlays."""

import os
import re
from collections.abc import Sequence

from gitops_accel.core.field import Field, KeyPath, Span
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.layers import merge_layers
from gitops_accel.core.naming import MARKER
from gitops_accel.core.wording import type_name
from gitops_accel.source.data import shipped_path
from gitops_accel.source.document import Source, read_file
from gitops_accel.spec.pool_defaults import DEFAULTS, with_pool_defaults
from gitops_accel.spec.variants import with_variants

_POOL_BLOCKS = ("pools", DEFAULTS)


def platform_names() -> list[str]:
    return sorted(name.removesuffix(".yaml") for name in os.listdir(shipped_path("overlays")) if name.endswith(".yaml"))


def is_in_preset(span: Span) -> bool:
    return os.path.dirname(span.path) == shipped_path("overlays")


def merge_spec(spec: Source, overlays: Sequence[Source]) -> tuple[Field | None, list[Finding]]:
    """The merged document, or None where a file cannot be read as one map."""
    findings: list[Finding] = []
    layers: list[Field] = []
    usable = True
    for source in (spec, *overlays):
        # A repeated key in a spec silently drops a pool or a setting.
        findings += [item._replace(severity="error") for item in source.findings()]
        problem = None if source.broken else _shape_problem(source, may_be_empty=source is not spec)
        findings += [problem] if problem else []
        usable = usable and not source.broken and not problem
        layers += source.documents
    if not usable:
        return None, findings
    main = layers[0]
    if (platform := _merge(layers, main)["platform"].text) in platform_names():
        layers = [*read_file(shipped_path("overlays", f"{platform}.yaml")).documents, *layers]
    layers = with_variants(layers, _merge(layers, main))
    merged = _merge(layers, main)
    if not (merged[DEFAULTS].mapping and merged["pools"].mapping):
        return merged, findings
    filled = _merge(with_pool_defaults(layers, merged), main)
    # In the order in which they were written.
    filled.value["pools"] = {name: filled.value["pools"][name] for name in merged["pools"].mapping}
    return filled, findings


def _merge(layers: Sequence[Field], spec: Field) -> Field:
    return merge_layers(layers, spec, keeps_null=_is_passed_on, replaced_whole=_is_layout)


def _is_passed_on(path: KeyPath) -> bool:
    return path[0] not in _POOL_BLOCKS and "values" in path[:-1]


def _is_layout(path: KeyPath) -> bool:
    return len(path) == 3 and path[0] in _POOL_BLOCKS and path[2] == "mig"


def _is_later_format(name: str) -> bool:
    return name != "v1" and re.fullmatch(r"v[1-9][0-9]*", name) is not None


def _shape_problem(source: Source, may_be_empty: bool) -> Finding | None:
    documents = source.documents
    if len(documents) > 1:
        return error("invalid-spec", documents[1], "a spec or an overlay is one YAML document", "remove the ---")
    if documents and type(documents[0].value) is not dict:
        message = f"a spec or an overlay is a map, not {type_name(documents[0].value)}"
        return error("invalid-spec", documents[0], message, "write keys such as name and pools at the top level")
    if documents and _is_later_format((marker := documents[0][MARKER]).text or ""):
        return error(
            "invalid-spec", marker, f"this file has format {marker.text}, and this reads v1", "upgrade gitops-accel"
        )
    if may_be_empty or (documents and (MARKER in documents[0] or "pools" in documents[0])):
        return None
    return error(
        "invalid-spec", Span(source.path), "this file is not a cluster spec", f"a spec starts with {MARKER}: v1"
    )
