"""The nodes that OpenXPU serves, as pools."""

from collections.abc import Sequence
from typing import Any

from gitops_accel.accelerators.openxpu import FACTS
from gitops_accel.accelerators.openxpu.names import NAME_SETS
from gitops_accel.cluster.model import Pool
from gitops_accel.core.importing import Draft
from gitops_accel.hardware.machines import machine_of
from gitops_accel.hardware.nvidia import find_card


def node_keys(pool: Pool, listed: Sequence[Pool], draft: Draft) -> dict[str, Any] | None:
    names = next((names for names in NAME_SETS.values() if names.shares in pool.allocatable), None)
    if names is None:
        return None
    draft.settings.setdefault("names", names.domain)
    devices = int(pool.allocatable.get(names.counts, 1))
    shares = int(pool.allocatable[names.shares]) // devices
    model = pool.labels.get("nvidia.com/gpu.product") or machine_of(pool.labels).model
    keys = {"model": model or "unknown", "devices": devices}
    if not model:
        draft.guess(pool, "nothing names its card: set `model`")
    card = find_card(model)
    is_known = card and card.memory_confirmed and (card.memory_mib or 0) // FACTS["shareMiB"] == shares
    return keys if is_known else keys | {"gpuMemoryMiB": shares * FACTS["shareMiB"]}
