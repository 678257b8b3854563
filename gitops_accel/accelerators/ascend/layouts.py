"""How a pool's chips are offered: whole, as virtual NPUs, or by kind of card."""

import re
from collections.abc import Iterator
from typing import Any

from gitops_accel.accelerators.ascend import FACTS, servers
from gitops_accel.accelerators.ascend.settings import has_own_volcano, resource_name
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.spec import PoolSpec, Spec
from gitops_accel.core.wording import join, plural
from gitops_accel.source.data import load_data

RULE = "ascend-layout"
DYNAMIC, MIXED = "dynamic", "mixed"
# Ascend/mind-cluster v26.1.0, docs/en/scheduling/usage/virtual_instance (02_mounting_vnpu_static.md)
UNDOING = "destroy the old virtual NPUs with npu-smi; the device plugin notices only once its pod is deleted"
_MIXED_MODEL = "Ascend310P"
_OWN_VOLCANO = "accelerators.ascend.volcano.build"


def table() -> Any:
    return load_data(__file__, "vnpu.yaml")


def plugin_mode(pool: PoolSpec) -> str:
    """Empty where the device plugin needs no flag for the pool."""
    return DYNAMIC if pool.field.at("vnpu.dynamic").value is True else MIXED if pool.field["cards"].mapping else ""


def cores(pool: PoolSpec) -> int | None:
    return pool.field["cores"].integer or table()["defaultCores"].get(pool.field["model"].text)


def static_sizes(pool: PoolSpec) -> dict[str, int]:
    return {str(size): count.integer for size, count in pool.field.at("vnpu.sizes").entries() if count.integer}


def _split_chips(pool: PoolSpec) -> int:
    return (pool.field.at("vnpu.devices").integer or servers.devices(pool)) if static_sizes(pool) else 0


def resources(pool: PoolSpec, spec: Spec) -> dict[str, int]:
    whole, devices, split = resource_name(pool, spec), servers.devices(pool), _split_chips(pool)
    if plugin_mode(pool) == DYNAMIC:
        return {FACTS["coresResource"]: devices * (cores(pool) or 0)}
    parts = pool.field["cards"].mapping or {size: count * split for size, count in static_sizes(pool).items()}
    left = 0 if plugin_mode(pool) == MIXED else devices - split
    return ({whole: left} if left else {}) | {f"{whole}-{name}": count for name, count in parts.items()}


def describe(pool: PoolSpec) -> str:
    """Empty for whole chips."""
    if sizes := static_sizes(pool):
        parts = join(f"{count} x {size}" for size, count in sorted(sizes.items()))
        return f"{plural(_split_chips(pool), 'chip')} split into {parts}"
    return {DYNAMIC: "dynamic virtual NPUs", MIXED: "mixed cards"}.get(plugin_mode(pool), "")


def host_steps(pool: PoolSpec) -> str:
    if plugin_mode(pool) == DYNAMIC:
        return f"On pool `{pool.name}`, the file `/etc/vnpu.cfg` must exist. Create no virtual NPU there by hand."
    if not (sizes := static_sizes(pool)):
        return ""
    templates = table()["static"][pool.field["model"].text][str(cores(pool))]
    parts = join(f"{count} x `{templates[size]}`" for size, count in sizes.items())
    return (
        f"On each node of pool `{pool.name}`, split {plural(_split_chips(pool), 'chip')} into {parts} per chip before "
        "the device plugin starts, with `npu-smi set -t create-vnpu -i CARD -c CHIP -f TEMPLATE`."
    )


def preparing(pool: PoolSpec) -> str:
    steps = host_steps(pool)
    return f"{steps} Then delete each node's device plugin pod." if static_sizes(pool) else steps


def check_pool(pool: PoolSpec, spec: Spec) -> Iterator[Finding]:
    model, vnpu, cards = pool.field["model"].text, pool.field["vnpu"], pool.field["cards"]
    is_dynamic, has_sizes = plugin_mode(pool) == DYNAMIC, bool(static_sizes(pool))
    if model is None or model not in FACTS["models"]:
        return
    if cards.mapping and (is_dynamic or has_sizes):
        yield error(RULE, vnpu.key_span(), "in mixed-card mode the device plugin offers no virtual NPUs", "remove one")
    elif is_dynamic and (has_sizes or vnpu["devices"].present):
        message = "dynamic virtual NPUs take all of a node's chips"
        yield error(RULE, vnpu["dynamic"], message, "remove sizes and devices, or dynamic")
    elif cards.mapping:
        yield from _check_cards(pool, spec)
    elif is_dynamic or has_sizes:
        yield from _check_vnpus(pool, model, spec)
    elif vnpu["devices"].present:
        yield warning(RULE, vnpu["devices"].key_span(), "without sizes, no chip is split", "add sizes, or remove vnpu")


