"""Ascend nodes, as pools."""

from collections.abc import Sequence
from math import gcd
from typing import Any

from gitops_accel.accelerators.ascend import DOMAIN, FACTS
from gitops_accel.accelerators.ascend.layouts import table
from gitops_accel.accelerators.ascend.settings import HUAWEI_CLOUD, MINDCLUSTER, PLUGIN
from gitops_accel.cluster.model import Pool
from gitops_accel.core.importing import Draft

_CARDS = ("V", "VPro", "IPro")


def node_keys(pool: Pool, listed: Sequence[Pool], draft: Draft) -> dict[str, Any] | None:
    amounts = {name: int(count) for name, count in pool.allocatable.items() if name.startswith(DOMAIN)}
    server = pool.labels.get(FACTS["volcano"]["selector"], "")
    models = _models(pool, amounts, server)
    if not models:
        return None
    model, facts = models[0], FACTS["models"][models[0]]
    if len(models) > 1:
        draft.guess(pool, f"`model: {model}` is a guess; it may be {models[1]}")
    keys: dict[str, Any] = {"model": model} | ({"server": server} if server in FACTS["servers"] else {})
    if not amounts:
        devices = FACTS["servers"].get(server, {}).get("devices")
        if not devices:
            draft.guess(pool, "nothing counts its chips, so `devices: 1` is made up")
        return keys | {"devices": devices or 1}
    if facts.get(HUAWEI_CLOUD) in amounts:
        draft.settings.setdefault("stack", HUAWEI_CLOUD)
        return keys | {"devices": amounts[facts[HUAWEI_CLOUD]]}
    if total := amounts.get(FACTS["coresResource"]):
        draft.settings["volcano"] = {"build": MINDCLUSTER}
        choices = [cores for cores in _cores(pool, model) if total % cores == 0] or [total]
        if len(choices) > 1:
            draft.guess(pool, f"`cores: {choices[0]}` is a guess, and `devices` follows from it")
        return keys | {"devices": total // choices[0], "cores": choices[0], "vnpu": {"dynamic": True}}
    whole, prefix = amounts.get(facts[MINDCLUSTER], 0), f"{facts[MINDCLUSTER]}-"
    parts = {name.removeprefix(prefix): count for name, count in amounts.items() if name.startswith(prefix)}
    if not parts:
        return keys | {"devices": whole}
    if all(name in _CARDS for name in parts):
        return keys | {"devices": sum(parts.values()), "cards": parts}
    return keys | _static(pool, model, whole, parts, draft)


def _models(pool: Pool, amounts: dict[str, int], server: str) -> list[str]:
    """Those that the resources and the labels allow."""
    models, label = FACTS["models"], pool.labels.get(PLUGIN["modelLabel"])
    if amounts and FACTS["coresResource"] not in amounts:
        found = [name for name in models if any(_has(name, resource) for resource in amounts)]
        found = [name for name in found if all(_has(name, resource) for resource in amounts)] or found
    else:
        found = [name for name, facts in models.items() if facts["label"] == label]
        found = found or (list(table()["dynamic"]["kinds"]) if amounts else [])
    chip = f"Ascend{pool.labels.get(FACTS['chipLabel'], '').removeprefix('Ascend')}"
    named = max((name for name in found if chip.startswith(name)), key=len, default=None)
    named = FACTS["servers"].get(server, {}).get("model", named)
    dynamic = [name for name in found if name in table()["dynamic"]["kinds"] and FACTS["coresResource"] in amounts]
    return [named] if named in found else dynamic or found


def _has(model: str, resource: str) -> bool:
    facts = FACTS["models"][model]
    sizes = {size for chip in table()["static"].get(model, {}).values() for size in chip}
    names = (facts[MINDCLUSTER], facts.get(HUAWEI_CLOUD), *(f"{facts[MINDCLUSTER]}-{end}" for end in (*sizes, *_CARDS)))
    return resource in names


def _cores(pool: Pool, model: str) -> list[int]:
    """What one chip may have."""
    known = list(table()["static"].get(model, ()))
    stated = pool.labels.get(table()["dynamic"]["coresLabel"], "").rpartition("-")[2]
    return [int(cores) for cores in ([stated] if stated in known else known)]


def _static(pool: Pool, model: str, whole: int, parts: dict[str, int], draft: Draft) -> dict[str, Any]:
    """The fewest chips that hold these virtual NPUs, all split alike."""
    common = min(gcd(*parts.values()), 1024)
    for chips in (count for count in range(1, common + 1) if common % count == 0):
        sizes = {size: count // chips for size, count in parts.items()}
        for cores in _cores(pool, model):
            is_offered = sizes.keys() <= table()["static"][model][str(cores)].keys()
            if is_offered and sum(count * int(size.partition("c")[0]) for size, count in sizes.items()) <= cores:
                draft.guess(pool, "its virtual NPUs are taken to be on as few chips as hold them")
                vnpu = {"sizes": sizes} | ({"devices": chips} if whole else {})
                return {"devices": whole + chips, "cores": cores, "vnpu": vnpu}
    return {"devices": whole}
