"""A vendor's build of the scheduler and the controller, run beside the chart's CRDs and webhook."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from gitops_accel.addons.volcano.release import scheduler_config
from gitops_accel.core.component import Bundle, Component, Manifest
from gitops_accel.core.field import Field
from gitops_accel.core.layers import merge_layers, nested
from gitops_accel.core.spec import Spec
from gitops_accel.source.parser import parse

VENDOR_SCHEDULER = "volcano-scheduler"


class VendorBuild(NamedTuple):
    # The block of the spec that asks for it.
    settings: Field
    # A chart of the line that it was built from.
    chart_version: str
    # Its objects, given their namespace and the scheduler config that the chart would have had.
    objects: Callable[[str, dict[str, Any]], list[Manifest]]


def requested_build(requests: Sequence[Mapping[str, Any]]) -> VendorBuild | None:
    return next((request["build"] for request in requests if "build" in request), None)


def with_chart_for(build: VendorBuild, spec: Spec) -> Spec:
    """The spec, with the build's chart unless it pins another."""
    preset = build.settings.derive(nested(("addons", "volcano", "version"), build.chart_version))
    return spec._replace(field=merge_layers([preset, spec.field], spec.field))


def swap_in(build: VendorBuild, bundle: Bundle) -> None:
    """Turn the chart's scheduler and controller off, and have what needs the chart wait for the build's."""
    chart, *rest = bundle.components
    if chart.release is None or chart.settings["install"].value is False:
        return
    custom = chart.release.values.setdefault("custom", {})
    written = custom.pop("scheduler_config_override", None)
    custom |= {"scheduler_enable": False, "controller_enable": False}
    objects = build.objects(chart.namespace, parse(written).documents[0] if written else scheduler_config(()))
    for component in rest:
        component.needs = [*component.needs, VENDOR_SCHEDULER]
    own = Component(VENDOR_SCHEDULER, chart.namespace, build.settings, objects=objects, needs=[chart.name])
    bundle.components.insert(1, own)
    bundle.guide.upgrade = [
        f"Set the images under `{build.settings.dotted}`. The chart stays on their line of Volcano."
    ]
    bundle.findings = [
        item._replace(hint="the vendor builds on that line: try it on a test cluster first")
        if item.rule == "volcano-kubernetes-version" and item.span == build.settings.span()
        else item
        for item in bundle.findings
    ]
