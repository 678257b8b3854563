"""The files that a change needs beside it, or may affect, picked by a text search."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from gitops_accel.source.kustomizations import FILE_NAMES, folders_above

_VALUE = r"""["']?: *(?:&\S+ +)?["']?([\w./-]+)"""
_METADATA = re.compile(r"^metadata:.*\n?(?:[ #].*\n?|\n)*", re.MULTILINE)
_NAME = re.compile(rf"\bname{_VALUE}")
_NAMESPACE = re.compile(rf"amespace{_VALUE}")
_REFERENCE = re.compile(rf"(?:[nN]ame|[qQ]ueue|project|[cC]onfig[mM]ap){_VALUE}")
_PATH = re.compile(rf"path{_VALUE}")
_WORD = re.compile(r"[\w./-]+")
_GROUP = re.compile(rf"group{_VALUE}")
_API_VERSION = re.compile(rf"apiVersion{_VALUE}")
_KIND = re.compile(rf"kind{_VALUE}")
_DEVICE = re.compile(r"\.(?:com|ai|io|sh)/[\w.-]*(?:[gnxti]pu|mig-|Ascend|shares)")
_OPERATOR = re.compile(r"gpu-operator|device-plugin|kind: ClusterPolicy|timeSlicing|migStrategy")
_QUOTAS = frozenset({"ResourceQuota", "LimitRange"})


class Index:
    """What the YAML and JSON of a repository seem to say. All paths are absolute."""

    def __init__(self, root: str, texts: Mapping[str, str]) -> None:
        self.root, self.texts = root, texts
        # Files with a Flux Kustomization or an Argo CD Application.
        self.deployers = {path for path, text in texts.items() if _deploys(text)}
        self._built = {os.path.dirname(path): path for path in texts if os.path.basename(path) in FILE_NAMES}
        self._users: dict[str, set[str]] = {}
        for path in (*self.deployers, *self._built.values()):
            for target in self._targets(path, texts[path]):
                self._users.setdefault(target, set()).add(path)

    def related(self, changed: Iterable[str], old: Mapping[str, str]) -> set[str]:
        """`old` has the former text of each file that was edited or deleted."""
        changed = {*changed, *old}
        below = self._below({target for path in changed for target in self._targets(path, self._text(path, old))})
        subjects = changed | below
        written = [self._text(path, old) for path in subjects]
        above = self._above(changed)
        builders = [self.texts[path] for path in above if os.path.dirname(path) in map(os.path.dirname, changed)]
        names = {name for text in (*written, *builders) for name in _defined(text)}
        picked = subjects | above | self._where(lambda text: not names.isdisjoint(_referred(text)))
        around = [*written, *(self.texts[path] for path in above)]
        picked |= self._definitions(written) | self._quotas(written, around) | self._devices(written, around)
        picked |= self._named_by(around, self.texts)
        if any("dependsOn" in text for text in written):
            ordered = self._where(lambda text: "dependsOn" in text)
            picked |= _closure(picked & ordered, lambda path: self._named_by([self.texts[path]], ordered))
        picked |= self._above(picked)
        # The sources, projects and variables of whatever deploys all this.
        picked |= self._named_by(
            [self.texts[path] for path in picked & self.deployers], self.texts.keys() - self.deployers
        )
        return (picked | self._above(picked)) & self.texts.keys()

    def _text(self, path: str, old: Mapping[str, str]) -> str:
        return f"{self.texts.get(path, '')}\n---\n{old.get(path, '')}"

    def _where(self, test: Callable[[str], object]) -> set[str]:
        return {path for path, text in self.texts.items() if test(text)}

    def _named_by(self, texts: Iterable[str], among: Iterable[str]) -> set[str]:
        names = {name for text in texts for name in _referred(text)}
        return {path for path in among if not names.isdisjoint(_defined(self.texts[path]))}

    def _definitions(self, written: list[str]) -> set[str]:
        """The CRDs of these objects, and the objects of these CRDs."""
        used = {group for text in written for group in _groups_used(text)}
        defined = {group for text in written for group in _groups_defined(text)}
        return self._where(lambda text: used & _groups_defined(text) or (defined and defined & _groups_used(text)))

    def _quotas(self, written: list[str], around: list[str]) -> set[str]:
        """A quota, and all the pods of its namespace."""
        if not any(_is_quota(text) or "containers" in text for text in written):
            return set()
        namespaces = {name for text in around for name in _NAMESPACE.findall(text)}

        def shares_namespace(path: str) -> bool:
            stated = {name for user in (path, *self._above([path])) for name in _NAMESPACE.findall(self.texts[user])}
            return bool(stated & namespaces) or not (stated or namespaces)

        quotas = set(filter(shares_namespace, self._where(_is_quota)))
        if not quotas and not any(map(_is_quota, written)):
            return set()
        return quotas | set(filter(shares_namespace, self._where(lambda text: "containers" in text)))

    def _devices(self, written: list[str], around: list[str]) -> set[str]:
        """Operators and their config for a pod that asks for a device, and such pods too for an operator."""
        is_operator = any(map(_OPERATOR.search, around))
        if not is_operator and not any(map(_DEVICE.search, written)):
            return set()
        operators = self._where(_OPERATOR.search)
        operators |= self._named_by([self.texts[path] for path in operators], self.texts.keys() - self.deployers)
        return operators | self._where(_DEVICE.search) if is_operator else operators

    def _targets(self, path: str, text: str) -> Iterator[str]:
        """The files and folders that a kustomization or a deployer may name."""
        if os.path.basename(path) in FILE_NAMES and "kustomize.toolkit." not in text.partition("\nkind")[0]:
            words = (word for word in _WORD.findall(text) if word not in (".", "/"))
            yield from (os.path.normpath(os.path.join(os.path.dirname(path), word)) for word in words)
        elif _deploys(text):
            roots = [folder for folder in folders_above(path) if len(folder) >= len(self.root)]
            folders = []
            for name in _PATH.findall(text):
                candidates = (os.path.normpath(os.path.join(root, name.lstrip("/"))) for root in reversed(roots))
                folders += [folder for folder in candidates if os.path.isdir(folder) and name.strip("/")][:1]
            yield from folders
            # Components and values files.
            for word in _WORD.findall(text):
                if word.startswith("../") or word.endswith((".yaml", ".yml")):
                    yield from (os.path.normpath(os.path.join(folder, word)) for folder in folders)
                    yield os.path.normpath(os.path.join(self.root, word.partition("/")[2]))

    def _above(self, paths: Iterable[str]) -> set[str]:
        def users(path: str) -> Iterator[str]:
            yield from self._users.get(path, ())
            for folder in folders_above(path):
                if folder not in self._built:
                    yield from self._users.get(folder, set()) & self.deployers
                elif self._built[folder] == path:
                    yield from self._users.get(folder, ())

        return _closure(paths, users)

    def _below(self, targets: set[str]) -> set[str]:
        def files(target: str) -> list[str]:
            if target in self.texts or target in self._built:
                return [self._built.get(target, target)]
            return [path for path in self.texts if path.startswith(target + os.sep)] if os.path.isdir(target) else []

        def members(path: str) -> list[str]:
            return [file for target in self._targets(path, self.texts[path]) for file in files(target)]

        first = {file for target in targets for file in files(target)}
        return first | _closure(first, members)


def _closure(starts: Iterable[str], step: Callable[[str], Iterable[str]]) -> set[str]:
    found: set[str] = set()
    pending = list(starts)
    while pending:
        fresh = set(step(pending.pop())) - found
        found |= fresh
        pending += fresh
    return found


def _deploys(text: str) -> bool:
    if "kustomize.toolkit." not in text and "argoproj.io/" not in text:
        return False
    versions, kinds = _API_VERSION.findall(text), _KIND.findall(text)
    return any(version.startswith("kustomize.toolkit.") for version in versions) or "Application" in kinds


def _is_quota(text: str) -> bool:
    return any(kind in text for kind in _QUOTAS) and not _QUOTAS.isdisjoint(_KIND.findall(text))


@cache
def _defined(text: str) -> frozenset[str]:
    is_plain = "configMapGenerator" not in text and "\nitems:" not in text
    blocks = _METADATA.findall(text) if is_plain else []
    if is_plain and not blocks and "metadata" not in text:
        return frozenset()
    return frozenset(_NAME.findall("\n".join(blocks) or text))


@cache
def _referred(text: str) -> frozenset[str]:
    return frozenset(_REFERENCE.findall(text))


def _groups_used(text: str) -> set[str]:
    return {version.partition("/")[0] for version in _API_VERSION.findall(text)}


def _groups_defined(text: str) -> set[str]:
    return set(_GROUP.findall(text)) if "CustomResourceDefinition" in text else set()
