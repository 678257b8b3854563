"""What Argo CD makes of the files in a folder that it reads as plain manifests."""

import os
from collections.abc import Iterator

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, error, finding, warning
from gitops_accel.core.units import Unit
from gitops_accel.core.wording import join
from gitops_accel.rules.wiring.argocd.apps import App
from gitops_accel.rules.wiring.argocd.globs import matches
from gitops_accel.rules.wiring.argocd.paths import is_pinned
from gitops_accel.rules.wiring.argocd.sources import forces_directory
from gitops_accel.source.kustomizations import FILE_NAMES
from gitops_accel.source.repository.locating import path_sources

_MARKS = ("apiVersion:", "kind:", "metadata:")
_EXCLUDE = "move it out of the path, or name it in the source's directory.exclude"


def check(apps: list[App], context: Context) -> Iterator[Finding]:
    for app in apps:
        for unit in app.units:
            folder, source = unit.folder, unit.source
            if not folder or not source or is_pinned(source) or "plugin" in source or not os.path.isdir(folder):
                continue
            paths = (os.path.join(folder, name) for name in ("Chart.yaml", *FILE_NAMES))
            if marker := next(filter(os.path.isfile, paths), None):
                yield from _forced_directory(source, os.path.basename(marker))
            elif unit.files.isdisjoint(os.path.join(folder, name) for name in FILE_NAMES):
                yield from _strays(app, unit, folder, source)
                if source.at("directory.recurse").value in (None, False):
                    yield from _subfolders(unit, folder, source, context)


def _forced_directory(source: Field, marker: str) -> Iterator[Finding]:
    options = source["directory"]
    is_taken = matches(options["include"].text or "*", marker) and not matches(options["exclude"].text or "", marker)
    has_other_tool = source["helm"].mapping or source["kustomize"].mapping
    if forces_directory(source) and is_taken and not has_other_tool:
        tool = "Helm" if marker == "Chart.yaml" else "kustomize"
        message = f"the folder has a {marker}, but directory makes Argo CD read plain files and not run {tool}"
        yield warning("argocd-directory", options.key_span(), message, "remove directory")


def _text_of(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:
        return ""


def _strays(app: App, unit: Unit, folder: str, source: Field) -> Iterator[Finding]:
    nested = sorted(os.path.relpath(path, folder) for path in unit.files if os.path.basename(path) in FILE_NAMES)
    if nested:
        message = f"with recurse, Argo CD reads {join(nested, most=3)} as a plain file, and does not run kustomize"
        hint = "list the subfolders in a kustomization.yaml at the top, and remove directory"
        yield warning("argocd-directory", source["directory"].key_span(), message, hint)
    for path, stray in {stray.span().path: stray for stray in reversed(unit.strays)}.items():
        what = "a cluster spec" if "gitopsAccel" in stray else "not a Kubernetes object"
        message = f"this is {what}, and {app} takes it for a manifest"
        if stray["kind"].text or path.endswith(".json"):
            yield warning("argocd-stray-file", stray, message, _EXCLUDE)
        elif all(map(_text_of(path).__contains__, _MARKS)):
            yield error("argocd-stray-file", stray, f"{message}, as the file has the words {join(_MARKS)}", _EXCLUDE)
    for item in unit.objects:
        if item.group.endswith(".config.k8s.io") and not item.name and os.path.basename(item.path) not in FILE_NAMES:
            message = f"a {item.kind} is a program's config file, and {app} takes it for a manifest"
            yield warning("argocd-stray-file", item.root["kind"], message, _EXCLUDE)


def _subfolders(unit: Unit, folder: str, source: Field, context: Context) -> Iterator[Finding]:
    with os.scandir(folder) as entries:
        if not any(entry.is_dir() and not entry.name.startswith(".") for entry in entries):
            return
    below = {
        path
        for path in map(os.path.abspath, {item.path for item in context.everywhere})
        if path.startswith(folder + os.sep)
    }
    below -= {path for other in context.units if other.owner for path in other.files}
    named = [
        f"/{os.path.normpath(other['path'].text or '.')}/"
        for item in context.everywhere
        for other in path_sources(item)
        if other["path"].text != source["path"].text
    ]
    steps = (os.path.relpath(path, folder).split(os.sep) for path in below if not any(name in path for name in named))
    left = sorted({f"{first}/" for first, *rest in steps if rest})
    # An ApplicationSet at the top commonly deploys the subfolders, and a repository's root holds much else.
    if left and folder != unit.repository and not any(item.kind == "ApplicationSet" for item in unit.objects):
        severity: Severity = "note" if unit.objects or not unit.complete else "warning"
        message = f"Argo CD reads only the top of this folder, and leaves out the manifests in {join(left, most=4)}"
        yield finding(
            severity, "argocd-no-recurse", source["path"], message, "to deploy them, set directory.recurse: true"
        )
