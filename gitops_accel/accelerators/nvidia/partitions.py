"""How a node's GPUs are split today, and how a MIG layout will split them."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from gitops_accel.accelerators.nvidia import (
    GPU,
    MIG_PREFIX,
    PRODUCT_LABEL,
    RENAMED,
    model_in,
    profile_in,
    profile_in_names,
)
from gitops_accel.accelerators.nvidia.configs import LAYOUT_LABEL
from gitops_accel.accelerators.nvidia.installs import Install
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.hardware.nvidia import Card, find_card


class Partition(NamedTuple):
    # None under the strategy single, whose labels count instances.
    devices: int | None
    # GPUs with MIG off.
    whole: int
    # On the whole node, by profile as resource names spell it.
    instances: Mapping[str, int]

    @property
    def suits_single(self) -> bool:
        return len(self.instances) + bool(self.whole) < 2


def model_of(pool: Pool) -> str:
    return model_in(pool.labels.get(PRODUCT_LABEL, ""))


def label_after(pool: Pool, key: str, context: Context) -> set[str | None]:
    """Its values on the pool's nodes, once the Nodes among the inputs are applied."""
    given = {node.name: node.root.at("metadata.labels")[key].text for node in context.of_kind("Node")}
    return {given.get(name) or pool.labels.get(key) for name in pool.node_names or ("",)}


def layout_in(entry: Field) -> dict[str, int]:
    return {str(name): count.integer for name, count in entry["mig-devices"].entries() if count.integer}


def _number(pool: Pool, key: str) -> int:
    text = pool.labels.get(key, "")
    return int(text) if text.isdecimal() and len(text) < 5 else 0


def _unshared(pool: Pool, stem: str) -> int:
    amount = pool.allocatable.get(stem) or pool.allocatable.get(stem + RENAMED) or 0
    return int(amount) // (_number(pool, f"{stem}.replicas") or 1)


def partition_today(pool: Pool) -> Partition | None:
    count = _number(pool, f"{GPU}.count")
    if not count or not model_of(pool):
        return None
    if profile := profile_in(pool.labels[PRODUCT_LABEL]):
        return Partition(None, 0, {profile: count})
    stems = {name.removesuffix(RENAMED) for name in pool.allocatable if name.startswith(MIG_PREFIX)}
    amounts = {stem: _number(pool, f"{stem}.count") or _unshared(pool, stem) for stem in sorted(stems)}
    instances = {stem.removeprefix(MIG_PREFIX): amount for stem, amount in amounts.items() if amount}
    if not instances and not _unshared(pool, GPU):
        return None
    return Partition(count, _unshared(pool, GPU) if instances else count, instances)


def partition_after(pool: Pool, install: Install, context: Context) -> tuple[Partition, Field | None] | None:
    """With the layout that makes it, if that differs from today's. What cannot be foretold stays as it is."""
    today, names = partition_today(pool), label_after(pool, LAYOUT_LABEL, context)
    if today is None:
        return None
    card = find_card(model_of(pool))
    if len(names) > 1 or not (name := names.pop()) or not install.manages_mig or not card or not card.mig_profiles:
        return today, None
    devices = today.devices
    if devices is None and (before := built_in_layout(pool.labels.get(LAYOUT_LABEL, ""), card)):
        devices = sum(today.instances.values()) // sum(before.values())
    if layouts := install.layouts:
        layout = layouts[name]
    elif install.values.at("migManager.config.name").value or (made := built_in_layout(name, card)) is None:
        return today, None
    else:
        nodes = (node for node in context.of_kind("Node") if node.name in pool.node_names)
        at = next((node.root.at("metadata.labels")[LAYOUT_LABEL] for node in nodes), install.release.at)
        layout = at.derive([{"devices": "all", "mig-enabled": bool(made), "mig-devices": made}])
    after = _applied(layout, devices, card) if devices else None
    if after is None:
        return today, None
    is_same = (after.whole, after.instances) == (today.whole, today.instances)
    return after, None if is_same else layout


def built_in_layout(name: str, card: Card) -> dict[str, int] | None:
    profile = name.removeprefix("all-")
    if name.startswith("all-") and (size := card.mig_profiles.get(profile)):
        return {profile: min(most // needed for most, needed in zip(card.mig_slices, size, strict=True))}
    return {} if name == "all-disabled" else None


def _applied(layout: Field, devices: int, card: Card) -> Partition | None:
    by_device: dict[int, dict[str, int]] = {}
    for entry in layout.elements():
        made = layout_in(entry)
        if "device-filter" in entry or not card.holds(made) or bool(made) != entry["mig-enabled"].value:
            return None
        listed = [index.integer for index in entry["devices"].elements()]
        by_device |= {index: made for index in range(devices) if entry["devices"].text == "all" or index in listed}
    if len(by_device) < devices:
        return None
    instances = sum(map(Counter, by_device.values()), Counter[str]())
    whole = sum(not made for made in by_device.values())
    return Partition(devices, whole, {profile_in_names(name): count for name, count in sorted(instances.items())})
