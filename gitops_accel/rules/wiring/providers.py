"""What brings the CRD of a custom resource."""

from typing import Any, NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.units import Unit
from gitops_accel.rules.builtin.check import CRD, defined_kind
from gitops_accel.source.data import load_data


class Provider(NamedTuple):
    # A CRD, a HelmRelease or an Application.
    item: KubeObject
    # The units that apply `item`.
    units: list[Unit]


def chart_facts(chart: str | None) -> dict[str, Any] | None:
    """None for a chart that has nothing to do with accelerators."""
    facts = load_data(__file__)
    found: dict[str, Any] | None = facts["charts"].get(chart, {} if chart in facts["drivers"] else None)
    return found


class Providers:
    def __init__(self, context: Context) -> None:
        holders: dict[int, list[Unit]] = {}
        for unit in context.units:
            for item in unit.objects:
                holders.setdefault(id(item), []).append(unit)
        self._known: dict[str, list[Provider]] = {}
        for crd in context.of_kind(CRD):
            self._known.setdefault(defined_kind(crd), []).append(Provider(crd, holders.get(id(crd), [])))
        for release in context.releases:
            if owner := release.owner:
                for group in (chart_facts(release.chart) or {}).get("groups", ()):
                    self._known.setdefault(group, []).append(Provider(owner, holders.get(id(owner), [])))

    def of(self, item: KubeObject) -> list[Provider]:
        return [*self._known.get(item.group_kind, ()), *self._known.get(item.group, ())] if item.group else []
