"""Which folder of this repository a Flux Kustomization or an Argo CD Application names."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.units import Reach
from gitops_accel.source.kustomizations import folders_above, repository_of
from gitops_accel.source.placeholders import PLACEHOLDER
from gitops_accel.source.repository.files import Files

FLUX_KUSTOMIZATION = "kustomize.toolkit.fluxcd.io/Kustomization"
APPLICATION = "argoproj.io/Application"
LOCK_NAME = ".gitops-accel.lock"
_BOOTSTRAP_SOURCE = "flux-system"


class Location(NamedTuple):
    reach: Reach
    folder: str | None = None
    repository: str | None = None


def path_sources(item: KubeObject) -> list[Field]:
    """The maps of an object that name a path to deploy."""
    spec = item.root["spec"]
    if item.group_kind == FLUX_KUSTOMIZATION:
        return [spec]
    if item.group_kind == APPLICATION:
        return [source for source in spec["sources"].elements() or [spec["source"]] if source["path"].text]
    return []


def same_repository_key(url: str) -> str:
    """What the HTTPS, SSH and scp-like URLs of one repository have in common."""
    rest = re.sub(r"^\w+://|\.git/?$|/$", "", url.strip().lower()).rpartition("@")[2]
    return re.sub(r":(\d+/)?", "/", rest, count=1)


class Locator:
    """A source is this repository if a Git remote says so, or if one of the paths asked of it is here."""

    def __init__(self, files: Files, objects: Iterable[KubeObject], generated: str | None = None) -> None:
        self._files = files
        self._generated = generated
        self._urls: dict[str, set[str]] = {}
        self._roots: dict[tuple[str | None, str], str] = {}
        owners = []
        for item in objects:
            if item.kind == "GitRepository" and (url := item.root.at("spec.url").text):
                self._urls.setdefault(item.name, set()).add(same_repository_key(url))
            elif item.kind in ("Kustomization", "Application"):
                owners += [(item, source) for source in path_sources(item)]
        for item, source in owners:
            self.locate(item, source)

    def locate(self, owner: KubeObject, source: Field) -> Location:
        key, own = self._key(source), os.path.abspath(owner.path)
        path = os.path.normpath((source["path"].text or ".").lstrip("/") or ".")
        if key is None or PLACEHOLDER.search(path) or path.startswith(".."):
            return Location("elsewhere")
        top = repository_of(own)
        for root, rest in self._candidates(own, top, path):
            if self._files.is_folder(folder := os.path.normpath(os.path.join(root, rest))):
                if rest == path:
                    self._roots.setdefault((top, key), root)
                return Location("found", folder, root if rest == path else None)
        known = self._roots.get((top, key))
        if known is None and top and (key in _remotes(top) or source.at("sourceRef.name").text == _BOOTSTRAP_SOURCE):
            known = top
        if known is None or not own.startswith(known):
            return Location("elsewhere")
        return Location("found", known, known) if path == "." else Location("missing", None, known)

    def _key(self, source: Field) -> str | None:
        if "repoURL" in source:
            return same_repository_key(source["repoURL"].text or "")
        reference = source["sourceRef"]
        name = reference["name"].text or ""
        if reference["kind"].text != "GitRepository":
            # A repository is often published whole as an artifact under the bootstrap's name.
            return name if name == _BOOTSTRAP_SOURCE else None
        urls = self._urls.get(name, ())
        return next(iter(urls)) if len(urls) == 1 else name

    def _candidates(self, own: str, top: str | None, path: str) -> Iterator[tuple[str, str]]:
        steps = path.split(os.sep)
        above = list(folders_above(own))
        # A generated tree finds its own folders wherever it has been put.
        if tree := self._generated or next(filter(_is_generated, above), None):
            yield from ((tree, os.path.join(*steps[start:])) for start in range(max(len(steps) - 2, 0), len(steps)))
        if path != ".":
            inside = above[: above.index(top)] if top else above[:-2] or above[:1]
            yield from ((root, path) for root in (*filter(None, [top]), *reversed(inside)))


def _is_generated(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, LOCK_NAME))


@cache
def _remotes(top: str) -> set[str]:
    try:
        with open(os.path.join(top, ".git", "config"), encoding="utf-8", errors="replace") as file:
            return set(map(same_repository_key, re.findall(r"^\s*url\s*=\s*(\S+)", file.read(), re.MULTILINE)))
    except OSError:
        return set()
