"""Whether a sync does what its settings suggest."""

import json
import os
from collections.abc import Iterator
from functools import cache

from gitops_accel.core.check import Context
from gitops_accel.core.finding import Finding, Severity, finding, note, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.units import Unit
from gitops_accel.rules.builtin.check import CRD
from gitops_accel.rules.wiring.argocd.annotations import check_option
from gitops_accel.rules.wiring.argocd.apps import App, annotation, is_from, listed, literal
from gitops_accel.rules.wiring.argocd.rules import APPLICATION

_ANNOTATION_BYTES = 262144
_WITHOUT_ANNOTATION = frozenset({"ServerSideApply=true", "Replace=true"})
_HEALTH_KEY = "resource.customizations.health.argoproj.io_Application"


def check(apps: list[App], context: Context) -> Iterator[Finding]:
    for app in apps:
        faults = [
            fault for entry in app.options.elements() if (text := literal(entry)) for fault in check_option(text, entry)
        ]
        yield from faults
        # A misspelt or templated option may be the one that seems to be missing.
        if not faults and not app.is_open and all(map(literal, app.options.elements())):
            yield from _namespace_metadata(app)
            yield from _large_objects(app)
        yield from _helm_hooks(app)
    yield from _child_waves(apps, context)


def _namespace_metadata(app: App) -> Iterator[Finding]:
    metadata = app.spec.at("syncPolicy.managedNamespaceMetadata")
    if any(metadata.mapping.values()) and "CreateNamespace=true" not in app.options.texts:
        message = "managedNamespaceMetadata does nothing without CreateNamespace=true"
        yield warning("argocd-namespace-metadata", metadata.key_span(), message, "add that to syncPolicy.syncOptions")


def _large_objects(app: App) -> Iterator[Finding]:
    if not _WITHOUT_ANNOTATION.isdisjoint(app.options.texts):
        return
    hint = f"add ServerSideApply=true to the syncPolicy.syncOptions of {app}"
    # A person who syncs by hand can choose server-side apply each time.
    is_automated = app.spec.at("syncPolicy.automated").present
    for unit in app.units:
        for item in unit.objects:
            options = listed(annotation(item, "sync-options"))
            if item.group_kind in (CRD, "ConfigMap") and _WITHOUT_ANNOTATION.isdisjoint(options):
                text = json.dumps(item.root.value, separators=(",", ":"), ensure_ascii=False, default=str)
                if (size := len(text.encode(errors="replace"))) > _ANNOTATION_BYTES:
                    severity: Severity = "error" if is_automated and unit.complete else "warning"
                    message = f"{item} is {size // 1024} KiB, and client-side apply can record only 256 KiB"
                    yield finding(severity, "argocd-large-object", item.root.at("metadata.name"), message, hint)
    for release, facts in app.known_charts():
        if (crd := facts.get("largeCrd")) and is_from(release, crd["since"]):
            message = f"the chart's CRD {crd['name']} is over the 256 KiB that client-side apply can record"
            yield warning("argocd-large-object", release.at, message, hint)


def _helm_hooks(app: App) -> Iterator[Finding]:
    chart = next((release.chart for release, facts in app.known_charts() if facts.get("hooks")), None)
    hooks = (annotation(item, "hook") for unit in app.units for item in unit.objects)
    if chart and (hook := next((hook for hook in hooks if hook.text), None)):
        message = f"{app} has both this hook and the Helm hooks of {chart}, which Argo CD's manual says it then ignores"
        yield note("argocd-helm-hooks", hook, message, "move this hook to an Application of its own, in a later wave")


def _wave(item: KubeObject) -> int:
    try:
        return int(annotation(item, "sync-wave").text or 0)
    except ValueError:
        return 0


def _child_waves(apps: list[App], context: Context) -> Iterator[Finding]:
    """The cause is one missing key, so it is reported once."""
    has_health = cache(lambda: _has_health_check(context))
    for app in apps:
        objects = [item for unit in app.units for item in unit.objects]
        last = max(map(_wave, objects), default=0)
        child = next((item for item in objects if item.group_kind == APPLICATION and _wave(item) < last), None)
        if child and not has_health() and not any(map(_has_generated_patch, app.units)):
            settings = [item for item in context.named("ConfigMap", "argocd-cm") if item.root["data"].mapping]
            later = next(item for item in objects if _wave(item) == last)
            at = annotation(later if annotation(later, "sync-wave").present else child, "sync-wave")
            message = f"{later} will not wait for {child} to be healthy"
            if settings:
                message += ": argocd-cm has no health check for Applications"
            else:
                message += ", unless argocd-cm has a health check for Applications"
            hint = f"add the key {_HEALTH_KEY} to argocd-cm"
            yield finding("warning" if settings else "note", "argocd-child-waves", at, message, hint)
            return


def _has_health_check(context: Context) -> bool:
    """In argocd-cm, a patch of it, the values of Argo CD's chart, or the operator's ArgoCD object."""
    holders = [item.root for item in context.everywhere if item.kind == "ArgoCD" or item.name == "argocd-cm"]
    if any(
        check["kind"].text == "Application" for root in holders for check in root.find("spec.resourceHealthChecks[]")
    ):
        return True
    texts = (str(field.value) for field in (*holders, *context.documents, *(item.values for item in context.releases)))
    return any("health.argoproj.io_Application'" in text or "argoproj.io/Application:" in text for text in texts)


def _has_generated_patch(unit: Unit) -> bool:
    return bool(unit.folder and os.path.isfile(os.path.join(os.path.dirname(unit.folder), "argocd-cm-patch.yaml")))
