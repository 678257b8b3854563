"""Assembling a spec with the versions that its tree was built with, wherever the spec itself names none."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gitops_accel.core.component import Bundle, Pin
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, note
from gitops_accel.core.spec import Spec
from gitops_accel.core.tree import Installation
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.compiling.assemble import assemble
from gitops_accel.pipeline.compiling.held_images import HeldImages
from gitops_accel.pipeline.compiling.record import Record, version_layers
from gitops_accel.pipeline.modelling.model import Model
from gitops_accel.pipeline.modelling.spec_model import read_model
from gitops_accel.source.document import Source


class Built(NamedTuple):
    model: Model
    installation: Installation
    # By the dotted key of the spec that sets each.
    pins: dict[str, Pin]
    images: HeldImages
    # The keys of the pins that the record keeps from moving.
    held: tuple[str, ...] = ()

    def record(self) -> Record:
        return Record(
            systems={name: bundle.record for name, bundle in self.installation.bundles.items() if bundle.record},
            versions={key: pin._asdict() for key, pin in self.pins.items()},
            images=self.images.tags,
        )


def build(sources: Sequence[Source], record: Record, folder: str = "") -> tuple[Built | None, list[Finding]]:
    """`sources` are a spec and its overlays, and `folder` holds the record. Errors in the spec leave no result."""
    fresh, findings = _build(sources, record)
    if fresh is None:
        return None, findings
    spec = fresh.installation.spec
    held = {
        key: recorded["version"]
        for key, pin in fresh.pins.items()
        if (recorded := record.versions.get(key))
        and recorded["of"] == pin.of
        and recorded["version"] != pin.version
        and not spec.field.at(key).present
    }
    built: Built | None = fresh
    if held:
        built, findings = _build([*sources, *version_layers(held, folder)], record)
        built = built and built._replace(held=tuple(key for key in held if key in built.pins))
    notes = [_note(spec.field.at(key), fresh.pins[key].of, kept, fresh.pins[key].version) for key, kept in held.items()]
    for system, images in built.images.held.items() if built else ():
        notes += [_note(_block_of(spec, system), image.repository, image.tag, tag) for image, tag in images.items()]
    return built, [*findings, *notes]


def _block_of(spec: Spec, system: str) -> Field:
    return spec.addon(system) if system in registry.ADDONS else spec.settings(system)


def _note(at: Field, what: str, kept: str, pinned: str) -> Finding:
    message = f"{what} stays at {kept}, which the tree was built with; this gitops-accel pins {pinned}"
    return note("version-held", at, message, "see what would move with diff --upgrade, then run generate --upgrade")


def _build(sources: Sequence[Source], record: Record) -> tuple[Built | None, list[Finding]]:
    model, findings = read_model(sources[0], sources[1:])
    if model is None or model.spec is None:
        return None, findings
    spec = model.spec._replace(record=record.systems)
    pins: dict[str, Pin] = {}
    images = HeldImages(record.images)

    def hold(bundles: Mapping[str, Bundle]) -> None:
        for system, bundle in bundles.items():
            block = _block_of(spec, system)
            own = {f"{block.dotted}.{key}": pin for key, pin in _pins(bundle, block)}
            pins.update(own)
            # One system can choose another's images, as Ascend does Volcano's.
            references = [pin.version for pin in pins.values() if ":" in pin.version]
            images.hold(spec, system, bundle, block, [*references, *(pin.version for pin in own.values())])

    installation, more = assemble(spec, model, hold)
    return Built(model, installation, pins, images), [*findings, *more]


def _pins(bundle: Bundle, block: Field) -> Iterator[tuple[str, Pin]]:
    if block["install"].value is not False:
        for component in bundle.components:
            if component.release and component.settings.path == block.path:
                yield "version", Pin(f"chart {component.release.chart.name}", component.release.chart.version)
        yield from bundle.pins.items()
