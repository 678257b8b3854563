"""Telling a cluster's Kubernetes distribution from its nodes."""

from collections.abc import Sequence
from typing import Any

from gitops_accel.cluster.model import key_matches
from gitops_accel.core.field import Field
from gitops_accel.source.data import load_data


def distribution_marks() -> dict[str, Any]:
    return dict(load_data(__file__, "distributions.yaml"))


def distribution_of(nodes: Sequence[Field]) -> str | None:
    """The one that every node shows."""
    shown = (name for name, marks in distribution_marks().items() if all(_shows(node, marks) for node in nodes))
    return next(shown, None)


def _shows(node: Field, marks: dict[str, Any]) -> bool:
    info = node.at("status.nodeInfo")
    return any(text in (info[key].text or "") for key, text in marks.get("nodeInfo", {}).items()) or any(
        key_matches(key, marks.get("labels", ())) for key in node.at("metadata.labels").strings
    )
