"""NVIDIA nodes as pools, from their labels and resources alone."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from gitops_accel.accelerators.nvidia import (
    GPU,
    MIG_PREFIX,
    PRODUCT_LABEL,
    RENAMED,
    STRATEGY_LABEL,
    is_plugin_resource,
    profile_in,
)
from gitops_accel.accelerators.nvidia.labels import PCI_LABEL
from gitops_accel.accelerators.nvidia.partitions import model_of
from gitops_accel.accelerators.nvidia.settings import CLASSIC, DEVICE_PLUGIN, DRA, PREINSTALLED
from gitops_accel.accelerators.nvidia.sharing import MPS
from gitops_accel.cluster.model import Pool
from gitops_accel.core.importing import Draft, number_in, shows
from gitops_accel.core.wording import plural
from gitops_accel.hardware.machines import machine_of
from gitops_accel.hardware.nvidia import OPERATOR_OPT_OUT, Card, find_card
from gitops_accel.source.data import load_data

_STARTER = load_data(__file__, "starter.yaml")
_GKE = _STARTER["gke"]
_MOST_GPUS, _MOST_INSTANCES = 64, 7


def node_keys(pool: Pool, listed: Sequence[Pool], draft: Draft) -> dict[str, Any] | None:
    amounts, machine = _amounts(pool), machine_of(pool.labels)
    has_cards = machine.is_gpu_type or shows(pool.labels, _STARTER["hardware"]["signs"])
    if not amounts and (not has_cards or OPERATOR_OPT_OUT.items() <= pool.labels.items()):
        return None
    _choose_mode(pool, listed, draft)
    model = model_of(pool) or machine.model
    if not model:
        draft.guess(pool, "nothing names its card, so `model` is left out")
    elif not model_of(pool):
        draft.guess(pool, f"`model: {model}` is from the cloud's labels")
    profile = profile_in(pool.labels.get(PRODUCT_LABEL, "")) or pool.labels.get(_GKE["partition"], "")
    # Under the strategy single, the label counts instances.
    devices = (0 if profile else number_in(pool.labels, f"{GPU}.count")) or machine.gpus
    replicas = _replicas(pool, amounts, 0 if profile else devices, draft)
    units = {name: max(count // replicas, 1) for name, count in amounts.items()}
    whole = units.pop(GPU, 0)
    instances = {name.removeprefix(MIG_PREFIX): count for name, count in units.items()}
    if profile and whole:
        instances, whole = {profile: whole}, 0
        draft.settings["migStrategy"] = "single"
    keys: dict[str, Any] = {"model": model} if model else {}
    if instances:
        keys |= _mig(pool, instances, whole, devices, find_card(model), draft)
    else:
        keys["devices"] = whole or devices or 1
        if not whole and not devices:
            draft.guess(pool, "nothing counts its GPUs, so `devices: 1` is made up")
        elif whole and whole != devices and (devices or replicas == 1):
            draft.guess(pool, f"`devices: {whole}` is what it advertises, which may be shares of fewer GPUs")
        if model and not find_card(model):
            stated = {"memoryMiB": number_in(pool.labels, f"{GPU}.memory"), "family": pool.labels.get(f"{GPU}.family")}
            draft.settings.setdefault("models", {})[model] = {key: value for key, value in stated.items() if value}
    if _has_own_driver(pool) and "driver" not in draft.settings:
        keys["driver"] = PREINSTALLED
    return keys | _sharing(pool, replicas)


def _amounts(pool: Pool) -> dict[str, int]:
    """By the name that each resource has unshared."""
    amounts = pool.allocatable.items()
    return {name.removesuffix(RENAMED): int(count) for name, count in amounts if is_plugin_resource(name)}


def _choose_mode(pool: Pool, listed: Sequence[Pool], draft: Draft) -> None:
    labels, settings = pool.labels, draft.settings
    operated = [other for other in listed if other.labels.get(f"{GPU}.present") == "true"]
    is_served = any(map(_amounts, listed))
    if not is_served and any(_awaits_claims(other.labels) for other in operated):
        settings["mode"] = DRA
        draft.guesses.append("the GPU Operator labels nodes that advertise no GPU, so `mode: dra` is assumed")
    elif _GKE["pool"] in labels:
        if labels.get(_GKE["pluginOff"]) == "true":
            settings["mode"] = CLASSIC if operated or not is_served else DEVICE_PLUGIN
            settings["install"] = True
    elif is_served and not operated:
        settings["mode"] = DEVICE_PLUGIN
        draft.guesses.append("no node has the GPU Operator's labels, so `mode: devicePlugin` is assumed")
    if operated and all(map(_has_own_driver, operated)):
        settings["driver"] = PREINSTALLED
    if labels.get(STRATEGY_LABEL) == "single":
        settings["migStrategy"] = "single"


def _awaits_claims(labels: Mapping[str, str]) -> bool:
    """People set gpu.present by hand too. The operator sets it beside its own NFD's label."""
    is_operated = PCI_LABEL in labels or f"{GPU}.deploy.dra-driver" in labels
    return is_operated and f"{GPU}.deploy.device-plugin" not in labels


