"""Where each chart, and the values that stay out of the spec, come from."""

import posixpath
from collections.abc import Iterator

from gitops_accel.core.component import Component, Release, ValuesSource
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.spec import Spec


def locate_charts(spec: Spec, components: list[Component]) -> Iterator[Finding]:
    """Changes the releases in place."""
    with_chart = {component.settings.path for component in components if component.release}
    for component in components:
        if release := component.release:
            yield from _locate(spec, component.settings["chart"], release)
            yield from _values_from(spec, component.settings["valuesFrom"], release)
        elif component.settings.path not in with_chart:
            for field in (component.settings["chart"], component.settings["valuesFrom"]):
                if field.value:
                    message = f"{field.dotted} has no effect, because no chart is installed for it"
                    yield warning("unused-setting", field.key_span(), message, "remove it")


def _locate(spec: Spec, chart: Field, release: Release) -> Iterator[Finding]:
    # A block with a version is a custom plugin's: it says where the chart is published.
    override = chart.derive(None) if "version" in chart else chart
    repository, path = override["repository"].text or spec.field["chartMirror"].text, override["path"]
    if path.text and override["repository"].present:
        yield error("invalid-spec", path.key_span(), f"{chart.dotted} has a path and a repository", "keep one of them")
    elif path.text:
        release.published_at, release.chart_path = release.chart.repository, posixpath.normpath(path.text)
        yield from _check_path(spec, path, release)
    elif repository and repository != release.chart.repository:
        release.published_at, release.chart = release.chart.repository, release.chart._replace(repository=repository)


def _check_path(spec: Spec, path: Field, release: Release) -> Iterator[Finding]:
    tool = spec.delivery.tool
    if tool == "argocd" and release.is_tarball:
        hint = "unpack it in the repository and name the folder, or push it to a registry and set chart.repository"
        yield error("chart-source", path, "Argo CD cannot install a chart from a tarball in Git", hint)
    elif tool == "flux" and spec.delivery.field["source"]["kind"].text == "OCIRepository":
        hint = "push the chart to a registry, and set chart.repository"
        yield error("chart-source", path, "Flux cannot take a chart from a path inside an OCIRepository", hint)
    elif tool == "flux" and release.chart_path.endswith(".tar.gz"):
        message = "by default Flux leaves *.tar.gz out of what it reads from Git"
        yield warning("chart-source", path, message, "rename the file to end in .tgz")
    elif tool == "helm" and not spec.delivery.field["path"].present:
        hint = "set delivery.path to the generated folder's path in the repository"
        yield error("chart-source", path, "install.sh cannot find this path without knowing its own", hint)


def _values_from(spec: Spec, sources: Field, release: Release) -> Iterator[Finding]:
    release.values_from = [
        ValuesSource(item["kind"].text or "Secret", item["name"].value, item["valuesKey"].text or "values.yaml")
        for item in sources.elements()
    ]
    if release.values_from and spec.delivery.tool == "argocd":
        hint = "use a value of the chart that names an existing Secret, or another delivery.tool"
        message = "Argo CD cannot read Helm values from a Secret or a ConfigMap"
        yield error("values-from-unsupported", sources.key_span(), message, hint)
