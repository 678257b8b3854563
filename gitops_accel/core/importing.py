"""A spec in the making, and what a folder provides so that a release of its chart can be imported.

adopt.yaml    `charts`: by chart name, the `settings` that select it and the chart's known `defaults`. A chart that
              the folder does not generate has `plugin`, the block of the custom plugin that it becomes.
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
    # By name, and shared by all drafts. Those of a node list start as ordinary nodes.
    pools: dict[str, dict[str, Any]]
    guesses: list[str] = field(default_factory=list)
    # The keys of the pool that is made up if no other is found.
    placeholder: dict[str, Any] = field(default_factory=dict)

    def take(self, dotted: str) -> None:
        """Drops a value that a setting now generates, and the maps that this empties."""
        _drop(self.values, dotted.split("."))


def _drop(values: dict[str, Any], path: list[str]) -> None:
    key, *rest = path
    if rest:
        _drop(values[key], rest)
    if not rest or not values[key]:
        del values[key]


class Importer(Protocol):
    def express(self, release: ChartRelease, context: Context, listed: Sequence[Pool], draft: Draft) -> None:
        """Moves into settings and pools what they can express. `listed` has the pools of the node list."""

    def pool_keys(self, pool: Pool, draft: Draft) -> dict[str, Any] | None:
        """The accelerator's keys for listed nodes that `express` left ordinary. None if they are not its nodes."""
