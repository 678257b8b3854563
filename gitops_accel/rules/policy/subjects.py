"""The pod templates that a policy judges, each with the namespace that it will be in."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from gitops_accel.cluster.names import is_extended_resource
from gitops_accel.core.check import Context
from gitops_accel.core.finding import Finding
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.pod_demand import demand_of
from gitops_accel.core.units import Unit
from gitops_accel.delivery.lock import LOCK, fingerprint, parse_lock
from gitops_accel.rules.policy.model import Facts, Subject
from gitops_accel.source.kustomizations import folders_above
from gitops_accel.source.placeholders import PLACEHOLDER

_UNBUILT = "its kustomization was not built, and may change this"


class Found(NamedTuple):
    subject: Subject
    # Points a finding at the files, where the pod was rendered from a chart.
    trace: Callable[[Finding], Iterable[Finding]]
    # True where it is judged in another scope, and only adds to the sums here.
    is_background: bool = False


class GeneratedFiles:
    """Knows gitops-accel's own output by the lock of its tree. The comment at its top could be pasted anywhere."""

    def __init__(self) -> None:
        self._locks: dict[str, dict[str, set[str]]] = {}

    def __contains__(self, path: str) -> bool:
        path = os.path.abspath(path)
        for folder in folders_above(path):
            if (lock := self._lock(folder)) and (ours := lock.get(os.path.relpath(path, folder).replace(os.sep, "/"))):
                with suppress(OSError), open(path, "rb") as file:
                    return fingerprint(file.read()) in ours
        return False

    def _lock(self, folder: str) -> dict[str, set[str]]:
        if folder not in self._locks:
            self._locks[folder] = {}
            with suppress(OSError, ValueError), open(os.path.join(folder, LOCK), "rb") as file:
                self._locks[folder] = parse_lock(file.read())
        return self._locks[folder]


def subjects_in(context: Context, facts: Facts, generated: GeneratedFiles) -> Iterator[Found]:
    holders: dict[int, list[Unit]] = {}
    for unit in context.units:
        for item in unit.objects:
            holders.setdefault(id(item), []).append(unit)
    for workload in context.workloads:
        owner = workload.owner
        if owner.path in generated:
            continue
        units = holders.get(id(owner), [])
        doubt = _UNBUILT if any(unit.awaits_build for unit in units) else ""
        for namespace in dict.fromkeys(_namespace_in(unit, owner) for unit in units) or [owner.namespace]:
            subject = _subject(workload, context, facts, namespace, doubt)
            yield Found(subject, lambda item: (item,), id(owner) in context.background)
    for rendering in context.renderings:
        release, inner = rendering.release, context.around(rendering)
        if release.owner and release.owner.path in generated:
            continue
        for workload in rendering.workloads:
            namespace = workload.owner.namespace
            # A release without a namespace is rendered in `default`.
            if namespace is None or (namespace == "default" and not release.namespace):
                namespace = release.namespace
            yield Found(_subject(workload, inner, facts, namespace), rendering.trace)


def _namespace_in(unit: Unit, item: KubeObject) -> str | None:
    """A unit leaves Argo CD's default namespace off custom kinds, which may be cluster-wide."""
    if item.namespace or not unit.owner or item.kind.startswith("Cluster"):
        return item.namespace
    return unit.owner.root.at("spec.destination.namespace").text


def known_namespace(namespace: str | None) -> str | None:
    return None if not namespace or PLACEHOLDER.search(namespace) else namespace


def _subject(workload: Workload, context: Context, facts: Facts, namespace: str | None, doubt: str = "") -> Subject:
    requests = demand_of(workload, context).demand.requests
    resources = {name: amount for name, amount in requests.items() if is_extended_resource(name)}
    return Subject(workload, context, facts, known_namespace(namespace), resources, doubt)
