"""Folders and values files that a source names, and that this repository lacks."""

import os
import re
from collections.abc import Callable, Iterator
from functools import cache

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.wording import suggestion
from gitops_accel.delivery.controller import git_reference
from gitops_accel.rules.wiring.argocd.apps import App, literal
from gitops_accel.rules.wiring.argocd.sources import reference_in
from gitops_accel.source.repository.files import Files
from gitops_accel.source.repository.locating import Location, Locator

Locate = Callable[[App, Field, str], Location]


def is_pinned(source: Field) -> bool:
    """A tag or a commit has other files than the checkout."""
    revision = source["targetRevision"]
    text = revision.spelling if revision.present else ""
    return git_reference(text)[0] != "branch" or re.fullmatch("[0-9a-f]{7,}", text) is not None


def check(apps: list[App], context: Context) -> Iterator[Finding]:
    locator = cache(lambda: Locator(Files(), context.everywhere))

    def locate(app: App, source: Field, path: str) -> Location:
        if is_pinned(source) or not literal(source["repoURL"]) or source["chart"].present:
            return Location("elsewhere")
        for unit in app.units:
            if unit.source and unit.source.path == source.path and path == source["path"].text:
                return Location(unit.reach, unit.folder, unit.repository)
        return locator().locate(app.item, source.derive({"repoURL": source["repoURL"].text, "path": path}))

    for app in apps:
        for source in app.sources:
            path = literal(source["path"])
            location = locate(app, source, path) if path else Location("elsewhere")
            if path and location.reach == "missing":
                hint = _near(location.repository or "", path, "write the path from the repository's root")
                yield warning("argocd-missing-path", source["path"], f"this repository has no folder {path}", hint)
            if source.at("helm.ignoreMissingValueFiles").value is not True:
                for entry in source.find("helm.valueFiles[]"):
                    yield from _values_file(app, entry, location, locate)


def _values_file(app: App, entry: Field, chart: Location, locate: Locate) -> Iterator[Finding]:
    path, base, start = entry.text or "", chart.folder, "the chart's folder"
    if name := reference_in(entry):
        path, start = path.partition("/")[2].lstrip("/"), "the repository's root"
        source = next((source for source in app.sources if source["ref"].text == name), None)
        base = locate(app, source, os.path.dirname(path) or ".").repository if source else None
    elif path.startswith("/"):
        path, base, start = path.lstrip("/"), chart.folder and chart.repository, "the repository's root"
    if base and path and not re.search(r"[$*?\[{<]|://", path) and not os.path.exists(os.path.join(base, path)):
        hint = _near(base, path, f"add the file, or correct the path, which starts at {start}")
        yield warning("argocd-missing-values", entry, f"this repository has no values file {path}", hint)


def _near(base: str, path: str, otherwise: str) -> str:
    folder, name = os.path.split(path.rstrip("/"))
    return suggestion(name, map(os.path.basename, Files().inside(os.path.join(base, folder))), otherwise)
