"""An Application, or the template of an ApplicationSet, with what it deploys."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import ChartRelease, KubeObject
from gitops_accel.core.units import Unit
from gitops_accel.rules.wiring.argocd.rules import APPLICATION, APPLICATION_SET
from gitops_accel.source.data import load_data
from gitops_accel.source.placeholders import PLACEHOLDER

FACTS = load_data(__file__)
PREFIX = "argocd.argoproj.io/"


class App(NamedTuple):
    item: KubeObject
    spec: Field
    units: list[Unit]
    releases: list[ChartRelease]
    # True where a patch or a generator may add fields, so that a missing one proves nothing.
    is_open: bool

    def __str__(self) -> str:
        return str(self.item)

    @property
    def sources(self) -> list[Field]:
        return [source for source in self.spec["sources"].elements() or [self.spec["source"]] if source.mapping]

    @property
    def options(self) -> Field:
        return self.spec.at("syncPolicy.syncOptions")

    def known_charts(self) -> Iterator[tuple[ChartRelease, dict[str, Any]]]:
        for release in self.releases:
            facts = FACTS["charts"].get(release.chart)
            # A folder that bears a chart's name may hold any chart.
            if facts and release.at.key != "path" and is_from(release, facts.get("since")):
                yield release, facts


def is_from(release: ChartRelease, line: str | None) -> bool:
    version = Version.parse(release.version or "")
    return line is None or (version is not None and version.within(line, None))


def literal(field: Field) -> str | None:
    """A string that nothing fills in later."""
    return field.text if field.text and "{{" not in field.text and not PLACEHOLDER.search(field.text) else None


def annotation(item: KubeObject, name: str) -> Field:
    return item.root["metadata"]["annotations"][PREFIX + name]


def listed(field: Field) -> list[str]:
    """The entries of a comma-separated annotation."""
    return [entry for entry in map(str.strip, (field.text or "").split(",")) if entry]


def apps_in(context: Context) -> list[App]:
    units: dict[int, list[Unit]] = {}
    unfinished: set[int] = set()
    for unit in context.units:
        units.setdefault(id(unit.owner), []).append(unit)
        if not unit.complete:
            unfinished.update(map(id, unit.objects))
    releases: dict[int, list[ChartRelease]] = {}
    for release in context.releases:
        releases.setdefault(id(release.owner), []).append(release)
    apps = []
    for item in (*context.of_kind(APPLICATION), *context.of_kind(APPLICATION_SET)):
        spec, key = item.root["spec"], id(item)
        is_open = item.partial or key in unfinished
        if item.group_kind == APPLICATION_SET:
            is_open = is_open or spec["templatePatch"].present or _has_template(spec["generators"].value)
            spec = spec.at("template.spec")
        if spec.mapping and key not in context.background:
            apps.append(App(item, spec, units.get(key, []), releases.get(key, []), is_open))
    return apps


def _has_template(value: Any) -> bool:
    if type(value) is dict:
        return "template" in value or any(map(_has_template, value.values()))
    return type(value) is list and any(map(_has_template, value))