def _has_own_driver(pool: Pool) -> bool:
    return pool.labels.get(f"{GPU}.deploy.driver") in ("false", "pre-installed")


def _replicas(pool: Pool, amounts: Mapping[str, int], devices: int, draft: Draft) -> int:
    if not amounts:
        return number_in(pool.labels, _GKE["replicas"]) or 1
    if stated := number_in(pool.labels, *(f"{name}.replicas" for name in amounts), _GKE["replicas"]):
        return stated
    if list(amounts) != [GPU]:
        return 1
    if devices and amounts[GPU] > devices and amounts[GPU] % devices == 0:
        draft.guess(pool, f"it advertises {amounts[GPU]} for {plural(devices, 'GPU')}, which is taken for time-slicing")
        return amounts[GPU] // devices
    if GPU not in pool.allocatable:
        draft.guess(pool, "nothing counts its shared GPUs, so it is written as one, time-sliced")
        return amounts[GPU]
    return 1


def _sharing(pool: Pool, replicas: int) -> dict[str, Any]:
    if replicas == 1:
        return {}
    is_mps = MPS in (pool.labels.get(f"{GPU}.sharing-strategy"), pool.labels.get(_GKE["strategy"]))
    is_renamed = any(name + RENAMED in pool.allocatable for name in _amounts(pool))
    return {"mps" if is_mps else "timeSlicing": {"replicas": replicas} | ({"rename": True} if is_renamed else {})}


def _mig(
    pool: Pool, instances: Mapping[str, int], whole: int, devices: int, card: Card | None, draft: Draft
) -> dict[str, Any]:
    """`instances` are those of a whole node."""
    instances = {re.sub(r"gb\.", "gb+", name): count for name, count in instances.items()}
    counts = [devices - whole] if 0 < devices - whole <= _MOST_GPUS else range(1, _MOST_GPUS + 1)
    layouts = next(filter(None, (_spread(instances, count, card) for count in counts)), None)
    if layouts is None:
        return {"devices": devices or 1, "mig": dict(instances)}
    if len(counts) > 1:
        draft.guess(pool, "nothing counts its GPUs, so its MIG instances are put on as few as hold them")
    groups: dict[tuple[tuple[str, int], ...], list[int]] = {}
    for index, layout in enumerate(layouts):
        groups.setdefault(tuple(sorted(layout.items())), []).append(index)
    if len(groups) == 1 and not whole:
        return {"devices": len(layouts), "mig": dict(next(iter(groups)))}
    draft.guess(pool, "nodes do not say which GPU has which MIG instance: compare `mig` with `nvidia-smi -L`")
    entries = [{"devices": indexes, "profiles": dict(profiles)} for profiles, indexes in groups.items()]
    return {"devices": len(layouts) + whole, "mig": entries}


def _spread(instances: Mapping[str, int], gpus: int, card: Card | None) -> list[Counter[str]] | None:
    """A layout for each of so many GPUs, none of them empty. Alike if that can be."""

    def holds(layout: Counter[str]) -> bool:
        plain = Counter(re.sub("gb.*", "gb", name) for name in layout.elements())
        slices = sum(int(name[0]) if name[:1].isdecimal() else 1 for name in layout.elements())
        return card.holds(plain) if card else slices <= _MOST_INSTANCES

    if not gpus <= sum(instances.values()) <= gpus * _MOST_INSTANCES:
        return None
    alike = Counter({name: count // gpus for name, count in instances.items()})
    if not any(count % gpus for count in instances.values()) and holds(alike):
        return [alike] * gpus
    layouts = [Counter[str]() for _ in range(gpus)]
    # The largest first, each on the first GPU with room, until each one left must have a GPU of its own.
    waiting = sorted(Counter(instances).elements(), key=lambda name: (name[:2], len(name), name))
    while waiting:
        empty, one = [layout for layout in layouts if not layout], Counter([waiting.pop()])
        roomy = [layout for layout in (empty if len(empty) > len(waiting) else layouts) if holds(layout + one)]
        if not roomy:
            return None
        roomy[0].update(one)
    return layouts
