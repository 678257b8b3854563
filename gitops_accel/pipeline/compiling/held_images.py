"""Keeping the recorded tag of each image that gitops-accel chooses, and that no key of the spec does."""

from collections.abc import Iterator, Mapping
from typing import Any

from gitops_accel.core.component import Bundle, ChartImage, Component
from gitops_accel.core.field import Field
from gitops_accel.core.images import Image, is_tag, split_registry
from gitops_accel.core.spec import Spec

_CONTAINERS = ("containers", "initContainers")


class HeldImages:
    def __init__(self, recorded: Mapping[str, Mapping[str, str]]) -> None:
        self._recorded = recorded
        # By system, then by the image's place: the tags to record.
        self.tags: dict[str, dict[str, str]] = {}
        # By system: each image that was kept, with the tag that it would have had.
        self.held: dict[str, dict[Image, str]] = {}
        self._system = ""
        self._chosen: set[str] = set()
        self._kubernetes = ""

    def hold(self, spec: Spec, system: str, bundle: Bundle, block: Field, versions: list[str]) -> None:
        """Rewrites the bundle. `block` is the system's part of the spec, and `versions` are those of its pins."""
        self._system, self._kubernetes = system, f"v{spec.kubernetes}."
        self._chosen = {
            text.removeprefix("v") for text in (*_choices(block), *_choices(spec.field["pools"]), *versions)
        }
        self._chosen |= {text for text in _choices(spec.field) if ":" in text}
        for component in bundle.components:
            if component.settings["install"].value is not False:
                self._hold_component(component)

    def _hold_component(self, component: Component) -> None:
        fields = [path.split(".") for path in component.image_fields]
        component.objects = [self._walk(item, (), fields) for item in component.objects]
        if release := component.release:
            release.post_render = [item._replace(patch=self._walk(item.patch, (), [])) for item in release.post_render]
            release.images = [self._listed(item, release.chart.version) for item in release.images]

    def _listed(self, image: ChartImage, chart_version: str) -> ChartImage:
        """The chart chooses these. Only the tree that was built with that chart knows their tags."""
        own = Image(f"{image.default}/{image.name}".rstrip("/"), image.tag)
        return image._replace(tag=self._tag(own, f"in chart {chart_version}"))

    def _walk(self, value: Any, path: tuple[str, ...], fields: list[list[str]]) -> Any:
        if isinstance(value, list):
            return [self._walk(item, path, fields) for item in value]
        is_image = (len(path) > 1 and path[-1] == "image" and path[-2] in _CONTAINERS) or any(
            len(keys) == len(path) and all(key in ("*", step) for key, step in zip(keys, path, strict=True))
            for keys in fields
        )
        if is_image and isinstance(value, str):
            return str(self._kept(Image.parse(value), path))
        if not isinstance(value, dict):
            return value
        if is_image and isinstance(value.get("repository"), str) and isinstance(value.get("tag"), str):
            return {**value, "tag": self._kept(Image(value["repository"], value["tag"]), path).tag}
        return {key: self._walk(item, (*path, key), fields) for key, item in value.items()}

    def _kept(self, image: Image, path: tuple[str, ...]) -> Image:
        kept = image._replace(tag=self._tag(image, f"at {'.'.join(path[-2:])}"))
        if kept != image:
            self.held.setdefault(self._system, {})[kept] = image.tag
        return kept

    def _tag(self, image: Image, place: str) -> str:
        is_chosen = split_registry(str(image))[1] in self._chosen
        is_chosen |= str(image) in self._chosen or image.tag.removeprefix("v") in self._chosen
        # A kube-scheduler's tag follows the spec's `kubernetes`.
        is_chosen |= image.name == "kube-scheduler" or image.tag.startswith(self._kubernetes)
        if is_chosen or image.digest or not is_tag(image.tag):
            return image.tag
        # Without its registry, so that an air-gapped tree names no public host.
        key = f"{split_registry(image.repository)[1]} {place}"
        tag = self._recorded.get(self._system, {}).get(key, image.tag)
        self.tags.setdefault(self._system, {})[key] = tag
        return tag


def _choices(field: Field) -> Iterator[str]:
    """Every version, tag and image that is written under `field`."""
    for child in (*field.elements(), *(child for _, child in field.entries())):
        if isinstance(child.value, dict | list):
            yield from _choices(child)
        elif child.present and str(child.key).lower().endswith(("version", "tag", "image")):
            yield child.spelling
