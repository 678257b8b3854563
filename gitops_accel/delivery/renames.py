"""The names by which a cluster knows each component, and what a change of them does."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gitops_accel.core.component import Component
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join
from gitops_accel.delivery.controller import FACTS, Controller
from gitops_accel.delivery.files import command, delete_command
from gitops_accel.delivery.objects import helm_release_namespace
from gitops_accel.delivery.order import NAMESPACES

# `tool`; `storage` and `namespace`; and as namespace/name `release`, `helmRelease`, and the controller's objects:
# the `root`, the component's `owner`, and that of its `namespaces`.
Names = Mapping[str, str]
KUSTOMIZATIONS = "kustomizations.kustomize.toolkit.fluxcd.io"
HELM_RELEASES = "helmreleases.helm.toolkit.fluxcd.io"
APPLICATIONS = "applications.argoproj.io"
_SUSPEND = '{"spec":{"suspend":true}}'
# Without the annotation, Argo CD would put back the finalizers that run a chart's delete hooks.
_LET_GO = (
    '{"metadata":{"annotations":{"argocd.argoproj.io/skip-reconcile":"true"},"finalizers":null},'
    '"spec":{"syncPolicy":null}}'
)
_MOVED = {
    "flux": "Flux uninstalls the old one and installs it anew",
    "argocd": "Argo CD deletes the old objects, or leaves them running beside the new",
    "helm": "install.sh installs a second copy beside the old one",
}


class Rename(NamedTuple):
    # Empty for the whole tree.
    component: str
    message: str
    hint: str
    # Commands, and comments that start with `#`.
    steps: Sequence[str] = ()


def names_of(spec: Spec, component: Component) -> dict[str, str]:
    names: dict[str, str] = {"tool": spec.delivery.tool}
    if spec.delivery.tool != "helm":
        controller = Controller(spec)
        names["root"] = f"{controller.namespace}/{controller.root_name}"
        names["owner"] = f"{controller.namespace}/{controller.name_of(component.name)}"
        if NAMESPACES in component.needs:
            names["namespaces"] = f"{controller.namespace}/{controller.name_of(NAMESPACES)}"
    if release := component.release:
        names["release"] = f"{component.namespace}/{release.name}"
        if spec.delivery.tool == "flux":
            existing, home = component.settings["helmRelease"], helm_release_namespace(component)
            names["helmRelease"] = f"{home}/{existing['name'].text or release.name}"
            names["storage"] = existing["storageNamespace"].text or home
    elif not component.test and any(item["metadata"].get("namespace") for item in component.objects):
        names["namespace"] = component.namespace
    return names


def target(resource: str, qualified: str) -> list[str]:
    namespace, _, name = qualified.partition("/")
    return [f"{resource}/{name}", "--namespace", namespace]


def _patch(words: Sequence[str], patch: str) -> str:
    return command("kubectl", "patch", *words, "--type", "merge", "-p", patch)


def has_new_root(old: Mapping[str, Names], new: Mapping[str, Names]) -> bool:
    was, now = ({(names.get("tool"), names.get("root")) for names in side.values() if names} for side in (old, new))
    return bool(was and now) and was != now


def renames(old: Mapping[str, Names], new: Mapping[str, Names]) -> Iterator[Rename]:
    """Both are by component."""
    if has_new_root(old, new):
        yield _new_root([names for names in old.values() if names], next(iter(new.values())))
    for component, now in new.items():
        was = old.get(component, {})
        changed = [key for key in now if was.get(key, now[key]) != now[key]]
        if key := next((key for key in ("release", "storage", "namespace") if key in changed), None):
            yield _moved(component, key, was, now)
        elif "helmRelease" in changed:
            yield Rename(
                component,
                f"the HelmRelease {was['helmRelease']} becomes {now['helmRelease']}, and deleting the old one "
                "uninstalls the release that they share",
                "if this tree is in use, put helmRelease back, or take these steps",
                ["# Before you push:", _patch(target(HELM_RELEASES, was["helmRelease"]), _SUSPEND)],
            )


def _moved(component: str, key: str, was: Names, now: Names) -> Rename:
    what, settings = {
        "release": ("Helm release", "releaseName and namespace"),
        "storage": ("Helm storage namespace", "helmRelease.storageNamespace"),
        "namespace": ("namespace", "namespace"),
    }[key]
    return Rename(
        component,
        f"the {what} of {component} changes from {was[key]} to {now[key]}: {_MOVED[now['tool']]}",
        f"if this tree is in use, set {settings} to keep {was[key]}, or stop the workloads that need it first",
    )


def _new_root(old: Sequence[Names], now: Names) -> Rename:
    tool, root = old[0].get("tool"), old[0].get("root")
    owners = dict.fromkeys(names[key] for key in ("root", "owner", "namespaces") for names in old if key in names)
    if tool == now["tool"]:
        kinds = "Kustomization" if tool == "flux" else "Application"
        change = f"every {kinds} is renamed ({root} becomes {now['root']})"
        settings = ["name", "delivery.namespace", *(["delivery.destination"] if tool == "argocd" else [])]
    else:
        change, settings = f"the tree changes from {tool} to {now['tool']}", ["delivery.tool"]
    hint = f"if this tree is in use, undo the change of {join(settings, 'or')}, or take these steps"
    install = "# Push, and follow Install in the tree's README.md."
    if tool not in FACTS:
        steps = [install, "# Do not run `helm uninstall`, or the old install.sh, again."]
        return Rename("", f"{change}, which takes over what install.sh installed", hint, steps)
    steps = ["# Before you push, pause whatever applies bootstrap/, and make the old ones let go of their objects:"]
    if tool == "flux":
        targets = [target(KUSTOMIZATIONS, name) for name in owners]
        if now["tool"] != tool:
            targets += [target(HELM_RELEASES, names["helmRelease"]) for names in old if "helmRelease" in names]
        steps += [_patch(words, _SUSPEND) for words in targets]
    else:
        targets = [target(APPLICATIONS, name) for name in owners]
        steps += [_patch(words, _LET_GO) for words in targets]
    steps += [*(delete_command(*words) for words in targets), install]
    if tool == "argocd" and now["tool"] != tool:
        steps.append("# Argo CD made no Helm releases, so Helm may refuse the charts' objects as someone else's.")
    return Rename("", f"{change}, and deleting the old ones deletes all that they deployed", hint, steps)
