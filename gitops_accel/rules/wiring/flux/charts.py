"""Advice on the HelmReleases of accelerator charts, where a surprise upgrade costs most."""

from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, note
from gitops_accel.core.objects import ChartRelease
from gitops_accel.rules.wiring.flux.graph import HELM_RELEASE
from gitops_accel.rules.wiring.providers import chart_facts

checks = Checks()


@checks.chart("*")
def chart_advice(release: ChartRelease, context: Context) -> Iterator[Finding]:
    item = release.owner
    if item is None or item.group_kind != HELM_RELEASE or (facts := chart_facts(release.chart)) is None:
        return
    spec = item.root["spec"]
    chart = spec.at("chart.spec")
    if chart.at("sourceRef.kind").text == "HelmRepository" and chart["version"].value in (None, "", "*"):
        message = f"Flux will install each new version of {release.chart} as it is published"
        yield note("flux-unpinned-chart", release.at, message, "set chart.spec.version")
    if facts.get("crdsFolder") and not spec.at("upgrade.crds").present:
        message = f"an upgrade of {release.chart} will keep its old CRDs"
        yield note("flux-crds-not-upgraded", release.at, message, "set upgrade.crds: CreateReplace")
    if (target := spec["targetNamespace"]).text and not spec["releaseName"].present:
        message = f"the Helm release will be named {target.text}-{item.name}"
        yield note(
            "flux-release-name", target, message, "set releaseName before the first install; a later change reinstalls"
        )
