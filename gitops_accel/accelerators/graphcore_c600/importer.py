"""Nodes with C600 cards, as pools."""

from collections.abc import Sequence
from typing import Any

from gitops_accel.accelerators.graphcore_c600 import FACTS
from gitops_accel.cluster.model import Pool
from gitops_accel.core.importing import Draft


def node_keys(pool: Pool, listed: Sequence[Pool], draft: Draft) -> dict[str, Any] | None:
    if not (cards := int(pool.allocatable.get(FACTS["resource"], 0))):
        return None
    # The plugin runs, and its image is not known.
    draft.settings["install"] = False
    return {"devices": cards}
