"""What delivery needs to know of manifests and releases."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gitops_accel.core.component import Component, Manifest, Release
from gitops_accel.source.writer import dump

CRD = "apiextensions.k8s.io/CustomResourceDefinition"
_KEEP_CRD = {
    "apiVersion": "apiextensions.k8s.io/v1",
    "kind": "CustomResourceDefinition",
    "metadata": {"name": "any", "annotations": {"helm.sh/resource-policy": "keep"}},
}


def group_kind(item: Manifest) -> str:
    return f"{item['apiVersion'].rpartition('/')[0]}/{item['kind']}".lstrip("/")


def resource_of(api_version: str, kind: str) -> str:
    """The kind as kubectl takes it, without ambiguity."""
    return f"{kind.lower()}.{api_version.rpartition('/')[0]}".rstrip(".")


def kubectl_name(item: Manifest) -> str:
    return f"{resource_of(item['apiVersion'], item['kind'])}/{item['metadata']['name']}"


def namespace_flag(item: Manifest, default: str = "") -> list[str]:
    namespace = item["metadata"].get("namespace", default)
    return ["--namespace", namespace] if namespace else []


def namespaces_of(component: Component) -> list[str]:
    stated = (item["metadata"].get("namespace") for item in component.objects)
    return sorted(filter(None, {component.namespace, *stated}))


def with_metadata(item: Manifest, key: str, entries: Mapping[str, str]) -> Manifest:
    """A copy with more `labels` or `annotations`."""
    merged = {**(item["metadata"].get(key) or {}), **entries}
    return {**item, "metadata": {**item["metadata"], key: merged}} if entries else item


def with_name(item: Manifest, name: str) -> Manifest:
    return {**item, "metadata": {**item["metadata"], "name": name}}


def is_kept(item: Manifest) -> bool:
    """Whether deleting it would take users' data along."""
    return group_kind(item) in (CRD, "Namespace")


def guarded(component: Component, annotations: Mapping[str, str]) -> Component:
    """With these annotations on each object that is kept."""
    objects = [with_metadata(item, "annotations", annotations) if is_kept(item) else item for item in component.objects]
    return replace(component, objects=objects)


def helm_release_namespace(component: Component) -> str:
    """Where Flux's HelmRelease is. An adopted one may be apart from what it installs."""
    return component.settings["helmRelease"]["namespace"].text or component.namespace


def brings_crds(release: Release) -> bool:
    return bool(release.crds) or CRD in release.cluster_kinds


def post_render_patches(release: Release) -> list[dict[str, Any]]:
    """As kustomize takes them. Helm deletes the CRDs among a chart's templates unless they are marked."""
    patches = list(release.site_patches)
    patches += [
        {"target": {"kind": item.patch["kind"], "name": item.patch["metadata"]["name"]}, "patch": dump(item.patch)}
        for item in release.post_render
    ]
    if CRD in release.cluster_kinds:
        patches.append({"target": {"kind": _KEEP_CRD["kind"]}, "patch": dump(_KEEP_CRD)})
    return patches
