"""Fields and options that the Argo CD release does not have yet."""

from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, Severity, finding
from gitops_accel.core.images import Image
from gitops_accel.delivery import controller
from gitops_accel.rules.wiring.argocd.apps import FACTS, App, annotation, listed
from gitops_accel.rules.wiring.argocd.rules import PROJECT

_SINCE = FACTS["since"]


class _Release(NamedTuple):
    version: Version
    stated_at: Field

    def lacks(self, since: str | None, what: str, at: Field | Span, severity: Severity) -> Iterator[Finding]:
        if not self.version.within(since, None):
            message = f"{what} needs Argo CD {since}, and {self.stated_at.span()} has {self.version}"
            yield finding(severity, "argocd-too-new", at, message, "upgrade Argo CD first, or do without it")

    def fields(self, holder: Field, table: str) -> Iterator[Finding]:
        for pattern, since in _SINCE[table].items():
            for field in holder.find(pattern):
                yield from self.lacks(since, str(field.key), field.key_span(), "error")


def _release(context: Context) -> _Release | None:
    if context.spec and context.spec.delivery.tool == "argocd" and context.spec.delivery.version:
        return _Release(context.spec.delivery.version, context.spec.delivery.field["version"])
    found = {}
    # The same image is used as a command-line client elsewhere, at any version.
    for workload in context.workloads:
        for container in workload.containers if workload.owner.name.endswith("application-controller") else ():
            image = Image.parse(container["image"].text or "")
            if image.name == "argocd" and (version := Version.parse(image.tag)):
                found[version] = container["image"]
    return _Release(*found.popitem()) if len(found) == 1 else None


def check(apps: list[App], context: Context) -> Iterator[Finding]:
    if not (release := _release(context)):
        return
    options = controller.FACTS["argocd"]["since"]
    for project in context.of_kind(PROJECT):
        if id(project) not in context.background:
            yield from release.fields(project.root["spec"], "AppProject")
    for app in apps:
        yield from release.fields(app.spec, "Application")
        for source in app.sources:
            yield from release.fields(source, "source")
            if (source["repoURL"].text or "").startswith("oci://") and not source["chart"].present:
                yield from release.lacks(_SINCE["ociSource"], "an oci:// source", source["repoURL"], "error")
        for entry in app.options.elements():
            name, _, value = (entry.text or "").partition("=")
            if (name, value) != ("Prune", "true"):
                since = _SINCE["applicationOptions"].get(name) or options.get(name)
                yield from release.lacks(since, f"{name} in syncOptions", entry, "warning")
        for field in (annotation(item, "sync-options") for unit in app.units for item in unit.objects):
            for option in listed(field):
                yield from release.lacks(options.get(option.partition("=")[0]), option, field, "warning")
