"""Which folder of this repository a Flux Kustomization or an Argo CD Application names."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.units import Reach
from gitops_accel.source.discovery import git_root
from gitops_accel.source.kustomizations import folders_above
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
        self._generators: list[KubeObject] = []
        owners = []
        for item in objects:
            if item.kind == "GitRepository" and (url := item.root.at("spec.url").text):
                self._urls.setdefault(item.name, set()).add(same_repository_key(url))
            elif item.kind in ("Kustomization", "Application"):
                owners += [(item, source) for source in path_sources(item)]
            elif item.kind == "ArtifactGenerator":
                self._generators.append(item)
        self._named = {url for urls in self._urls.values() for url in urls}
        self._named |= {self._key(source) or "" for _, source in owners if "repoURL" in source}
        for item, source in owners:
            self.locate(item, source)

    def locate(self, owner: KubeObject, source: Field) -> Location:
        key, own = self._key(source), os.path.abspath(owner.path)
        path = os.path.normpath((source["path"].text or ".").lstrip("/") or ".")
        if source.at("sourceRef.kind").text == "ExternalArtifact" and (copied := self._copied(own, source, path)):
            location = self.locate(owner, copied)
            return location if location.folder else Location("elsewhere")
        if key is None or PLACEHOLDER.search(path) or path.startswith(".."):
            return Location("elsewhere")
        top = git_root(os.path.dirname(own))
        if top and self._is_other(key, own, _remotes(top)):
            return Location("elsewhere")
        for root, rest in self._candidates(own, top, path):
            if self._files.is_folder(folder := os.path.normpath(os.path.join(root, rest))):
                if rest == path:
                    self._roots.setdefault((top, key), root)
                return Location("found", folder, root if rest == path else None)
        known = self._roots.get((top, key))
        if known is None and top and (key in _remotes(top) or source.at("sourceRef.name").text == _BOOTSTRAP_SOURCE):
            known = top
        if known is None or not own.startswith(os.path.join(known, "")):
            return Location("elsewhere")
        return Location("found", known, known) if path == "." else Location("missing", None, known)

    def _is_other(self, key: str, own: str, remotes: set[str]) -> bool:
        """Where no source matches a remote, this may be a fork or a mirror of any of them."""
        if "/" not in key or key in remotes or PLACEHOLDER.search(key) or remotes.isdisjoint(self._named):
            return False
        return not self._generated and not any(map(_is_generated, folders_above(own)))

    def _copied(self, own: str, source: Field, path: str) -> Field | None:
        """The source and the path from which the nearest ArtifactGenerator copies this folder, whole."""
        found = [
            (len(os.path.commonpath([own, os.path.abspath(item.path)])), item, artifact)
            for item in self._generators
            for artifact in item.root.find("spec.artifacts[]")
            if artifact["name"].text == source.at("sourceRef.name").text
        ]
        if not found:
            return None
        _, generator, artifact = max(found, key=lambda entry: entry[0])
        touching = []
        for step in artifact["copy"].elements():
            rest = os.path.relpath(path, (step["to"].text or "").removeprefix("@artifact").strip("/") or ".")
            if not rest.startswith("..") or set(rest.split(os.sep)) == {".."}:
                touching.append((step, rest))
        if len(touching) != 1:
            return None
        step, rest = touching[0]
        match = re.fullmatch(r"@([^/]+)/((?:[^*?\[{]+/)?)\*\*", step["from"].text or "")
        if not match or step["exclude"].value or rest.startswith(".."):
            return None
        for origin in generator.root.find("spec.sources[]"):
            if origin["alias"].text == match[1] and origin["kind"].text != "ExternalArtifact":
                return source.derive({"sourceRef": origin.value, "path": match[2] + rest})
        return None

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
        above = list(folders_above(own))
        yield from in_generated_tree(above, path, self._generated)
        if path != ".":
            inside = above[: above.index(top)] if top else above[:-2] or above[:1]
            yield from ((root, path) for root in (*filter(None, [top]), *reversed(inside)))


def in_generated_tree(above: Iterable[str], path: str, tree: str | None = None) -> Iterator[tuple[str, str]]:
    """A generated tree finds its own folders wherever it has been put. `above` are the folders above the owner."""
    steps = path.split(os.sep)
    if tree := tree or next(filter(_is_generated, above), None):
        yield from ((tree, os.path.join(*steps[start:])) for start in range(max(len(steps) - 2, 0), len(steps)))


def _is_generated(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, LOCK_NAME))


@cache
def _remotes(top: str) -> set[str]:
    try:
        with open(os.path.join(top, ".git", "config"), encoding="utf-8", errors="replace") as file:
            return set(map(same_repository_key, re.findall(r"^\s*url\s*=\s*(\S+)", file.read(), re.MULTILINE)))
    except OSError:
        return set()
