"""An Application's sources and destination, by themselves."""

from collections.abc import Iterator

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, error, finding, warning
from gitops_accel.core.wording import join, suggestion
from gitops_accel.rules.wiring.argocd.apps import App, literal


def check(apps: list[App], context: Context) -> Iterator[Finding]:
    for app in apps:
        if app.spec["source"].mapping and app.spec["sources"].elements():
            message = "Argo CD ignores source where there is sources"
            yield warning("argocd-source", app.spec["source"].key_span(), message, "move it into sources, or remove it")
        for source in app.sources:
            yield from _source(app, source)
        yield from _references(app)
        yield from _destination(app)


def forces_directory(source: Field) -> bool:
    """Argo CD drops a `directory` that holds only defaults."""
    options = source["directory"]
    settings = [options[key] for key in ("recurse", "include", "exclude")] + options.find("jsonnet.*")
    return any(field.value for field in settings)


def reference_in(entry: Field) -> str | None:
    """The `x` of a values file `$x/…`. A name in capitals is a build variable."""
    first = (entry.text or "").partition("/")[0]
    is_reference = first.startswith("$") and "{" not in first and not first.startswith("$ARGOCD_")
    return first[1:] if is_reference else None


def _source(app: App, source: Field) -> Iterator[Finding]:
    url, chart = source["repoURL"].text or "", source["chart"].text
    # From 3.1 the URL is the whole artifact, so one that ends in the chart's name works and `chart` is idle.
    last = url.rstrip("/").rpartition("/")[2]
    if url.startswith("oci://") and literal(source["chart"]) and last != chart and "{" not in last:
        message = f"with oci://, Argo CD does not add the chart's name, {chart}, to the address"
        yield warning("argocd-oci-chart", source["repoURL"], message, f"write repoURL: {url.removeprefix('oci://')}")
    tools = [key for key in ("helm", "kustomize", "plugin") if any(source[key].mapping.values())]
    tools += ["directory"] if forces_directory(source) else []
    if len(tools) > 1:
        message = f"a source takes one tool, and this has {join(tools)}"
        yield error("argocd-source", source[tools[-1]].key_span(), message, "keep one of them")
    if app.is_open or not url:
        return
    needed = ("path", "chart", "ref") if app.spec["sources"].elements() else ("path", "chart")
    if not any(source[key].value for key in needed) and not _has_near_key(source):
        message = f"this source has no {join(needed, 'or')}"
        yield warning(
            "argocd-source", source["repoURL"].key_span(), message, "for the repository's root, write path: ."
        )
    elif chart and source["targetRevision"].value in (None, "") and not _has_near_key(source):
        message = "a source with a chart needs targetRevision"
        yield warning("argocd-source", source["chart"].key_span(), message, "set it to the chart's version")


def _has_near_key(source: Field) -> bool:
    """An unknown key is reported already, and is likely the missing one."""
    known = {"repoURL", "path", "chart", "ref", "targetRevision", "name", "helm", "kustomize", "plugin", "directory"}
    return bool(source.mapping.keys() - known)


def _references(app: App) -> Iterator[Finding]:
    named = {name: source for source in app.spec["sources"].elements() if (name := source["ref"].text)}
    used = set()
    for entry in (entry for source in app.sources for entry in source.find("helm.valueFiles[]")):
        used.add(name := reference_in(entry))
        if name and name not in named and not any("{{" in other for other in named):
            severity: Severity = "warning" if app.is_open or not app.spec["sources"].elements() else "error"
            hint = suggestion(name, named, f"under sources, add the Git repository with ref: {name}")
            yield finding(severity, "argocd-values-ref", entry, f"no source has ref: {name}", hint)
        elif not name and (inner := next((key for key in named if f"/${key}/" in (entry.text or "")), None)):
            message = f"${inner} is read only at the start of a path"
            yield warning("argocd-values-ref", entry, message, f"start the path with ${inner}/")
    for name, source in named.items():
        if source["chart"].text:
            severity = "error" if name in used else "warning"
            message, hint = "a source with a chart cannot be a ref", "put ref on the Git source that has the values"
            yield finding(severity, "argocd-values-ref", source["ref"].key_span(), message, hint)


def _destination(app: App) -> Iterator[Finding]:
    destination = app.spec["destination"]
    server, name = destination["server"], destination["name"]
    is_plain = type(destination.value) is dict and destination.mapping.keys() <= {"server", "name", "namespace"}
    # A template may leave one of the two empty.
    if literal(server) and literal(name):
        message = "a destination takes server or name, and this has both"
        yield error("argocd-destination", name.key_span(), message, "remove one of them")
    elif is_plain and not (server.value or name.value or app.is_open):
        message, hint = "the destination has neither server nor name", "for Argo CD's own cluster, add name: in-cluster"
        # An empty one is there to be filled in.
        severity: Severity = "warning" if "server" in destination or "name" in destination else "error"
        yield finding(severity, "argocd-destination", destination.key_span(), message, hint)
