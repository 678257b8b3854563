"""A spec in the making, and what a folder provides so that a release of its chart can be imported.

adopt.yaml    `charts`: by chart name, the `settings` that select it and the chart's known `defaults`.
              `pool`: the least that a pool of the accelerator needs, as a placeholder
importer.py   optional: an `Importer`
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Context
from gitops_accel.core.objects import ChartRelease


@dataclass
class Draft:
    """One system's part of a new spec."""

    settings: dict[str, Any]
    # The Helm values that no setting has taken over.
    values: dict[str, Any]
    # By name. Those of a node list start as ordinary nodes.
    pools: dict[str, dict[str, Any]]
    guesses: list[str] = field(default_factory=list)

    def take(self, block: str, key: str) -> None:
        """Drops a value that a setting now generates."""
        self.values[block].pop(key)
        if not self.values[block]:
            del self.values[block]


class Importer(Protocol):
    def express(self, release: ChartRelease, context: Context, listed: Sequence[Pool], draft: Draft) -> None:
        """Moves into settings and pools what they can express. `listed` has the pools of the node list."""
