"""A spec in the making, and what a folder provides so that a release of its chart can be imported.

adopt.yaml    `charts`: by chart name, the `settings` that select it and the chart's known `defaults`. A chart that
              the folder does not generate has `plugin`, the block of the custom plugin that it becomes.
              `pool`: the least that a pool of the accelerator needs, as a placeholder
starter.yaml  for an accelerator: the example `pool` with its `name`, its `settings`, `comments` and
              `settingComments` by key, and commented-out `options` and `settingOptions`.
              For node lists: `labels`, the key patterns that its software writes or assigns; `hardware`, the labels
              that show its devices before that runs; `wraps`, others' resources that it may be behind; `dropped`,
              resources that a spec does not describe
importer.py   an `Importer` beside adopt.yaml, and for an accelerator other than custom a `NodeImporter`
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any, Protocol

from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Context
from gitops_accel.core.objects import ChartRelease

INSTANCE_TYPE = "node.kubernetes.io/instance-type"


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

    def guess(self, pool: Pool, text: str) -> None:
        self.guesses.append(f"pool {pool.name}: {text}")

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


class NodeImporter(Protocol):
    def node_keys(self, pool: Pool, listed: Sequence[Pool], draft: Draft) -> dict[str, Any] | None:
        """The accelerator's keys for these nodes, with no release at hand. None if they are not its nodes."""


def number_in(labels: Mapping[str, str], *keys: str) -> int:
    """The first of these labels that holds a number above zero, or 0."""
    texts = (labels.get(key, "") for key in keys)
    return next((int(text) for text in texts if text.isdecimal() and len(text) < 10 and int(text)), 0)


def shows(labels: Mapping[str, str], signs: Mapping[str, str]) -> bool:
    """Whether a label matches one of the signs, whose keys and values are shell patterns."""
    return any(
        fnmatchcase(key, wanted) and fnmatchcase(value, pattern)
        for wanted, pattern in signs.items()
        for key, value in labels.items()
    )


def unserved_keys(pool: Pool, hardware: Mapping[str, Any], draft: Draft) -> dict[str, Any] | None:
    """For nodes that advertise no device. `hardware` is that of a starter.yaml."""
    if not shows(pool.labels, hardware["signs"]):
        return None
    if not (devices := number_in(pool.labels, *hardware.get("countLabels", ()))):
        draft.guess(pool, "nothing counts its devices, so `devices: 1` is made up")
    return {"devices": devices or 1}
