"""The components as they are delivered: namespaces first, tests last."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

from gitops_accel.core.component import Component, Manifest, PodSecurity
from gitops_accel.core.spec import Spec
from gitops_accel.delivery.controller import Controller
from gitops_accel.delivery.objects import namespaces_of

NAMESPACES = "namespaces"
_BUILT_IN = ("default", "kube-node-lease", "kube-public", "kube-system")


def arrange(spec: Spec, components: Sequence[Component]) -> list[Component]:
    """Each result is a release or plain objects, never both, and needs no test."""
    tests = {item.name for item in components if item.test}
    parts = [part for item in components for part in _split(item)]
    last_part = {item.name: f"{item.name}-objects" for item in components if item.release and item.objects}
    namespaces = list(_namespaces(spec, parts))
    first = [Component(NAMESPACES, "", spec.field, objects=namespaces)] if namespaces else []
    arranged = list(first)
    for part in sorted(parts, key=lambda item: item.test):
        needs = [name if last_part.get(name) == part.name else last_part.get(name, name) for name in part.needs]
        needs = [item.name for item in first] + [name for name in needs if name not in tests]
        arranged.append(replace(part, needs=needs))
    return arranged


def _split(component: Component) -> list[Component]:
    if not (component.release and component.objects):
        return [component]
    objects = replace(component, name=f"{component.name}-objects", release=None, needs=[component.name], files={})
    return [replace(component, objects=[]), objects]


def _namespaces(spec: Spec, components: Sequence[Component]) -> Iterator[Manifest]:
    taken = _BUILT_IN if spec.delivery.tool == "helm" else (*_BUILT_IN, Controller(spec).namespace)
    users: dict[str, list[Component]] = {}
    for component in components:
        for name in namespaces_of(component):
            users.setdefault(name, []).append(component)
    for name in sorted(users.keys() - taken):
        if any(item.is_guest for item in users[name]):
            continue
        level = max((item.pod_security for item in users[name]), key=get_args(PodSecurity).index)
        metadata: Manifest = {"name": name}
        # Tests must not tighten a namespace that is not their own: it may hold an operator that others installed.
        if level == "privileged" or name.endswith("-tests") or not all(item.test for item in users[name]):
            metadata["labels"] = {"pod-security.kubernetes.io/enforce": level}
        yield {"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}
