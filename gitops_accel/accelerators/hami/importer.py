"""A release of HAMi, and the nodes that it serves, as settings and pools."""

import re
from collections.abc import Sequence
from math import gcd
from typing import Any

from gitops_accel.accelerators.hami import FACTS, GPU, NAME
from gitops_accel.accelerators.hami.gpus import served_gpus
from gitops_accel.accelerators.hami.install import WEBHOOK, plugin_selector
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Context
from gitops_accel.core.importing import Draft, number_in
from gitops_accel.core.objects import ChartRelease
from gitops_accel.hardware.machines import machine_of
from gitops_accel.hardware.nvidia import OPERATOR_OPT_OUT, PLUGIN_OPT_OUT, find_card

_TOOLKIT = "devicePlugin.gpuOperatorToolkitReady.enabled"


def express(release: ChartRelease, context: Context, listed: Sequence[Pool], draft: Draft) -> None:
    values = release.values
    for setting, key, kinds in (
        ("splitCount", "devicePlugin.deviceSplitCount", (int,)),
        ("memoryScaling", "devicePlugin.deviceMemoryScaling", (int, float)),
        ("webhook", f"{WEBHOOK}.enabled", (bool,)),
    ):
        if type(value := values.at(key).value) in kinds:
            draft.settings[setting] = value
            draft.take(key)
    # The chart's default, which other accelerators' pools would otherwise turn off.
    draft.settings.setdefault("webhook", True)
    if values.at(_TOOLKIT).value is True:
        draft.settings["driver"] = "gpu-operator"
        draft.take(_TOOLKIT)
    selector = plugin_selector(values).items()
    for pool in listed:
        is_selected = pool.allocatable.get(GPU) and selector <= pool.labels.items()
        if is_selected and not served_gpus(pool) and "accelerator" not in (written := draft.pools[pool.name]):
            draft.pools[pool.name] = {"accelerator": NAME, **written, **_keys(pool, draft)}


def pool_keys(pool: Pool, draft: Draft) -> dict[str, Any] | None:
    return _keys(pool, draft) if served_gpus(pool) else None


def _keys(pool: Pool, draft: Draft) -> dict[str, Any]:
    gpus, split = served_gpus(pool), max(draft.settings.get("splitCount", FACTS["splitCount"]), 1)
    devices = (gpus and gpus.devices) or max(int(pool.allocatable[GPU]) // split, 1)
    model = pool.labels.get(f"{GPU}.product") or (_product(gpus.models[0]) if gpus and gpus.models else None)
    model = model or machine_of(pool.labels).model
    if not model:
        model = draft.placeholder["model"]
        draft.guesses.append(f"pool {pool.name}: nothing names its card, so `model: {model}` is made up")
    # A node registers its memory after scaling.
    registered = round(gpus.memory_mib / (draft.settings.get("memoryScaling") or 1)) if gpus else 0
    memory = registered or number_in(pool.labels, f"{GPU}.memory")
    return {"model": model, "devices": devices} | ({"gpuMemoryMiB": memory} if memory else {})


def _product(registered: str) -> str:
    """The name as a label has it. HAMi may put the vendor before the card's own."""
    name = re.sub(r"\s+", "-", registered)
    bare = name.removeprefix("NVIDIA-")
    return bare if bare.startswith(("NVIDIA", "Tesla")) or (find_card(bare) and not find_card(name)) else name


def node_keys(pool: Pool, listed: Sequence[Pool], draft: Draft) -> dict[str, Any] | None:
    if not _is_served(pool):
        return None
    if "splitCount" not in draft.settings:
        draft.settings["splitCount"] = _split_count([other for other in listed if _is_served(other)], draft)
    if PLUGIN_OPT_OUT.items() <= pool.labels.items():
        draft.settings["driver"] = "gpu-operator"
    keys = _keys(pool, draft)
    if "gpuMemoryMiB" not in keys and (card := find_card(keys["model"])) and not card.memory_confirmed:
        keys["gpuMemoryMiB"] = card.memory_mib
        draft.guess(pool, "`gpuMemoryMiB` is unconfirmed: compare it with nvidia-smi")
    return keys


def _is_served(pool: Pool) -> bool:
    """`gpu=on` alone is too common a label: NVIDIA's own plugin must be kept off the node too."""
    labels = pool.labels.items()
    is_alone = any(opt_out.items() <= labels for opt_out in (OPERATOR_OPT_OUT, PLUGIN_OPT_OUT))
    return GPU in pool.allocatable and bool(served_gpus(pool) or (is_alone and FACTS["nodeLabel"].items() <= labels))


def _split_count(pools: Sequence[Pool], draft: Draft) -> int:
    for pool in pools:
        gpus, count = served_gpus(pool), number_in(pool.labels, f"{GPU}.count") or machine_of(pool.labels).gpus
        if split := (gpus and gpus.split) or (count and int(pool.allocatable[GPU]) // count):
            return split
    common = gcd(*(int(pool.allocatable[GPU]) for pool in pools))
    split = common if common % FACTS["splitCount"] else FACTS["splitCount"]
    draft.guesses.append(f"nothing counts HAMi's GPUs, so `splitCount: {split}` and its pools' `devices` are guesses")
    return split
