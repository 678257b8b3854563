"""What Flux and Argo CD both get wrong when asked to: shared objects, and Nodes that they may delete."""

from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.units import Unit
from gitops_accel.core.wording import join
from gitops_accel.rules.builtin.check import is_namespaced
from gitops_accel.source.kustomizations import FILE_NAMES
from gitops_accel.source.repository.locating import same_repository_key

checks = Checks()
_FLUX = "kustomize.toolkit.fluxcd.io"
_SHARING = ("merge", "ifnotpresent", "ignore")
SYNC_OPTIONS = "argocd.argoproj.io/sync-options"


def flux_policy(item: KubeObject, name: str, owner: KubeObject) -> str:
    places = (owner.root.at("spec.commonMetadata"), item.root["metadata"])
    values = (place[part][f"{_FLUX}/{name}"].text for place in places for part in ("annotations", "labels"))
    return next(filter(None, values), "").lower()


def sync_options(item: KubeObject, owner: KubeObject) -> set[str]:
    written = (item.root.at("metadata.annotations")[SYNC_OPTIONS].text or "").split(",")
    return {*map(str.strip, written), *owner.root.at("spec.syncPolicy.syncOptions").texts}


def own_units(context: Context) -> list[Unit]:
    """The units that a controller applies to this scope's cluster."""
    here = {id(item) for item in context.objects} - context.background
    return [unit for unit in context.units if unit.owner and any(id(item) in here for item in unit.objects)]


def _root(unit: Unit) -> Unit:
    return _root(unit.parent) if unit.parent else unit


def is_settled(unit: Unit) -> bool:
    """Whether its owner is known as applied: nothing above it has a patch or a replacement that was not followed."""
    return unit.parent is None or (unit.parent.complete and is_settled(unit.parent))


@checks.whole
def two_owners(context: Context) -> Iterator[Finding]:
    owners: dict[tuple[object, ...], KubeObject] = {}
    for unit in own_units(context):
        # Loose Applications side by side may be alternatives, so only what one root deploys is compared.
        root, owner = _root(unit), unit.owner
        if owner is None or not (unit.complete and is_settled(unit)) or owner.root.at("spec.suspend").value is True:
            continue
        if root.owner is None and not any(path.endswith(FILE_NAMES) for path in root.files):
            continue
        spec = owner.root["spec"]
        # A second source with the same layout may be another repository.
        source = spec.at("sourceRef.name").text or same_repository_key((unit.source or spec)["repoURL"].text or "")
        for item in unit.objects:
            # Sharing a Namespace is common, and harmless until one owner is removed.
            if item.kind == "Namespace" or not item.root.at("metadata.name").text or "${" in item.name:
                continue
            if flux_policy(item, "ssa", owner) in _SHARING or flux_policy(item, "reconcile", owner) == "disabled":
                continue
            namespace = spec["targetNamespace"].text or item.namespace or spec.at("destination.namespace").text
            place = None if is_namespaced(item) is False else namespace
            first = owners.setdefault((id(root), source, unit.cluster, item.group_kind, place, item.name), owner)
            if (first.kind, first.namespace, first.name) != (owner.kind, owner.namespace, owner.name):
                message = f"{item} is applied by both {first} and {owner}"
                hint = "keep it in one of them: each overwrites the other, and either may prune it"
                yield warning("two-owners", item.root.at("metadata.name"), message, hint)


@checks.kind("Node")
def node_guards(item: KubeObject, context: Context) -> Iterator[Finding]:
    for unit in context.units:
        if unit.owner is None or not unit.complete or not any(item is other for other in unit.objects):
            continue
        if hint := (_flux_guards if unit.owner.group == _FLUX else _argo_guards)(item, unit.owner):
            message = f"{unit.owner} may delete {item}, or take over fields that others set"
            yield warning("unguarded-node", item.root.at("metadata.name"), message, hint)


def _flux_guards(node: KubeObject, owner: KubeObject) -> str | None:
    spec, missing = owner.root["spec"], []
    deletes = spec["prune"].value is not False or spec["deletionPolicy"].text in ("Delete", "WaitForTermination")
    if deletes and flux_policy(node, "prune", owner) != "disabled":
        missing.append(f"{_FLUX}/prune: disabled")
    if flux_policy(node, "ssa", owner) not in _SHARING:
        missing.append(f"{_FLUX}/ssa: merge")
    return f"annotate it with {join(missing)}" if missing else None


def _argo_guards(node: KubeObject, owner: KubeObject) -> str | None:
    options = sync_options(node, owner)
    if "Replace=true" in options:
        return "remove the sync option Replace=true, which overrides server-side apply"
    missing = [
        guard
        for guard in ("ServerSideApply=true", "Prune=false", "Delete=false")
        if options.isdisjoint((guard, guard.replace("false", "confirm")))
    ]
    return f"add {','.join(missing)} to its annotation {SYNC_OPTIONS}" if missing else None
