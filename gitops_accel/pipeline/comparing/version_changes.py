"""The versions that differ between two builds, and what each change does to a running cluster.

A system's `facts.yaml` lists its `effects` under `changes`. The first that fits counts. One fits a pin by its `key`,
narrowed by `of` and `withImage`; an image by `images`; or, with `manifests`, any image in the system's plain manifests.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from gitops_accel.core.component import Component, Release
from gitops_accel.core.images import Image
from gitops_accel.delivery.objects import brings_crds
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.compiling.pins import Built

Effect = Mapping[str, Any]
_UNKNOWN: Effect = {"unknown": True}
_CRD_CARE = "are replaced, and a rollback may not restore them: back up their objects first"


class VersionChange(NamedTuple):
    what: str
    old: str
    new: str
    # True where the change can do so, and None where that is not known.
    restarts_driver: bool | None
    evicts_pods: bool | None
    effect: str
    crds: str = ""


def change_facts(system: str) -> Mapping[str, Any]:
    facts: Mapping[str, Any] = registry.facts(system).get("changes", {})
    return facts


def version_changes(old: Built, new: Built) -> tuple[VersionChange, ...]:
    return (*_chart_changes(old, new), *_pin_changes(old, new), *_image_changes(old, new))


def _change(what: str, old: str, new: str, effect: Effect) -> VersionChange:
    default = None if effect.get("unknown") else False
    flags = (effect.get("restartsDriver", default), effect.get("evictsPods", default))
    return VersionChange(what, old, new, *flags, effect.get("text", ""))


def _images(built: Built) -> dict[str, set[str]]:
    tags: dict[str, set[str]] = {}
    for copy in built.installation.images:
        image = Image.parse(copy.source)
        tags.setdefault(image.repository, set()).add(image.digest or image.tag or "latest")
    return tags


def _installed(built: Built) -> Iterator[tuple[str, Component]]:
    """Each with its system."""
    by_name = {component.name: component for component in built.installation.components if not component.test}
    for system, bundle in built.installation.bundles.items():
        yield from ((system, by_name[item.name]) for item in bundle.components if item.name in by_name)


def _pin_effect(built: Built, system: str, key: str, of: str) -> Effect:
    names = {Image(repository).name for repository in _images(built)}
    fitting = (
        effect
        for effect in change_facts(system).get("effects", ())
        if effect.get("key") == key and effect.get("of", of) == of and effect.get("withImage") in (None, *names)
    )
    return next(fitting, _UNKNOWN)


def _chart_changes(old: Built, new: Built) -> Iterator[VersionChange]:
    charts = {component.name: component.release.chart for _, component in _installed(old) if component.release}
    for system, component in _installed(new):
        release, was = component.release, charts.get(component.name)
        if release and was and was.name == release.chart.name and was.version != release.chart.version:
            what = f"chart {was.name}"
            change = _change(what, was.version, release.chart.version, _pin_effect(new, system, "version", what))
            yield change._replace(crds=_crd_care(system, release))


def _crd_care(system: str, release: Release) -> str:
    facts = change_facts(system)
    if not brings_crds(release):
        return str(facts.get("withoutCrds", ""))
    names = ", ".join(release.crds) or "those among the chart's templates"
    return "; ".join(filter(None, (f"{names} {_CRD_CARE}", facts.get("crds"))))


def _pin_changes(old: Built, new: Built) -> Iterator[VersionChange]:
    for key, pin in new.pins.items():
        was = old.pins.get(key)
        # A pin of a whole image shows among the images.
        if was and was.of == pin.of and was != pin and ":" not in pin.version and not pin.of.startswith("chart "):
            _, system, setting = key.split(".", 2)
            yield _change(pin.of, was.version, pin.version, _pin_effect(new, system, setting, pin.of))


def _image_names(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and isinstance(value.get("image"), str):
        yield Image.parse(value["image"]).name
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _image_names(item)


def _image_effects(built: Built) -> dict[str, Effect]:
    """By the image's name."""
    named: dict[str, Effect] = {}
    in_manifests: dict[str, Effect] = {}
    for system, component in _installed(built):
        for effect in reversed(change_facts(system).get("effects", ())):
            named |= dict.fromkeys(effect.get("images", ()), effect)
            if effect.get("manifests"):
                in_manifests |= dict.fromkeys(_image_names(component.objects), effect)
    return in_manifests | named


def _image_changes(old: Built, new: Built) -> Iterator[VersionChange]:
    before, effects = _images(old), _image_effects(new)
    for repository, tags in _images(new).items():
        if before.get(repository, tags) != tags:
            was, now = (", ".join(sorted(side)) for side in (before[repository], tags))
            yield _change(f"image {repository}", was, now, effects.get(Image(repository).name, {}))
