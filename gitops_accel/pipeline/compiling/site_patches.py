"""Post-render patches that carry the site's settings into a chart's pods, where no value does."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gitops_accel.core.component import Manifest, PostRenderPatch
from gitops_accel.source.writer import dump

_WORKLOADS = {"group": "apps|batch", "kind": "DaemonSet|Deployment|StatefulSet|Job"}
_FIRST = "/spec/template/spec/containers/0"
_ALIAS = "gitops-accel-first"


def pod_patches(parts: Mapping[str, list[Any]], further: Sequence[Mapping[str, Any]]) -> Iterator[dict[str, Any]]:
    """As kustomize takes them. They reach each workload's first container, and those that `further` names.

    A merge patch finds a container only by name, and a JSON patch cannot add to a list that may be absent.
    So the first container goes by a name of ours while it is patched, which suits any chart at any version.
    """
    pod = {key: parts[key] for key in ("imagePullSecrets", "volumes") if parts.get(key)}
    container = {key: parts[key] for key in ("env", "volumeMounts") if parts.get(key)}
    if not container:
        yield from [_merge(_WORKLOADS, pod)] if pod else []
        return
    name, aside = f"{_FIRST}/name", f"{_FIRST}/ownName"
    yield _operations({"op": "move", "from": name, "path": aside}, {"op": "add", "path": name, "value": _ALIAS})
    yield _merge(_WORKLOADS, pod | {"containers": [{"name": _ALIAS, **container}]})
    yield _operations({"op": "move", "from": aside, "path": name})
    for entry in further:
        yield _merge(entry["target"], {"containers": [{"name": entry["container"], **container}]})


def _operations(*operations: dict[str, str]) -> dict[str, Any]:
    return {"target": dict(_WORKLOADS), "patch": json.dumps(operations)}


def _merge(target: Mapping[str, str], pod: dict[str, Any]) -> dict[str, Any]:
    # With a target, kustomize ignores the patch's own kind and name.
    return {"target": dict(target), "patch": dump(_deployment({"name": "any"}, pod))}


def _deployment(metadata: dict[str, str], pod: dict[str, Any]) -> Manifest:
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": {"template": {"spec": pod}}}


def operator_patch(operator: Mapping[str, str], namespace: str, names: list[str], passes_on: bool) -> PostRenderPatch:
    """Pull secrets for a chart's one Deployment. It names its target, so under Argo CD it becomes a manual step."""
    pod: dict[str, Any] = {"imagePullSecrets": [{"name": name} for name in names]}
    pointers = ["/spec/template/spec/imagePullSecrets"]
    if passes_on:
        pod["containers"] = [
            {"name": operator["container"], "env": [{"name": operator["variable"], "value": names[0]}]}
        ]
        pointers.append(f"{_FIRST}/env")
    patch = _deployment({"name": operator["deployment"], "namespace": namespace}, pod)
    return PostRenderPatch(patch, "the chart takes no pull secret by name", tuple(pointers))
