"""What shapes a release beside its values: what a spec can carry of it, and what would be lost."""

import re
from collections.abc import Iterator
from typing import Any

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.layers import merge_layers, nested
from gitops_accel.core.objects import ChartRelease
from gitops_accel.pipeline.starting.existing_release import is_inflated, tool_of, values_from
from gitops_accel.source.document import read_embedded
from gitops_accel.source.surroundings import gets_hashed_name

_VARIABLE = re.compile(r"\$\{[A-Za-z_][^{}]*\}")
# For a JSON patch, whose target need not name one.
_API_VERSIONS = {
    **dict.fromkeys(("Deployment", "DaemonSet", "StatefulSet"), "apps/v1"),
    **dict.fromkeys(("Service", "ServiceAccount", "ConfigMap"), "v1"),
    "Job": "batch/v1",
}
_FLUX_KEYS = ("commonMetadata", "kubeConfig", "serviceAccountName", "chart.spec.valuesFiles", "chart.spec.valuesFile")
_KUSTOMIZE_KEYS = ("patches", "patchesStrategicMerge", "patchesJson6902", "images", "labels", "commonLabels")


def patches_of(release: ChartRelease) -> tuple[list[dict[str, Any]], list[Field]]:
    """The post-renderers as a spec's `patches`, and the parts of them that have no such form."""
    patches, lost = [], []
    for renderer in release.owner.root.find("spec.postRenderers[].kustomize") if release.owner else ():
        for key, block in renderer.entries():
            for entry in block.elements():
                if key in ("patches", "patchesStrategicMerge") and (patch := _patch(entry, key == "patches")):
                    patches.append(patch)
                else:
                    lost.append(entry)
    return patches, lost


def _patch(entry: Field, is_text: bool) -> dict[str, Any] | None:
    """Generated patches select by kind and name, which kustomize takes as a pattern."""
    documents = read_embedded(entry["patch"]).documents if is_text else [entry]
    target = entry["target"] if is_text else entry.derive(None)
    if len(documents) != 1 or target.mapping.keys() - {"group", "version", "kind", "name"}:
        return None
    body = _as_merge(documents[0]) if documents[0].elements() else documents[0]
    if body is None or not body.mapping:
        return None
    kind = target["kind"].text if target.present else body["kind"].text
    name = (target["name"].text or ".*") if target.present else body.at("metadata.name").text
    stated = "/".join(filter(None, (target["group"].text, target["version"].text))) if "version" in target else None
    api_version = _API_VERSIONS.get(kind or "") or body["apiVersion"].text or stated
    if not (kind and kind.isalnum() and name and api_version):
        return None
    head = {"apiVersion": api_version, "kind": kind, "metadata": body["metadata"].mapping | {"name": name}}
    return head | {key: value for key, value in body.mapping.items() if key not in head}


def _as_merge(operations: Field) -> Field | None:
    """A JSON patch that only sets or removes scalars in maps does what a merge patch does."""
    layers = []
    for item in operations.elements():
        root, *path = (step.replace("~1", "/").replace("~0", "~") for step in (item["path"].text or "").split("/"))
        sets = item["op"].text in ("add", "replace") and type(item["value"].value) in (str, int, float, bool)
        is_plain = path and not root and not any(step == "-" or step.isdecimal() for step in path)
        if not is_plain or path == ["metadata", "name"] or not (sets or item["op"].text == "remove"):
            return None
        layers.append(item.derive(nested(path, item["value"].value if sets else None)))
    return merge_layers(layers, operations)


def not_carried(release: ChartRelease, context: Context) -> list[str]:
    """What changes the rendered objects or the way to the chart, and has no place in the new spec."""
    lost = [f"the parameter {item.key} indexes a list" for item in release.assignments if "[" in item.key]
    fields = patches_of(release)[1]
    if (owner := release.owner) and tool_of(release) == "flux":
        spec = owner.root["spec"]
        fields += [spec.at(key) for key in _FLUX_KEYS]
        lost += _variables(release.values, "values")
        lost += _variables(spec["postRenderers"], "postRenderers")
        lost += [
            f"kustomize may add a hash to the name of {item}, which `valuesFrom` would lack: set disableNameSuffixHash"
            for reference in values_from(release)
            for item in context.named(str(reference.get("kind")), str(reference.get("name")), owner.namespace)
            if gets_hashed_name(item)
        ]
        lost += _credentials(spec, owner.namespace, context)
    elif owner and (source := release.at.parent):
        fields.append(source.at("helm.fileParameters"))
        fields += [item for item in source.find("helm.parameters[].forceString") if item.value is True]
        fields += [item for item in owner.root.find("spec.sources[].path") if item.value != release.at.value]
    elif is_inflated(release) and (entry := release.at.parent) and entry.parent and (top := entry.parent.parent):
        fields += [top[key] for key in _KUSTOMIZE_KEYS]
        fields += [entry["valuesMerge"]] if entry["valuesMerge"].text != "override" else []
    return lost + [f"{field.dotted} is not imported" for field in fields if field.value]


def _variables(field: Field, place: str) -> Iterator[str]:
    for name in dict.fromkeys(_VARIABLE.findall(str(field.value))):
        yield f"{name} in {place} would not be substituted: write its value, or move it to `valuesFrom`"


def _credentials(spec: Field, namespace: str | None, context: Context) -> Iterator[str]:
    reference = spec["chartRef"] if spec["chartRef"].present else spec.at("chart.spec.sourceRef")
    kind = f"source.toolkit.fluxcd.io/{reference['kind'].text}"
    for source in context.named(kind, reference["name"].text, reference["namespace"].text or namespace):
        for key in ("secretRef", "certSecretRef", "verify"):
            if source.root["spec"][key].value:
                yield f"spec.{key} of {source} is not imported"
