"""Gaps between the spec and the cluster, gathered so that each cause gives one finding."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, finding
from gitops_accel.core.wording import join
from gitops_accel.delivery.files import command
from gitops_accel.delivery.objects import kubectl_name, namespace_flag

# Stands in a hint for the names of all nodes that share the gap.
NODES = "\0"
_MOST_NAMES = 50
_MOST_EFFECTS = 6


class Cause(NamedTuple):
    text: str
    hint: str


@dataclass
class Gap:
    rule: str
    severity: Severity
    at: Field
    # With nodes, the message goes on from their names.
    message: str
    cause: Cause
    # A dict, to keep the order.
    nodes: dict[str, None] = field(default_factory=dict)
    # What follows from it, and on which nodes.
    effects: dict[str, list[str]] = field(default_factory=dict)

    def add_effect(self, text: str, node: str = "") -> None:
        self.effects.setdefault(text, []).extend(filter(None, [node]))

    def as_finding(self) -> Finding:
        nodes = list(self.nodes)
        hint = self.cause.hint.replace(NODES, command(*nodes[:_MOST_NAMES]))
        if NODES in self.cause.hint and len(nodes) > _MOST_NAMES:
            hint = f"for the first {_MOST_NAMES} of {len(nodes)} nodes, {hint}"
        effects = [_on(names, text) for text, names in self.effects.items()]
        if len(effects) > _MOST_EFFECTS:
            effects[_MOST_EFFECTS - 1 :] = [f"and {len(effects) - _MOST_EFFECTS + 1} more"]
        details = [("cause", self.cause.text)] if self.cause.text else []
        details += [("effect", text) for text in effects]
        return finding(self.severity, self.rule, self.at, _on(nodes, self.message), hint, details)


def _on(nodes: Sequence[str], text: str) -> str:
    if len(nodes) > 1:
        return f"{len(nodes)} nodes ({join(nodes, most=5)}): {text}"
    return f"node {nodes[0]}: {text}" if nodes else text


class Gaps:
    def __init__(self) -> None:
        self._gaps: dict[Hashable, Gap] = {}
        # By node: the gap that explains why the accelerator's software does not work there.
        self.broken_nodes: dict[str, Gap] = {}
        # By pool: an error that may keep its tests from starting.
        self.broken_pools: dict[str, Gap] = {}

    def add(self, gap: Gap, node: str = "", shared: Hashable = None) -> Gap:
        """Joins an equal gap on other nodes. Those with the same `shared` key are one, whatever else they say."""
        kept = self._gaps.setdefault((gap.rule, shared or (gap.at.path, gap.message, gap.cause)), gap)
        if gap.severity == "error":
            kept.severity = "error"
        if node and kept.message != gap.message:
            kept.add_effect(gap.message, node)
        elif node:
            kept.nodes[node] = None
        return kept

    def findings(self) -> list[Finding]:
        found = (gap.as_finding() for gap in self._gaps.values())
        return sorted(found, key=lambda item: (item.span.path, item.span.line, item.rule, item.message))


def on_nodes(verb: str, words: Iterable[str] = ()) -> str:
    """A kubectl command for the gap's nodes."""
    return f"kubectl {verb} {NODES} {command(*words)}".rstrip()


def about(verb: str, item: Field, *words: str) -> str:
    """A kubectl command for one object."""
    return command("kubectl", verb, kubectl_name(item.value), *namespace_flag(item.value), *words)
