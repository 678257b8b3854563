"""Which files build or deploy which, as a text search sees it."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from gitops_accel.pipeline.changes.text_search import (
    Texts,
    closure,
    defined,
    is_kustomization_file,
    is_manifest,
    kinds_in,
    values,
)
from gitops_accel.source.kustomizations import folders_above
from gitops_accel.source.repository.locating import in_generated_tree

# More files than this of one sort are worth the work of choosing among them.
MANY = 8
APPLICATIONS = ("Application", "ApplicationSet")
_CONTROLLER_NAMESPACES = frozenset({"flux-system", "argocd", "openshift-gitops"})
_WORD = r"[\w./-]+"


class Wiring:
    def __init__(self, root: str, texts: Texts) -> None:
        self._root, self._texts = root, texts.of
        # Files with a Flux Kustomization or an Argo CD Application.
        self.deployers = texts.where(_deploys, texts.mentioning(("Kustomization", *APPLICATIONS)))
        self._sets = texts.holding(["ApplicationSet"], self.deployers)
        self._built = {os.path.dirname(path): path for path in texts.kustomizations}
        self._found: dict[str, set[str]] = {}
        # By the file or folder that they name.
        self.users: dict[str, set[str]] = {}
        for path in (*self.deployers, *self._built.values()):
            for target in self._targets(path, texts.of[path]):
                self.users.setdefault(target, set()).add(path)

    def is_wired(self, path: str) -> bool:
        """Whether the file builds or deploys others, or is built or deployed."""
        return path in self.deployers or is_kustomization_file(path) or bool(self._users_of(path))

    def above(self, paths: Iterable[str], preferred: set[str] | None = None) -> set[str]:
        """What builds or deploys these files. With `preferred`, a few of a widely shared file's users are enough."""

        def users(path: str) -> Iterable[str]:
            found = self._users_of(path)
            return found if preferred is None or len(found) <= MANY else found & preferred or [min(found)]

        return closure(paths, users)

    def below(self, path: str, text: str) -> set[str]:
        """What a file with this text builds or deploys."""

        def files(target: str) -> list[str]:
            if target in self._texts or target in self._built:
                return [self._built.get(target, target)]
            return [path for path in self._texts if path.startswith(target + os.sep)] if os.path.isdir(target) else []

        def members(path: str, text: str) -> set[str]:
            return {file for target in set(self._targets(path, text)) for file in files(target)}

        first = members(path, text)
        return first | closure(first, lambda path: members(path, self._texts[path]))

    def namespaces(self, paths: Collection[str]) -> set[str]:
        """Those that the files state, or are put in."""
        names = {name for path in paths for name in values("amespace", self._texts.get(path, ""))}
        given = {name for path in self.above(paths) for name in values("amespace", self._texts[path])}
        return names | (given - _CONTROLLER_NAMESPACES)

    def beside(self, subjects: set[str], paths: set[str]) -> set[str]:
        """These files, less those of other clusters. Roots that define the same object have a scope each."""
        if len(paths) <= MANY:
            return paths
        # The path "." is most often that of another repository.
        doubtful = self.users.get(self._root, set()) & self.deployers
        lines = {path: (self.above([path]) | {path}) - doubtful for path in paths}
        lines = {path: line for path, line in lines.items() if len(line) > 1 or path in self.deployers}
        owners: dict[tuple[str, str], list[set[str]]] = {}
        for path, line in lines.items():
            for identity in defined(self._texts[path]):
                if identity[0] != "Namespace":
                    owners.setdefault(identity, []).append(line)
        rivals = {path for found in owners.values() if not set.intersection(*found) for path in set.union(*found)}
        own = self.above(subjects) | subjects
        return paths - {path for path, line in lines.items() if line.isdisjoint(own) and not line.isdisjoint(rivals)}

    def _users_of(self, path: str) -> set[str]:
        if path not in self._found:
            found = self._found[path] = set(self.users.get(path, ()))
            for folder in filter(self.users.__contains__, folders_above(path)):
                if self._built.get(folder) == path:
                    found |= self.users[folder]
                else:
                    found |= self.users[folder] & (self._sets if folder in self._built else self.deployers)
        return self._found[path]

    def _targets(self, path: str, text: str) -> Iterator[str]:
        """The files and folders that a kustomization or a deployer may name."""
        if is_kustomization_file(path) and "kustomize.toolkit." not in text.partition("\nkind")[0]:
            folder = os.path.dirname(path)
            yield from (os.path.normpath(f"{folder}/{word}") for word in set(re.findall(_WORD, text)) - {".", "/"})
        elif is_manifest(text) and _deploys(text):
            roots = [folder for folder in folders_above(path) if len(folder) >= len(self._root)]
            folders: list[str] = []
            # Without a path, Flux deploys all of its source.
            names = values("path", text) or (["."] if "sourceRef" in text and "flux-system" in text else [])
            for name in {name for name in names if name.strip("/")}:
                places = chain(((root, name) for root in reversed(roots)), in_generated_tree(roots, name.rstrip("/")))
                candidates = (os.path.normpath(f"{root}/{rest}") for root, rest in places)
                folders += filter(None, [next(filter(os.path.isdir, candidates), None)])
            yield from folders
            # Components and values files.
            for word in re.findall(_WORD, text):
                if word.startswith("../") or word.endswith((".yaml", ".yml")):
                    yield from (os.path.normpath(os.path.join(folder, word)) for folder in folders)
                    yield os.path.normpath(os.path.join(self._root, word.partition("/")[2]))


def _deploys(text: str) -> bool:
    if "kustomize.toolkit." not in text and "argoproj.io/" not in text:
        return False
    is_flux = any(version.startswith("kustomize.toolkit.") for version in values("apiVersion", text))
    return is_flux or not kinds_in(text).isdisjoint(APPLICATIONS)
