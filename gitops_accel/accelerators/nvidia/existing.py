"""Configs that were written by hand, read as the keys of a pool."""

from collections.abc import Iterable, Iterator
from typing import Any

from gitops_accel.accelerators.nvidia import RENAMED
from gitops_accel.accelerators.nvidia.installs import Install
from gitops_accel.accelerators.nvidia.partitions import built_in_layout, layout_in
from gitops_accel.accelerators.nvidia.settings import GpuPool, Operator
from gitops_accel.accelerators.nvidia.sharing import MPS
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import ChartRelease
from gitops_accel.hardware.nvidia import Card


def layout_named(install: Install, name: str, card: Card | None) -> dict[str, int] | None:
    """Instances per GPU. None if the layout is not at hand, or is not the same on every GPU."""
    if install.layouts is None:
        is_built_in = not install.values.at("migManager.config.name").value
        return built_in_layout(name, card) if card and is_built_in else None
    entries = install.layouts[name].elements()
    if len(entries) != 1 or entries[0]["devices"].text != "all" or "device-filter" in entries[0]:
        return None
    return layout_in(entries[0])


def sharing_keys(install: Install, config: Field, resources: Iterable[str]) -> dict[str, Any] | None:
    """A pool's `timeSlicing` or `mps`, if any. None if the config treats these resources differently."""
    found = [install.replicas(config, resource) for resource in resources]
    if len({item and item.each for item in found}) > 1:
        return None
    if not found or (first := found[0]) is None:
        return {}
    block: dict[str, Any] = {"replicas": first.each}
    if first.resource.endswith(RENAMED):
        block["rename"] = True
    if first.one_per_container != (first.strategy == MPS):
        block["failRequestsGreaterThanOne"] = first.one_per_container
    return {"mps" if first.strategy == MPS else "timeSlicing": block}


def check_existing(gpus: GpuPool) -> Iterator[Finding]:
    """Nothing is generated for an existing config, so an edit of the pool alone would not reach the nodes."""
    names = gpus.field["existingConfigs"]
    if not names.mapping or not gpus.operator.installed:
        return
    install, differing = _install(gpus.operator), []
    layout = layout_named(install, name, gpus.card) if (name := names["mig"].text) else None
    if layout is not None and gpus.splits != ([(None, layout)] if layout else []):
        differing.append(names["mig"])
    if (name := names["sharing"].text) and (config := install.chosen(name)):
        own = gpus.sharing
        wanted = own and (own.strategy, own.replicas, own.rename, own.one_per_container)
        found = (install.replicas(config, resource) for resource in gpus.units)
        given = (
            one and (one.strategy, one.each, one.resource.endswith(RENAMED), one.one_per_container) for one in found
        )
        if any(item != wanted for item in given):
            differing.append(names["sharing"])
    for field in differing:
        message = f"the config {field.text} differs from what this pool says, and the nodes follow the config"
        yield warning("nvidia-overridden-setting", field, message, "remove this name to have a config generated")


def _install(operator: Operator) -> Install:
    values = operator.values
    release = ChartRelease(operator.facts["chart"]["name"], operator.version, None, values, operator.field)
    configs = values.at("config.map" if operator.is_standalone else "devicePlugin.config.data")
    layouts = values.at("migManager.config.data")
    return Install(release, configs if configs.mapping else None, layouts if layouts.mapping else None)
