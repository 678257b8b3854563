"""Choosing a chart's version to suit the cluster, from a table of `releases`, newest first."""

import re
from collections.abc import Mapping
from typing import Any

from gitops_accel.cluster.version import Version
from gitops_accel.core.component import Chart
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.spec import Spec


def pin_chart(chart: Mapping[str, Any], settings: Field, spec: Spec) -> tuple[Chart, list[Finding]]:
    """The spec's version, else the newest that supports its Kubernetes, else the nearest."""
    releases, pinned = chart["releases"], settings["version"]
    old_enough = (entry for entry in releases if spec.kubernetes.within(entry["first"], None))
    version = default = next(old_enough, releases[-1])["version"]
    if pinned.present:
        version = ("v" if default.startswith("v") else "") + pinned.spelling.removeprefix("v")
        version = next((item["version"] for item in releases if item["version"].startswith(f"{version}.")), version)
    result = Chart(chart["repository"], chart["name"], version)
    if settings["install"].value is False:
        return result, []
    if not re.match(r"v?\d+\.\d+\.\d+", version):
        message = f"{pinned.spelling} is not a version of the chart {result.name}"
        return result, [error("invalid-spec", pinned, message, f"use one such as {default}")]
    known = next((entry for entry in releases if Version.of(entry["version"]) == Version.parse(version)), None)
    if known is None or spec.kubernetes.within(known["first"], known.get("last")):
        return result, []
    supported = f"{known['first']} to {known['last']}" if "last" in known else f"{known['first']} and later"
    message = f"{result.name} {version} is made for Kubernetes {supported}, not {spec.kubernetes}"
    hint = f"set {pinned.dotted} to a release that supports it"
    return result, [
        warning("chart-kubernetes-version", pinned if pinned.present else spec.field["kubernetes"], message, hint)
    ]
