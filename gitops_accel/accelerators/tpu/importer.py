"""GKE's TPU nodes, as pools."""

from collections.abc import Sequence
from typing import Any

from gitops_accel.accelerators.tpu import LABELS, RESOURCE
from gitops_accel.accelerators.tpu.slices import node_sizes
from gitops_accel.cluster.model import Pool
from gitops_accel.core.importing import Draft


def node_keys(pool: Pool, listed: Sequence[Pool], draft: Draft) -> dict[str, Any] | None:
    keys = {key: pool.labels.get(LABELS[key], "") for key in ("model", "topology")}
    if not all(keys.values()):
        return None
    chips, sizes = int(pool.allocatable.get(RESOURCE, 0)), node_sizes(keys["model"], keys["topology"])
    if not chips and len(sizes) > 1:
        chips = sizes[0]
        draft.guess(pool, f"nothing counts its chips, so `devices: {chips}` is a guess")
    return keys | ({"devices": chips} if chips else {})