def _check_cards(pool: PoolSpec, spec: Spec) -> Iterator[Finding]:
    cards, devices = pool.field["cards"], servers.devices(pool)
    total = sum(count.integer or 0 for _, count in cards.entries())
    if pool.field["model"].text != _MIXED_MODEL:
        yield error(RULE, cards.key_span(), f"mixed-card mode is for {_MIXED_MODEL} only", "remove cards")
    elif has_own_volcano(spec):
        message = "the device plugin refuses mixed-card mode under MindCluster's Volcano"
        yield error(RULE, cards.key_span(), message, f"remove cards, or set {_OWN_VOLCANO} to upstream")
    elif devices and total != devices:
        message = f"these are {plural(total, 'card')}, but devices is {devices}"
        yield error(RULE, cards.key_span(), message, "make the two agree")


def _check_vnpus(pool: PoolSpec, model: str, spec: Spec) -> Iterator[Finding]:
    vnpu, is_dynamic = pool.field["vnpu"], plugin_mode(pool) == DYNAMIC
    models = table()["dynamic"]["kinds"] if is_dynamic else table()["static"]
    if model not in models:
        message = f"MindCluster has no {'dynamic' if is_dynamic else 'static'} virtual NPUs for {model}"
        yield error(RULE, vnpu.key_span(), message, f"remove vnpu: it is for {join(models)}")
    elif (count := cores(pool)) is None or str(count) not in table()["static"][model]:
        message = f"no {model} is known to have {count} AI cores" if count else "vnpu needs the chip's AI cores"
        hint = f"set cores to {join(table()['static'][model], 'or')}"
        yield error(RULE, pool.field["cores"] if count else vnpu.key_span(), message, hint)
    elif not is_dynamic:
        yield from _check_sizes(pool, model, count)
    elif not has_own_volcano(spec):
        message = "dynamic virtual NPUs need MindCluster's Volcano"
        yield error(RULE, vnpu["dynamic"], message, f"set {_OWN_VOLCANO} to mindcluster")
    elif static := [other.name for other in spec.pools_of("ascend") if static_sizes(other)]:
        message = f"MindCluster does not support dynamic virtual NPUs beside the static ones of {join(static)}"
        yield warning(RULE, vnpu["dynamic"], message, "use one kind in a cluster")


def _check_sizes(pool: PoolSpec, model: str, chip_cores: int) -> Iterator[Finding]:
    vnpu, sizes, known = pool.field["vnpu"], static_sizes(pool), table()["static"][model][str(chip_cores)]
    if (devices := servers.devices(pool)) and _split_chips(pool) > devices:
        message = f"{_split_chips(pool)} chips are to be split, but a node has {devices}"
        yield error(RULE, vnpu["devices"], message, f"use at most {devices}")
    if unknown := [size for size in sizes if size not in known]:
        for size in unknown:
            meant = next((name for name, template in known.items() if template == size), None)
            message = f"an {model} with {chip_cores} cores has no size {size}"
            yield error(RULE, vnpu["sizes"][size].key_span(), message, f"use {meant or join(known, 'or')}")
        return
    used = sum(count * _takes(size)[0] for size, count in sizes.items())
    cpus, most_cpus = sum(count * _takes(size)[1] for size, count in sizes.items()), table()["aiCpus"].get(model)
    if used > chip_cores:
        message = f"these sizes take {used} AI cores, and one chip has {chip_cores}"
        yield error(RULE, vnpu["sizes"].key_span(), message, "give the counts for one chip, not for the node")
    elif most_cpus and cpus > most_cpus:
        message = f"these sizes take {cpus} AI CPUs, and one chip has {most_cpus}"
        yield warning(RULE, vnpu["sizes"].key_span(), message, "swap one for a size with fewer, such as 2c.1cpu")


def _takes(size: str) -> tuple[int, int]:
    """AI cores and AI CPUs."""
    numbers = [int(number) for number in re.findall(r"(\d+)c", size)]
    return numbers[0], numbers[-1]
