"""Flux's references between objects."""

from collections.abc import Iterator

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject

KUSTOMIZATION = "kustomize.toolkit.fluxcd.io/Kustomization"
HELM_RELEASE = "helm.toolkit.fluxcd.io/HelmRelease"
SOURCES = "source.toolkit.fluxcd.io"


def targets(reference: Field, group_kind: str, item: KubeObject, context: Context) -> list[KubeObject]:
    return context.named(group_kind, reference["name"].text, reference["namespace"].text or item.namespace)


def dependencies(item: KubeObject, context: Context) -> Iterator[tuple[Field, KubeObject]]:
    """Each `dependsOn` entry that can mean only one object."""
    for reference in item.root.at("spec.dependsOn").elements():
        found = targets(reference, item.group_kind, item, context)
        # One that has no namespace yet, and names a namespace, means its namesake there.
        if len(found) == 1 and not (found[0] is item and reference["namespace"].text and not item.namespace):
            yield reference, found[0]


def link(item: KubeObject, target: KubeObject, context: Context) -> Field:
    return next(reference for reference, found in dependencies(item, context) if found is target)


def chains(item: KubeObject, context: Context) -> dict[int, list[KubeObject]]:
    """By id, all that must be ready before `item`, with the shortest way from `item` to each."""
    found: dict[int, list[KubeObject]] = {}
    queue = [[item]]
    for chain in queue:
        for _, target in dependencies(chain[-1], context):
            if id(target) not in found:
                found[id(target)] = [*chain, target]
                queue.append(found[id(target)])
    return found


def waits(item: KubeObject) -> bool:
    return item.root.at("spec.wait").value is True or bool(item.root.at("spec.healthChecks").elements())
