"""The nodes that Gaudi's operator serves, as pools."""

from collections.abc import Sequence
from typing import Any

from gitops_accel.accelerators.gaudi import FACTS
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Context
from gitops_accel.core.importing import Draft, unserved_keys
from gitops_accel.core.objects import ChartRelease
from gitops_accel.source.data import load_data


def express(release: ChartRelease, context: Context, listed: Sequence[Pool], draft: Draft) -> None:
    """The chart's values are not known, so they all stay."""


def pool_keys(pool: Pool, draft: Draft) -> dict[str, Any] | None:
    cards = int(pool.allocatable.get(FACTS["resource"]) or 0)
    return {"devices": cards} if cards else None


def node_keys(pool: Pool, listed: Sequence[Pool], draft: Draft) -> dict[str, Any] | None:
    return pool_keys(pool, draft) or unserved_keys(pool, load_data(__file__, "starter.yaml")["hardware"], draft)
