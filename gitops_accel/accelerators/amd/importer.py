"""A release of AMD's operator, and the nodes that it serves, as settings and pools."""

from collections.abc import Sequence
from typing import Any

from gitops_accel.accelerators.amd.installs import configs_in
from gitops_accel.accelerators.amd.settings import (
    GPU,
    MODE_LABEL,
    OPERATOR,
    VIRTUAL_LABEL,
    WHOLE,
    chart_facts,
    is_mode,
    model_in,
    parts_in,
    predates,
)
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Context
from gitops_accel.core.importing import INSTANCE_TYPE, Draft, unserved_keys
from gitops_accel.core.objects import ChartRelease
from gitops_accel.source.data import load_data


def express(release: ChartRelease, context: Context, listed: Sequence[Pool], draft: Draft) -> None:
    if release.chart != OPERATOR:
        return
    if predates(draft.settings.get("version", ""), "generatedSince"):
        draft.settings["omitValues"] = list(chart_facts()["newerValues"])
    if any(config.strategy.text == "mixed" for config in configs_in(context)):
        draft.placeholder |= {"naming": "mixed", "partition": WHOLE}


def pool_keys(pool: Pool, draft: Draft) -> dict[str, Any] | None:
    counts = {name: int(count) for name, count in pool.allocatable.items() if name.startswith("amd.com/") and count}
    named = {mode: count for name, count in counts.items() if is_mode(mode := name.partition("/")[2])}
    if not named and GPU not in counts:
        return None
    model = model_in(pool.labels)
    dies = chart_facts()["models"].get(model, {}).get("dies")
    keys: dict[str, Any] = {"model": model} if model else {}
    if pool.labels.get(VIRTUAL_LABEL) == "true":
        keys["virtual"] = True
    label = pool.labels.get(MODE_LABEL, "")
    modes = named or {label if is_mode(label) else WHOLE: counts[GPU]}
    if not all(parts_in(mode, dies) for mode in modes):
        keys["dies"] = dies = 1
        draft.guesses.append(f"pool {pool.name}: each partition is written as a GPU; set `dies` and `devices`")
    gpus = {mode: max(count // (parts_in(mode, dies) or 1), 1) for mode, count in modes.items()}
    keys["devices"] = sum(gpus.values())
    if named or WHOLE not in gpus:
        keys["partition"] = gpus if len(gpus) > 1 else next(iter(gpus))
    return keys | ({"naming": "mixed"} if named else {})


def node_keys(pool: Pool, listed: Sequence[Pool], draft: Draft) -> dict[str, Any] | None:
    keys = pool_keys(pool, draft) or unserved_keys(pool, load_data(__file__, "starter.yaml")["hardware"], draft)
    if keys is None or "model" in keys:
        return keys
    # A virtual function has a PCI device of its own, but the card's name.
    words = " ".join(pool.labels.get(key, "") for key in (f"{GPU}.product-name", INSTANCE_TYPE)).upper()
    named = [name for name in chart_facts()["models"] if name in words.replace("_", "-")]
    model = {"model": max(named, key=len)} if named and "dies" not in keys else {}
    return model | keys
