"""Taking components out of a cluster: tests, then custom resources, then their operator."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gitops_accel.core.component import Component
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join
from gitops_accel.delivery.controller import Controller
from gitops_accel.delivery.files import command, delete_command
from gitops_accel.delivery.helm import uninstall_command
from gitops_accel.delivery.objects import is_kept, kubectl_name, namespace_flag, resource_of
from gitops_accel.delivery.order import NAMESPACES
from gitops_accel.delivery.renames import (
    APPLICATIONS,
    HELM_RELEASES,
    KUSTOMIZATIONS,
    Names,
    has_new_root,
    names_of,
    target,
)
from gitops_accel.delivery.reruns import TEST_LABEL, is_run

# By component: its `order` of installation, the commands that `remove` it, its `names`, and what it `needs`.
# Where true: it is a `test`, Argo CD would run its `deleteHooks`, and it is `leaving` in a staged removal.
Inventory = Mapping[str, Mapping[str, Any]]
_IN_STAGES = "put the folder back as Git has it, and run generate --staged"


def inventory(spec: Spec, arranged: Sequence[Component]) -> Inventory:
    """The commands name no file of the tree, so they still work once the component has left it."""
    return {item.name: _entry(spec, item, order) for order, item in enumerate(arranged) if item.name != NAMESPACES}


def _entry(spec: Spec, component: Component, order: int) -> dict[str, Any]:
    names, release = names_of(spec, component), component.release
    optional = {
        "needs": [name for name in component.needs if name != NAMESPACES],
        "test": component.test,
        "deleteHooks": spec.delivery.tool == "argocd" and release and release.skips_uninstall_hooks,
    }
    entry = {"order": order, "remove": list(dict.fromkeys(_commands(component, names))), "names": names}
    return entry | {key: value for key, value in optional.items() if value}


def is_sound_entry(name: str, entry: Mapping[str, Any]) -> bool:
    """Whether a recorded entry is safe to use: its name is a folder's, and its texts are printed."""
    commands, needs, names = entry.get("remove"), entry.get("needs", []), entry.get("names", {})
    return (
        re.fullmatch(r"\w[-\w.]*", name) is not None
        and type(entry.get("order")) is int
        and isinstance(commands, list)
        and isinstance(needs, list)
        and isinstance(names, dict)
        and all(isinstance(text, str) and text.isprintable() for text in (*commands, *needs, *names.values()))
        and all(map(_is_removal, commands))
    )


def _is_removal(line: str) -> bool:
    """One command as `command` writes it, so a shell finds nothing to expand."""
    try:
        return line.startswith(("kubectl delete ", "helm uninstall ")) and command(*shlex.split(line)) == line
    except ValueError:
        return False


def names_in(components: Inventory) -> dict[str, Names]:
    return {name: entry.get("names", {}) for name, entry in components.items()}


def _last_first(components: Inventory) -> list[str]:
    return sorted(components, key=lambda name: (-components[name]["order"], name))


def retired(old: Inventory, new: Inventory) -> list[str]:
    """In the order in which to remove them."""
    return [name for name in _last_first(old) if name not in new]


def left_behind(old: Inventory, new: Inventory) -> list[str]:
    """The commands for all that the new tree lacks. Without a controller, nothing prunes a component that stays."""
    staying = {line for entry in new.values() for line in entry["remove"]}

    def is_unpruned(name: str) -> bool:
        return name not in new or all(side[name].get("names", {}).get("tool") == "helm" for side in (old, new))

    lines = (line for name in _last_first(old) if is_unpruned(name) for line in old[name]["remove"])
    return [line for line in lines if line not in staying]


def crds_at_risk(old: Inventory, new: Inventory) -> list[str]:
    return [name for name in retired(old, new) if old[name].get("deleteHooks") and not old[name].get("leaving")]


def is_ordered_by_git(spec: Spec, old: Inventory, new: Inventory) -> bool:
    """Whether one push removes them in order, and keeps their CRDs."""
    if spec.delivery.tool == "helm" or crds_at_risk(old, new):
        return False
    names = retired(old, new)
    has_order = any(need in names for name in names for need in old[name].get("needs", ()))
    return not has_order or (spec.delivery.tool == "argocd" and Controller(spec).has("reversePrune"))


def removal_steps(spec: Spec, old: Inventory, new: Inventory) -> list[str]:
    """Commands, and comments that start with `#`."""
    commands = left_behind(old, new)
    if not commands:
        return []
    if has_new_root(names_in(old), names_in(new)):
        return ["# Remove these in a commit of their own, before the tree changes its name or its tool."]
    if spec.delivery.tool == "helm":
        return ["# install.sh removes nothing. Run these first, in order.", *commands]
    controller = Controller(spec)
    if is_ordered_by_git(spec, old, new):
        if spec.delivery.tool == "flux":
            return ["# Commit and push: none of them needs another."]
        return [
            "# Commit and push: Argo CD prunes them, each before what it needs.",
            "# Apply bootstrap/ only once they are gone: Argo CD deletes only what the project allows.",
        ]
    if spec.delivery.tool == "argocd":
        reason = f"Argo CD {controller.version} does not prune the waves in reverse"
        if charts := crds_at_risk(old, new):
            reason = f"Argo CD runs the delete hooks of {join(charts)}, which delete CRDs and all their objects"
        return [f"# {reason}.", f"# Do not push this in one commit: {_IN_STAGES}."]
    root = ("kustomization", controller.root_name, "--namespace", controller.namespace)
    return [
        f"# Flux deletes separate Kustomizations in no order. To keep the order by Git alone, {_IN_STAGES}.",
        "# Or run these before you push.",
        command("flux", "suspend", *root),
        *commands,
        "# Push, and wait until Flux has fetched the commit.",
        command("flux", "resume", *root),
    ]


def _commands(component: Component, names: Names) -> Iterator[str]:
    if names["tool"] == "argocd":
        yield delete_command(*target(APPLICATIONS, names["owner"]))
    elif names["tool"] == "flux":
        # A Kustomization goes before its objects' finalizers have run. Deleting them again waits for that.
        yield delete_command(*target(KUSTOMIZATIONS, names["owner"]))
        if component.release:
            yield delete_command(*target(HELM_RELEASES, names["helmRelease"]))
        yield from _delete_objects(component)
    else:
        if component.release:
            yield uninstall_command(component.release, component.namespace)
        yield from _delete_objects(component)


def _delete_objects(component: Component) -> Iterator[str]:
    for item in reversed(component.objects):
        if component.test and is_run(item):
            resource = resource_of(item["apiVersion"], item["kind"])
            yield delete_command(resource, *namespace_flag(item), "-l", f"{TEST_LABEL}={component.name}")
        elif not is_kept(item):
            yield delete_command(kubectl_name(item), *namespace_flag(item))
