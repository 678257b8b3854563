"""Taking components out of a cluster: tests, then custom resources, then their operator."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gitops_accel.core.component import Component, Manifest
from gitops_accel.core.spec import Spec
from gitops_accel.delivery.controller import Controller
from gitops_accel.delivery.files import command
from gitops_accel.delivery.helm import uninstall_command
from gitops_accel.delivery.objects import CRD, group_kind, kubectl_name, namespace_flag, resource_of
from gitops_accel.delivery.order import NAMESPACES
from gitops_accel.delivery.reruns import TEST_LABEL, is_run

# By component: its `order` of installation, and the commands that `remove` it.
Inventory = Mapping[str, Mapping[str, Any]]


def is_kept(item: Manifest) -> bool:
    return group_kind(item) in (CRD, "Namespace")


def inventory(spec: Spec, arranged: Sequence[Component]) -> Inventory:
    """The commands name no file of the tree, so they still work once the component has left it."""
    return {
        item.name: {"order": order, "remove": list(dict.fromkeys(_commands(spec, item)))}
        for order, item in enumerate(arranged)
        if item.name != NAMESPACES
    }


def retired(old: Inventory, new: Inventory) -> list[str]:
    """In the order in which to remove them."""
    return sorted(old.keys() - new.keys(), key=lambda name: (-old[name]["order"], name))


def removal_steps(spec: Spec, old: Inventory, new: Inventory) -> list[str]:
    """Commands, and comments that start with `#`."""
    names = retired(old, new)
    commands = [line for name in names for line in old[name]["remove"]]
    if not names:
        return []
    if spec.delivery.tool == "helm":
        return ["# install.sh removes nothing. Run these first, in order.", *commands]
    if spec.delivery.tool == "argocd":
        return [
            "# Commit and push: Argo CD prunes the waves in reverse.",
            "# Apply bootstrap/ only once they are gone: Argo CD deletes only what the project allows.",
        ]
    flux = Controller(spec)
    root = ("kustomization", flux.root_name, "--namespace", flux.namespace)
    return [
        "# Flux deletes separate Kustomizations in no order. Run these before you push.",
        command("flux", "suspend", *root),
        *commands,
        "# Push, and wait until Flux has fetched the commit.",
        command("flux", "resume", *root),
    ]


def _commands(spec: Spec, component: Component) -> Iterator[str]:
    if spec.delivery.tool == "flux":
        yield from _with_flux(Controller(spec), component)
    elif spec.delivery.tool == "helm":
        if component.release:
            yield uninstall_command(component.release, component.namespace)
        yield from _delete_objects(component)


def _with_flux(flux: Controller, component: Component) -> Iterator[str]:
    """A Kustomization goes before its objects' finalizers have run. Deleting them again waits for that."""
    name = f"kustomizations.kustomize.toolkit.fluxcd.io/{flux.name_of(component.name)}"
    yield _delete(name, "--namespace", flux.namespace)
    if component.release:
        existing = component.settings["helmRelease"]
        name = f"helmreleases.helm.toolkit.fluxcd.io/{existing['name'].text or component.release.name}"
        yield _delete(name, "--namespace", existing["namespace"].text or component.namespace)
    if not component.test:
        yield from _delete_objects(component)


def _delete_objects(component: Component) -> Iterator[str]:
    for item in reversed(component.objects):
        if component.test and is_run(item):
            resource = resource_of(item["apiVersion"], item["kind"])
            yield _delete(resource, *namespace_flag(item), "-l", f"{TEST_LABEL}={component.name}")
        elif not is_kept(item):
            yield _delete(kubectl_name(item), *namespace_flag(item))


def _delete(*target: str) -> str:
    return command("kubectl", "delete", "--ignore-not-found", *target)
