"""What a release that runs already must keep: its name, and the chart's defaults."""

from collections.abc import Iterator, Sequence
from typing import Any

from gitops_accel.core.component import Release
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.spec import Spec


def keep_existing(spec: Spec, settings: Field, release: Release) -> Iterator[Finding]:
    release.name = settings["releaseName"].text or release.name
    release.values = _without(release.values, settings["omitValues"].texts)
    if settings["helmRelease"].present and spec.delivery.tool != "flux":
        message = f"{settings['helmRelease'].dotted} has no effect, because delivery.tool is not flux"
        yield warning("unused-setting", settings["helmRelease"].key_span(), message, "remove it")


def _without(values: dict[str, Any], omitted: Sequence[str], prefix: str = "") -> dict[str, Any]:
    kept = {}
    for key, value in values.items():
        if f"{prefix}{key}" in omitted:
            continue
        if type(value) is not dict or not value:
            kept[key] = value
        elif rest := _without(value, omitted, f"{prefix}{key}."):
            kept[key] = rest
    return kept
