"""The files that a change needs beside it, or may affect, picked by a text search."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import product

from gitops_accel.rules.wiring.providers import chart_facts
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
_OWN_KIND = re.compile(rf"^kind{_VALUE}", re.MULTILINE)
_DEPENDS_ON = re.compile(r"^( *)[^\n#]*?dependsOn(.*(?:\n\1[ #-].*)*)", re.MULTILINE)
# Kinds that rules look up by name.
_REFERABLE = re.compile(r"(?:ConfigMap|Secret|Service|Queue|Flavor|Repository|Bucket|Chart|Project|Class|PodGroup)$")
_ORDERED = frozenset({"Kustomization", "HelmRelease"})
_CONTROLLER_NAMESPACES = frozenset({"flux-system", "argocd", "openshift-gitops"})
_CHART = re.compile(r"(?:chart|url): .*?([\w-]+)[\"']?$", re.MULTILINE)
_MANY = 8
_DEVICE = re.compile(r"\.(?:com|ai|io|sh)/[\w.-]*(?:[gnxti]pu|mig-|Ascend|shares)")
_OPERATOR = re.compile(
    r"(?:chart|url|path): .*(?:gpu-operator|nvidia-device-plugin)|nvidia.com/v1|timeSlicing|migStrategy"
)
_SIZING = ("containers", "eplica", "parallelism", "limits", "resources", "amespace", "path", "value")
_EXTENDED_AMOUNT = r"""\w\.[\w-]+(?:/|~1)[\w.-]+["']?(?:: *["']?[\d$*&]|\s+value:)"""
_QUOTAS = frozenset({"ResourceQuota", "LimitRange"})


class Index:
    """What the YAML and JSON of a repository seem to say. All paths are absolute."""

    def __init__(self, root: str, texts: Mapping[str, str]) -> None:
        self.root, self.texts = root, texts
        # Files with a Flux Kustomization or an Argo CD Application.
        self.deployers = {path for path, text in texts.items() if _deploys(text)}
        self._sets = {path for path in self.deployers if "ApplicationSet" in texts[path]}
        self._built = {os.path.dirname(path): path for path in texts if os.path.basename(path) in FILE_NAMES}
        self._users: dict[str, set[str]] = {}
        for path in (*self.deployers, *self._built.values()):
            for target in self._targets(path, texts[path]):
                self._users.setdefault(target, set()).add(path)

    def related(self, changed: Iterable[str], old: Mapping[str, str], sums_devices: bool = False) -> set[str]:
        """`old` has the former text of each file that was edited or deleted. A policy may sum a namespace's devices."""
        changed = {*changed, *old}
        subjects = changed | self._below({to for path in changed for to in self._targets(path, self._text(path, old))})
        written = [self._text(path, old) for path in subjects]
        above = self._above(changed)
        # A file that feeds a generator is known by the generator's name.
        users = (self.texts[user] for path in changed for user in self._users.get(path, ()))
        written += [text for text in users if "configMapGenerator" in text]
        around = [*written, *(self.texts[path] for path in above)]
        definitions = self._definitions(written)
        picked = subjects | above | self._referrers(written) | self._namesakes(written) | definitions
        picked |= self._quotas(written, subjects) | self._devices(written, around) | self._named_by(written)
        picked |= self._queue_chains(subjects) | self._admission(written, subjects)
        if sums_devices and any(word in text for text in written for word in _SIZING):
            picked |= self._where(_adds_devices)
        # Whether a CRD comes in time hangs on what the deployers wait for.
        if awaited := self._awaited(around if definitions else written):
            picked |= awaited | _closure(awaited, lambda path: self._awaited([self.texts[path]]))
        picked |= self._above(picked, picked)
        # The sources, projects and variables of whatever deploys all this.
        picked |= self._named_by([self.texts[path] for path in picked & self.deployers])
        return (picked | self._above(picked, picked)) & self.texts.keys()

    def is_wired(self, paths: set[str]) -> bool:
        """Whether any of these files builds or deploys others, or is built or deployed."""
        return bool(self._above(paths)) or not paths.isdisjoint({*self.deployers, *self._built.values()})

    def _text(self, path: str, old: Mapping[str, str]) -> str:
        return f"{self.texts.get(path, '')}\n---\n{old.get(path, '')}"

    def _where(self, test: Callable[[str], object]) -> set[str]:
        return {path for path, text in self.texts.items() if test(text)}

    def _named_by(self, texts: Iterable[str]) -> set[str]:
        """Of an object that every app has a copy of, the right one is read with its unit."""
        names = {name for text in texts for name in _referred(text)}
        holders: dict[tuple[str, str], list[str]] = {}
        for path, text in self.texts.items():
            for kind, name in _defined(text):
                if name in names and _REFERABLE.search(kind):
                    holders.setdefault((kind, name), []).append(path)
        return {
            path for paths in holders.values() if len(paths) <= _MANY or not self._above(paths[:1]) for path in paths
        }

    def _referrers(self, written: list[str]) -> set[str]:
        defined = {pair for text in written for pair in _defined(text)}
        names = {name for kind, name in defined if _REFERABLE.search(kind)}
        ordered = {pair for pair in defined if pair[0] in _ORDERED}
        return self._where(lambda text: (names and names & _referred(text)) or ordered & _dependencies(text))

    def _queue_chains(self, subjects: set[str]) -> set[str]:
        """With Kueue, a job names a LocalQueue, that a ClusterQueue, and that its flavors."""

        def queued(paths: Iterable[str]) -> set[str]:
            return {path for path in paths if "kueue.x-k8s.io" in self.texts.get(path, "")}

        users = queued(subjects) | _closure(queued(subjects), lambda path: queued(self._referrers([self.texts[path]])))
        return users | _closure(users, lambda path: queued(self._named_by([self.texts[path]])))

    def _namesakes(self, written: list[str]) -> set[str]:
        """Another owner of the same object. A name that very many objects bear is told apart by namespace."""
        defined = {pair for text in written for pair in _defined(text)}
        found = self._where(lambda text: defined & _defined(text))
        return found if len(found) <= len(written) * _MANY else set()

    def _awaited(self, texts: Iterable[str]) -> set[str]:
        wanted = {pair for text in texts for pair in _dependencies(text)}
        return self._where(lambda text: wanted & _defined(text)) if wanted else set()

    def _definitions(self, written: list[str]) -> set[str]:
        """The CRDs of these objects or the charts that bring them, and the objects of these CRDs."""
        used = {group for text in written for group in _groups_used(text)}
        defined = {group for text in written for group in _groups_defined(text)}
        return self._where(lambda text: used & _groups_defined(text) or (defined and defined & _groups_used(text)))

    def _quotas(self, written: list[str], subjects: set[str]) -> set[str]:
        """A quota, and all the pods of its namespace."""
        if not any(_is_quota(text) or _has_pods(text) for text in written):
            return set()
        namespaces = {name for text in written for name in _NAMESPACE.findall(text)} | self._namespaces(subjects)

        def shares_namespace(path: str) -> bool:
            stated = self._namespaces({path})
            return bool(stated & namespaces) or not (stated or namespaces)

        quotas = set(filter(shares_namespace, self._where(_is_quota)))
        if not quotas and not any(map(_is_quota, written)):
            return set()
        return quotas | set(filter(shares_namespace, self._where(_has_pods)))

    def _admission(self, written: list[str], subjects: set[str]) -> set[str]:
        marks = ("pod-security.kubernetes.io/", "ValidatingAdmissionPolicy")
        if not any(mark in text for text in (*written, *self.texts.values()) for mark in marks):
            return set()
        from gitops_accel.pipeline.related_admission import admission_files

        return admission_files(self.texts, written, subjects, self._namespaces, _defined)

    def _namespaces(self, paths: set[str]) -> set[str]:
        """Those that the files state, or are put in."""
        names = {name for path in paths for name in _NAMESPACE.findall(self.texts.get(path, ""))}
        given = {name for path in self._above(paths) for name in _NAMESPACE.findall(self.texts[path])}
        return names | (given - _CONTROLLER_NAMESPACES)

    def _devices(self, written: list[str], around: list[str]) -> set[str]:
        """Operators and their config for a pod that asks for a device, and such pods too for an operator."""
        is_operator = any(map(_OPERATOR.search, around))
        if not is_operator and not any(map(_DEVICE.search, written)):
            return set()
        operators = self._where(_OPERATOR.search)
        operators |= self._named_by([self.texts[path] for path in operators])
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

    def _above(self, paths: Iterable[str], preferred: set[str] | None = None) -> set[str]:
        """What builds or deploys these files. With `preferred`, a few of a widely shared file's users are enough."""

        def users(path: str) -> Iterable[str]:
            found = set(self._users.get(path, ()))
            for folder in filter(self._users.__contains__, folders_above(path)):
                if self._built.get(folder) == path:
                    found |= self._users[folder]
                else:
                    found |= self._users[folder] & (self._sets if folder in self._built else self.deployers)
            if preferred is None or len(found) <= _MANY:
                return found
            return found & preferred or [min(found)]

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
    return any(version.startswith("kustomize.toolkit.") for version in versions) or bool(
        {"Application", "ApplicationSet"} & set(kinds)
    )


def _has_pods(text: str) -> bool:
    return "containers" in text and set(_OWN_KIND.findall(text)) not in ({"HelmRelease"}, {"CustomResourceDefinition"})


def _adds_devices(text: str) -> bool:
    """Whether it may ask for devices, scale what does, or release a chart of this repository."""
    if "HorizontalPodAutoscaler" in text or ("HelmRelease" in text and "GitRepository" in text):
        return True
    return ("limits" in text or "requests" in text) and re.search(_EXTENDED_AMOUNT, text) is not None


def _is_quota(text: str) -> bool:
    return any(kind in text for kind in _QUOTAS) and not _QUOTAS.isdisjoint(_KIND.findall(text))


@cache
def _defined(text: str) -> frozenset[tuple[str, str]]:
    """Kinds and names."""
    found = set()
    for document in text.split("\n---"):
        if "configMapGenerator" in document:
            found |= {("ConfigMap", name) for name in _NAME.findall(document.partition("configMapGenerator")[2])}
        elif (kind := _OWN_KIND.search(document)) and (metadata := _METADATA.search(document)):
            found |= {(kind[1], name) for name in _NAME.findall(metadata[0])}
        elif "metadata" in document:
            found |= set(product(_KIND.findall(document), _NAME.findall(document)))
    return frozenset(found)


@cache
def _dependencies(text: str) -> frozenset[tuple[str, str]]:
    if "dependsOn" not in text:
        return frozenset()
    names = [name for _, block in _DEPENDS_ON.findall(text) for name in _NAME.findall(block)]
    return frozenset(product(_ORDERED.intersection(_KIND.findall(text)), names))


@cache
def _referred(text: str) -> frozenset[str]:
    return frozenset(_REFERENCE.findall(text))


def _groups_used(text: str) -> set[str]:
    return {version.partition("/")[0] for version in _API_VERSION.findall(text)}


@cache
def _groups_defined(text: str) -> set[str]:
    charts = (chart_facts(name) or {} for name in _CHART.findall(text)) if "chart" in text else ()
    brought = {group for facts in charts for group in facts.get("groups", ())}
    return brought.union(_GROUP.findall(text) if "CustomResourceDefinition" in text else ())
