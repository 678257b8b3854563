"""Where each chart, and the values that stay out of the spec, come from."""

import posixpath
from collections.abc import Iterator

from gitops_accel.core.component import Component, Release, ValuesSource
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.spec import Spec
from gitops_accel.delivery.controller import Controller

# By the spec's key: the field of a Flux HelmRepository.
_SECRETS = {"secretName": "secretRef", "certSecretName": "certSecretRef"}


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
    # A block with a version is a custom plugin's: its repository is where the chart is published.
    is_custom, path, mirror = "version" in chart, chart["path"], spec.field["chartMirror"]
    logins = [chart[key] for key in _SECRETS if key in chart]
    if path.text:
        for field in logins if is_custom or "repository" not in chart else [chart["repository"]]:
            message = f"{chart.dotted} has a path and a {field.key}"
            yield error("invalid-spec", path.key_span(), message, "keep one of them")
        release.published_at, release.chart_path = release.chart.repository, posixpath.normpath(path.text)
        yield from _check_path(spec, path, release)
        return
    # A login is for one repository, so the mirror never gets a chart's own.
    source = chart if logins or ("repository" in chart and not is_custom) else mirror
    repository = source.text or source["repository"].text
    if repository and repository != release.chart.repository:
        release.published_at, release.chart = release.chart.repository, release.chart._replace(repository=repository)
    release.repository_secrets = {ref: source[key].value for key, ref in _SECRETS.items() if key in source}
    yield from _check_secrets(spec, source)


def _check_secrets(spec: Spec, source: Field) -> Iterator[Finding]:
    for field in (source[key] for key in _SECRETS if key in source):
        if spec.delivery.tool != "flux":
            hint = "add the repository with `argocd repo add`" if spec.delivery.tool == "argocd" else "log in with helm"
            message = f"{field.dotted} has no effect, because only Flux takes such a Secret by name"
            yield warning("unused-setting", field.key_span(), message, f"remove it, and {hint}")
        elif field.key == "certSecretName" and not (flux := Controller(spec)).has("HelmRepository.certSecretRef"):
            message = f"a HelmRepository of Flux {flux.version} has no certSecretRef"
            hint = "put the certificate under caFile in the Secret that secretName names, or use Flux 2.1 or later"
            yield error("chart-source", field.key_span(), message, hint)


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
    else:
        from gitops_accel.pipeline.compiling.chart_files import check_chart_file

        yield from check_chart_file(path, release)


def _values_from(spec: Spec, sources: Field, release: Release) -> Iterator[Finding]:
    release.values_from = [
        ValuesSource(item["kind"].text or "Secret", item["name"].value, item["valuesKey"].text or "values.yaml")
        for item in sources.elements()
    ]
    if release.values_from and spec.delivery.tool == "argocd":
        hint = "use a value of the chart that names an existing Secret, or another delivery.tool"
        message = "Argo CD cannot read Helm values from a Secret or a ConfigMap"
        yield error("values-from-unsupported", sources.key_span(), message, hint)
