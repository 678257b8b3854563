"""Pointing every image at the registry mirror, and listing what must be copied there."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from gitops_accel.core.component import ChartImage, Component, Release
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.images import split_registry
from gitops_accel.core.layers import nested
from gitops_accel.core.spec import Spec
from gitops_accel.core.tree import ImageCopy
from gitops_accel.core.wording import join
from gitops_accel.pipeline.patches import strategic_merge

Mirror = str | Mapping[str, str] | None


def mirrored(reference: str, mirror: Mirror, is_prefix: bool = False) -> str:
    """An image, or the prefix of one, with the mirror in place of its registry. The path stays."""
    if not mirror or not reference or _is_in_mirror(reference, mirror):
        return reference
    registry, path = split_registry(f"{reference}/" if is_prefix else reference)
    target = mirror if isinstance(mirror, str) else mirror.get(registry)
    if target in (None, registry) and not isinstance(mirror, str):
        return reference
    if registry == "docker.io" and "/" not in path and not is_prefix:
        path = f"library/{path}"
    return f"{target}/{path}".rstrip("/")


def _is_in_mirror(reference: str, mirror: str | Mapping[str, str]) -> bool:
    targets = [mirror] if isinstance(mirror, str) else mirror.values()
    return any(f"{reference}/".startswith(f"{target}/") for target in targets)


def check_mirror(spec: Spec, images: Iterable[ImageCopy]) -> Iterator[Finding]:
    mirror = spec.registry_mirror
    if not isinstance(mirror, Mapping):
        return
    known = {*mirror, *(target.partition("/")[0] for target in mirror.values())}
    unmapped: dict[str, set[str]] = {}
    for image in images:
        if (registry := split_registry(image.source)[0]) not in known:
            unmapped.setdefault(registry, set()).add(image.source)
    for registry, sources in sorted(unmapped.items()):
        message = f"registryMirror does not map {registry}, the registry of {join(sorted(sources), most=3)}"
        hint = f"add {registry}; map it to itself if the cluster can reach it"
        yield warning("registry-not-mirrored", spec.field["registryMirror"].key_span(), message, hint)


def mirror_component(component: Component, mirror: Mirror) -> list[ImageCopy]:
    """Rewrite the component's images in place, and return them."""
    copies: list[ImageCopy] = []
    component.objects = [_rewrite(manifest, mirror, copies) for manifest in component.objects]
    for path in component.image_fields:
        component.objects = [_rewrite_at(item, path.split("."), mirror, copies) for item in component.objects]
    if release := component.release:
        release.post_render = [
            item._replace(patch=_rewrite(item.patch, mirror, copies)) for item in release.post_render
        ]
        # Several images may share one key, so each is read from the values as they were.
        before = release.values
        for image in release.images:
            copies += _rewrite_value(release, before, image, mirror)
    return copies


def _rewrite(value: Any, mirror: Mirror, copies: list[ImageCopy], is_container: bool = False) -> Any:
    if isinstance(value, list):
        return [_rewrite(item, mirror, copies, is_container) for item in value]
    if not isinstance(value, dict):
        return value
    result = {
        key: _rewrite(item, mirror, copies, key in ("containers", "initContainers")) for key, item in value.items()
    }
    if is_container and isinstance(image := value.get("image"), str):
        result["image"] = mirrored(image, mirror)
        copies.append(ImageCopy(image, result["image"]))
    return result


def _rewrite_at(value: Any, path: list[str], mirror: Mirror, copies: list[ImageCopy]) -> Any:
    if not path and isinstance(value, str):
        copies.append(ImageCopy(value, target := mirrored(value, mirror)))
        return target
    if not path and isinstance(value, dict) and isinstance(source := value.get("repository"), str):
        target = mirrored(source, mirror)
        copies.append(ImageCopy(f"{source}:{value.get('tag')}", f"{target}:{value.get('tag')}"))
        return {**value, "repository": target}
    if path and isinstance(value, dict):
        keys = [key for key in value if path[0] in ("*", key)]
        return value | {key: _rewrite_at(value[key], path[1:], mirror, copies) for key in keys}
    return value


def _rewrite_value(release: Release, before: dict[str, Any], image: ChartImage, mirror: Mirror) -> Iterator[ImageCopy]:
    def effective(key: str, default: Any) -> Any:
        value: Any = before
        for step in key.split("."):
            value = value.get(step) if isinstance(value, dict) else None
        return default if value in (None, "") else value

    source = str(effective(image.key, image.default))
    name, tag = effective(image.name_key, image.name), str(effective(image.tag_key, image.tag))
    target = mirrored(source, mirror, is_prefix=bool(name))
    if target != source:
        release.values = _with_value(release.values, image.key.split("."), target)
    if source and effective(image.enabled_key, image.enabled):
        rest = (f"/{name}" if name else "") + ("@" if tag.startswith("sha256:") else ":" if tag else "") + tag
        yield ImageCopy(source + rest, target + rest, image.remark)


def _with_value(values: dict[str, Any], path: list[str], text: str) -> dict[str, Any]:
    result: dict[str, Any] = strategic_merge(values, nested(path, text))
    return result
