"""Rules for the IPU Operator chart, beyond its controller string."""

from collections.abc import Iterator

from gitops_accel.accelerators.graphcore_ipu_pod import FACTS, NAME
from gitops_accel.accelerators.graphcore_ipu_pod.helm_set import KEY
from gitops_accel.accelerators.graphcore_ipu_pod.settings import CHART, chart_traits, chart_version
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, finding, warning
from gitops_accel.core.objects import ChartRelease, KubeObject

checks = Checks()


def is_operator(release: ChartRelease) -> bool:
    return release.chart == CHART["name"] or (release.chart is None and release.values.at(KEY).present)


def check_crd_shipped(version: str | None, at: Field) -> Iterator[Finding]:
    if not chart_traits(version)["shipsCrd"]:
        yield warning(
            "graphcore-chart-without-crd",
            at,
            f"the hosted chart {version} has no CRD, so the cluster may not know IPUJob",
            f"use chart {CHART['version']}, or apply the CRD {FACTS['crd']} first",
        )


@checks.chart("*")
def operator_release(release: ChartRelease, context: Context) -> Iterator[Finding]:
    if not is_operator(release):
        return
    if chart_traits(release.version)["ownCertificate"]:
        yield from _check_names(release)
    port = release.values.at("vipuProxy.service.port")
    if port.present and str(port.value) != "80":
        message = (
            f"the proxy's Service has port {port.spelling}, but the chart gives the operator its address without one"
        )
        yield warning("graphcore-proxy-port", port, message, "keep port 80")
    if release.owner:
        yield from _check_sidecar(release, release.owner)
        spec = context.spec
        reported = spec and spec.pools_of(NAME) and chart_version(spec) == release.version
        if not reported and not context.named("apiextensions.k8s.io/CustomResourceDefinition", FACTS["crd"]):
            yield from check_crd_shipped(release.version, release.at)


def _check_names(release: ChartRelease) -> Iterator[Finding]:
    name, fullname = release.values["nameOverride"], release.values["fullnameOverride"]
    # An empty fullnameOverride hands the choice to the release's name.
    if "fullnameOverride" in release.values and not fullname.text:
        return
    certified, called = name.text or CHART["name"], fullname.text or CHART["name"]
    if certified != called:
        yield finding(
            "error" if release.chart and release.complete else "warning",
            "graphcore-webhook-name",
            fullname if called != CHART["name"] else name,
            f"the webhooks call {called}-webhook-svc with a certificate for {certified}-webhook-svc, "
            "so every IPUJob is refused",
            "give nameOverride and fullnameOverride the same value",
        )


def _check_sidecar(release: ChartRelease, owner: KubeObject) -> Iterator[Finding]:
    sidecar, spec = FACTS["sidecar"], owner.root["spec"]
    is_flux = owner.kind == "HelmRelease"
    # Argo CD cannot patch a chart. An Application that ignores the image has had it replaced by hand.
    remedy = str(spec["postRenderers" if is_flux else "ignoreDifferences"].value)
    if owner.kind in ("HelmRelease", "Application") and not any(
        sidecar[key] in remedy for key in ("container", "pointer")
    ):
        how = "a post-renderer" if is_flux else "`kubectl set image`, and list the image under ignoreDifferences"
        yield warning(
            "graphcore-retired-sidecar",
            release.at,
            f"the chart runs {sidecar['retired']}, from a retired registry, and no value changes it",
            f"set container {sidecar['container']} to {sidecar['image']} with {how}",
        )
