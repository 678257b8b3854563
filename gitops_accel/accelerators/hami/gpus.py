"""The GPUs that HAMi's scheduler sees on a pool's nodes."""

import json
from functools import lru_cache
from typing import NamedTuple

from gitops_accel.accelerators.hami import FACTS, GPU, NAME
from gitops_accel.accelerators.hami.install import plugin_selector
from gitops_accel.cluster.devices import count_in
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Context


class Gpus(NamedTuple):
    """Where a pool's GPUs differ, the most that any offers. Zero is unknown."""

    devices: int = 0
    split: int = 0
    memory_mib: int = 0
    cores: int = 0
    models: tuple[str, ...] = ()
    # False where the memory is a table's figure, which a real card may exceed a little.
    exact: bool = False


def served_gpus(pool: Pool) -> Gpus | None:
    """The GPUs of a pool that HAMi is known to serve."""
    if pool.accelerator == NAME:
        return Gpus(**pool.traits)
    texts = tuple(own[FACTS["register"]] for own in pool.annotations if FACTS["register"] in own)
    return _registered(texts) if texts and GPU in pool.allocatable else None


@lru_cache(maxsize=1)
def served_in(context: Context) -> dict[str, Gpus]:
    """By pool. Finding them takes a pass over the nodes."""
    pools = context.cluster.pools if context.cluster else ()
    return {pool.name: gpus for pool in pools if (gpus := served_gpus(pool))}


def selected_gpus(pool: Pool, context: Context) -> Gpus | None:
    """The GPUs of listed nodes that HAMi's device plugin selects, as far as NVIDIA's labels tell."""
    selectors = [plugin_selector(release.values) for release in context.releases if release.chart == NAME]
    selector = selectors[0] if selectors else FACTS["nodeLabel"]
    if pool.accelerator or not all(value in pool.values_of(key) for key, value in selector.items()):
        return None
    count, memory = (count_in(pool.labels.get(f"{GPU}.{key}")) for key in ("count", "memory"))
    return Gpus(devices=count, memory_mib=memory)


@lru_cache(maxsize=64)
def _registered(texts: tuple[str, ...]) -> Gpus:
    try:
        nodes = [json.loads(text) for text in texts]
        cards = [card for node in nodes for card in node]
        split, memory, cores = (max(int(card[key]) for card in cards) for key in ("count", "devmem", "devcore"))
        if any(card.get("mode") == "mig" for card in cards):
            return Gpus()
        models = tuple(dict.fromkeys(str(card["type"]) for card in cards))
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return Gpus()  # Older releases write another format.
    return Gpus(max(map(len, nodes)), split, memory, cores, models, exact=True)
