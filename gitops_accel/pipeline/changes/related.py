"""The files that a change needs beside it, or may affect, picked by a text search."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import product

from gitops_accel.core.wording import closest
from gitops_accel.pipeline.changes.related_devices import (
    RELEASES,
    has_device,
    is_plugin,
    is_software,
    plugins_in,
    software_in,
)
from gitops_accel.pipeline.changes.related_wiring import APPLICATIONS, MANY, Wiring
from gitops_accel.pipeline.changes.text_search import (
    LEVEL_LABEL,
    POLICY_KIND,
    Texts,
    closure,
    defined,
    groups_used,
    kinds_in,
    values,
)
from gitops_accel.rules.wiring.providers import chart_facts

_CRD = "CustomResourceDefinition"
_DEPENDS_ON = r"(?m)^( *+)[^\n#]*?dependsOn(.*(?:\n\1[ #-].*)*)"
# The ends of the kinds that rules look up by name. An ordinary workload's use of the first sort is not followed.
_SETTINGS = ("ConfigMap", "Secret", "Service")
_ORIGINS = ("Repository", "Bucket", "Chart", "Project")
_CLASSES = ("PriorityClass", "RuntimeClass", "DeviceClass")
_REFERABLE = (*_SETTINGS, *_ORIGINS, *_CLASSES, "Queue", "Flavor", "PodGroup", "ResourceClaim", "ClaimTemplate")
_PROGRAMS = ("cheduler", "xtender", "device-plugin")
_ORDINARY_GROUPS = frozenset(
    {"v1", "apps", "batch", "autoscaling", "policy", "networking.k8s.io", "rbac.authorization.k8s.io", "storage.k8s.io"}
)
_ORDERED = frozenset({"Kustomization", "HelmRelease"})
_CHART = r"""(?m)(?:chart|url): .*?([\w-]+)["']?$"""
_SIZING = ("containers", "eplica", "parallelism", "limits", "resources", "amespace", "path", "value")
_EXTENDED_AMOUNT = r"""\w\.[\w-]+(?:/|~1)[\w.-]+["']?(?:: *["']?[\d$*&]|\s+value:)"""
# What the release of Argo CD must be new enough for.
_ARGOCD_KINDS, _SYNC_OPTIONS = (*APPLICATIONS, "AppProject"), "argocd.argoproj.io/sync-options"
_QUOTAS = frozenset({"ResourceQuota", "LimitRange"})
# What makes the pods of several objects count together against a quota.
_GROUPING = ("PodGroup", "group-name", "pod-group", "HorizontalPodAutoscaler")


class Index:
    """All paths are absolute."""

    def __init__(self, root: str, texts: Mapping[str, str]) -> None:
        self.texts = Texts(texts)
        self.wiring = Wiring(root, self.texts)

    def related(self, named: Iterable[str], old: Mapping[str, str], sums_devices: bool = False) -> set[str]:
        """`old` has the former text of each file whose meaning changed. A policy may sum a namespace's devices.

        What the files need is picked for all that they hold, and what they may break only for what was altered.
        """
        texts, wiring = self.texts.of, self.wiring
        changed = {*named, *old}
        below = {path: wiring.below(path, f"{texts.get(path, '')}\n---\n{old.get(path, '')}") for path in changed}
        subjects = changed.union(*below.values())
        altered = [part for path, text in old.items() for part in _differing_documents(text, texts.get(path, ""))]
        altered += [texts[path] for path in set().union(*(below[path] for path in old))]
        # A file that feeds a generator is known by the generator's name.
        altered += self._generators(old)
        written = list({*(texts[path] for path in subjects if path in texts), *altered, *self._generators(changed)})
        above = wiring.above(changed)
        around = [*written, *(texts[path] for path in above)]
        definitions = self._definitions(written) | self._instances(altered)
        picked = self._referrers(written, altered) | self._quotas(written, altered, subjects)
        picked |= self._devices(written, around) | self._queue_chains(subjects)
        picked |= self._admission(written, altered, subjects) | self._argocd_release(written, altered)
        picked = wiring.beside(subjects, picked) | subjects | above | definitions
        picked |= self._namesakes(written, subjects) | self._named_by(written) | self._near_misses(written)
        if sums_devices and any(word in text for text in written for word in _SIZING):
            picked |= self.texts.where(_adds_devices, texts)
        # Whether a CRD comes in time hangs on what the deployers wait for.
        if awaited := self._awaited(around if definitions else written):
            picked |= awaited | closure(awaited, lambda path: self._awaited([texts[path]]))
        picked |= wiring.above(picked, picked)
        # The sources, projects and variables of whatever deploys all this.
        picked |= self._named_by([texts[path] for path in picked & wiring.deployers])
        return (picked | wiring.above(picked, picked)) & texts.keys()

    def _generators(self, paths: Iterable[str]) -> list[str]:
        users = (self.texts.of[user] for path in paths for user in self.wiring.users.get(path, ()))
        return [text for text in users if "configMapGenerator" in text]

    @cached_property
    def _settings(self) -> set[str]:
        return self.texts.mentioning(kind for kind in self.texts.kinds if kind.endswith(_SETTINGS))

    @cached_property
    def _of_concern_to_all(self) -> set[str]:
        """The files that even an ordinary workload may need by name."""
        kinds = (kind for kind in self.texts.kinds if kind.endswith(_REFERABLE) and not kind.endswith(_SETTINGS))
        return self.texts.mentioning(kinds) | self.texts.holding(_PROGRAMS, self.texts.mentioning(["ConfigMap"]))

    def _named_by(self, referrers: Iterable[str]) -> set[str]:
        """Of an object that every app has a copy of, the right one is read with its unit."""
        names: set[str] = set()
        followed: set[str] = set()
        for text in referrers:
            names |= _referred(text)
            followed |= set() if _is_ordinary(text) else _referred(text)
        among = self.texts.narrowed(followed, self._settings) | self.texts.narrowed(names, self._of_concern_to_all)
        holders: dict[tuple[str, str], list[str]] = {}
        for path in sorted(among):
            for kind, name in defined(text := self.texts.of[path]):
                is_link = name in followed or not kind.endswith(_SETTINGS) or not _is_ordinary(text)
                if name in names and kind.endswith(_REFERABLE) and is_link:
                    holders.setdefault((kind, name), []).append(path)
        above = self.wiring.above
        return {path for paths in holders.values() if len(paths) <= MANY or not above(paths[:1]) for path in paths}

    def _near_misses(self, written: list[str]) -> set[str]:
        """A reference to what no file has is a finding only beside the object that was meant."""
        wanted = {name for text in written for name in _references(text)}
        if not wanted:
            return set()
        holders: dict[str, str] = {}
        for path in sorted(self._of_concern_to_all | self.texts.mentioning(_ORDERED)):
            for kind, name in defined(self.texts.of[path]):
                if kind in _ORDERED or kind.endswith(_REFERABLE):
                    holders.setdefault(name, path)
        return {holders[meant] for name in wanted - holders.keys() if (meant := closest(name, holders))}

    def _referrers(self, written: Iterable[str], altered: Iterable[str]) -> set[str]:
        """For a source or a dependency that is as it was, a few of its users stand for all."""
        fresh = {identity for text in altered for identity in defined(text)}
        # For each name, whether it matters to ordinary workloads too.
        names: dict[str, bool] = {}
        found: set[str] = set()
        for text in written:
            for kind, name in defined(text):
                if kind in _ORDERED or kind.endswith(_ORIGINS):
                    users = self._users_of(kind, name)
                    found.update(users if (kind, name) in fresh else sorted(users)[:2])
                elif kind.endswith(_REFERABLE):
                    names[name] = names.get(name) or not kind.endswith(_SETTINGS) or not _is_ordinary(text)

        def refers(text: str) -> bool:
            concerns_all = [names[name] for name in names.keys() & _referred(text)]
            return any(concerns_all) or (bool(concerns_all) and not _is_ordinary(text))

        return found | self.texts.where(refers, self.texts.narrowed(names))

    def _users_of(self, kind: str, name: str) -> set[str]:
        if kind in _ORDERED:
            among = self.texts.holding([name], self.texts.mentioning([kind]))
            return self.texts.where(lambda text: (kind, name) in _dependencies(text), among)
        among = self.texts.holding([name], self.wiring.deployers | self.texts.mentioning([kind]))
        return self.texts.where(lambda text: name in _referred(text) and not _is_ordinary(text), among)

    def _queue_chains(self, subjects: set[str]) -> set[str]:
        """With Kueue, a job names a LocalQueue, that a ClusterQueue, and that its flavors."""
        texts = self.texts.of

        def queued(paths: Iterable[str]) -> set[str]:
            return {path for path in paths if "kueue.x-k8s.io" in texts.get(path, "")}

        users = queued(subjects) | closure(queued(subjects), lambda path: queued(self._referrers([texts[path]], ())))
        return users | closure(users, lambda path: queued(self._named_by([texts[path]])))

    def _namesakes(self, written: list[str], subjects: set[str]) -> set[str]:
        """Another owner of the same object. A name that very many objects bear is told apart by namespace."""
        if not any(map(self.wiring.is_wired, subjects)):
            written = [text for text in written if not _is_ordinary(text)]
        found = self.texts.defining({identity for text in written for identity in defined(text)})
        return found if len(found) <= len(written) * MANY else set()

    def _awaited(self, texts: Iterable[str]) -> set[str]:
        return self.texts.defining({identity for text in texts for identity in _dependencies(text)})

    def _definitions(self, written: list[str]) -> set[str]:
        """The CRDs of these objects, or the charts that bring them."""
        if not (used := {group for text in written for group in groups_used(text)} - _ORDINARY_GROUPS):
            return set()
        charts = self.texts.holding(["chart"], self.wiring.deployers | self.texts.mentioning(RELEASES))
        among = charts | self.texts.holding(used, self.texts.mentioning([_CRD]))
        return self.texts.where(lambda text: used & _groups_defined(text), among)

    def _instances(self, altered: list[str]) -> set[str]:
        groups = {group for text in altered for group in _groups_defined(text)}
        return self.texts.where(lambda text: groups & groups_used(text), self.texts.narrowed(groups))

    def _quotas(self, written: list[str], altered: list[str], subjects: set[str]) -> set[str]:
        """The quotas over a pod, and the pods under an altered quota."""
        quotas, is_altered = self.texts.mentioning(_QUOTAS), any(_QUOTAS & kinds_in(text) for text in altered)
        is_grouped = any(word in text for text in written for word in _GROUPING)
        if not is_altered and not (quotas and (is_grouped or any(map(_has_pods, written)))):
            return set()
        namespaces = {name for text in written for name in values("amespace", text)} | self.wiring.namespaces(subjects)

        def shares_namespace(path: str) -> bool:
            stated = self.wiring.namespaces([path])
            return bool(stated & namespaces) or not (stated or namespaces)

        quotas = set(filter(shares_namespace, quotas))
        if is_altered or (quotas and is_grouped):
            counted = self.texts.where(_has_pods, self.texts.of) | self.texts.holding(_GROUPING)
        else:
            counted = self.texts.holding(_GROUPING) if quotas else set()
        return quotas | set(filter(shares_namespace, counted))

    def _admission(self, written: list[str], altered: list[str], subjects: set[str]) -> set[str]:
        is_marked = any(mark in text for text in written for mark in (LEVEL_LABEL, POLICY_KIND))
        if not (is_marked or POLICY_KIND in self.texts.kinds or self.texts.holding([LEVEL_LABEL])):
            return set()
        from gitops_accel.pipeline.changes.related_admission import admission_files

        return admission_files(self.texts, written, altered, subjects, self.wiring.namespaces)

    def _argocd_release(self, written: list[str], altered: list[str]) -> set[str]:
        """Argo CD's controller for the objects that it reads, and those objects for an altered controller."""
        found: set[str] = set()
        if any(map(_is_argocd_controller, altered)):
            found = self.texts.mentioning(_ARGOCD_KINDS) | self.texts.holding([_SYNC_OPTIONS])
        if found or any(map(_is_read_by_argocd, written)):
            found |= self.texts.where(
                _is_argocd_controller, self.texts.mentioning(("StatefulSet", "Deployment", "Pod"))
            )
        return found

    def _devices(self, written: list[str], around: list[str]) -> set[str]:
        """Operators and their config for a pod that asks for a device, and such pods too for an operator."""
        serves_pods = any(map(is_software, around)) or any(map(is_plugin, written))
        if serves_pods or any(has_device(text) or "Node" in kinds_in(text) for text in written):
            software = software_in(self.texts)
        elif limited := {name for text in written if LEVEL_LABEL in text for _, name in defined(text)}:
            software = {path for path in software_in(self.texts) if limited & self.wiring.namespaces([path])}
        else:
            return set()
        software |= self._named_by([self.texts.of[path] for path in software])
        software |= plugins_in(self.texts) if software or serves_pods else set()
        if serves_pods:
            software |= self.texts.where(has_device, self.texts.of) | self.texts.mentioning(["Node"])
        return software


def _differing_documents(old: str, new: str) -> set[str]:
    return set(old.split("\n---")) ^ set(new.split("\n---"))


@cache
def _is_ordinary(text: str) -> bool:
    """Whether it has only everyday built-in objects, and no scheduler or device plugin."""
    groups = groups_used(text)
    return bool(groups) and groups <= _ORDINARY_GROUPS and not any(word in text for word in _PROGRAMS)


def _is_argocd_controller(text: str) -> bool:
    return "application-controller" in text and "argocd" in text and "containers" in text


def _is_read_by_argocd(text: str) -> bool:
    return "argoproj.io/" in text and (_SYNC_OPTIONS in text or not kinds_in(text).isdisjoint(_ARGOCD_KINDS))


def _has_pods(text: str) -> bool:
    return "containers" in text and {kind for kind, _ in defined(text)} not in ({"HelmRelease"}, {_CRD})


def _adds_devices(text: str) -> bool:
    """Whether it may ask for devices, scale what does, or release a chart of this repository."""
    if "HorizontalPodAutoscaler" in text or ("HelmRelease" in text and "GitRepository" in text):
        return True
    return ("limits" in text or "requests" in text) and re.search(_EXTENDED_AMOUNT, text) is not None


@cache
def _dependencies(text: str) -> frozenset[tuple[str, str]]:
    if "dependsOn" not in text:
        return frozenset()
    names = [name for _, block in re.findall(_DEPENDS_ON, text) for name in values(r"\bname", block)]
    return frozenset(product(_ORDERED & kinds_in(text), names))


@cache
def _referred(text: str) -> frozenset[str]:
    hosts = re.findall(r"urlPrefix.*?//([\w-]+)", text) if "urlPrefix" in text else ()
    return frozenset((*values("(?:[nN]ame|[qQ]ueue|project|[cC]onfig[mM]ap)", text), *hosts))


def _references(text: str) -> Iterator[str]:
    """The names that surely refer to a queue, a claim, a project, a source or a dependency."""
    if any(word in text for word in ("ueue", "resourceClaim", "project")):
        yield from values(r"(?:[qQ]ueue(?:-?[nN]ame)?|project|resourceClaim\w*Name)", text)
    for block in re.findall(r"(?:sourceRef|chartRef|flavors)\b(.*\n?.*\n?.*\n?.*)", text) if "/v" in text else ():
        yield from values(r"\bname", block)[:1]
    yield from (name for _, name in _dependencies(text))


@cache
def _groups_defined(text: str) -> set[str]:
    charts = (chart_facts(name) or {} for name in re.findall(_CHART, text)) if "chart" in text else ()
    brought = {group for facts in charts for group in facts.get("groups", ())}
    return brought.union(values("group", text) if _CRD in text else ())
