"""What Flux and Argo CD both get wrong when asked to: shared objects, and Nodes that they may delete."""

from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.units import Unit
from gitops_accel.core.wording import join
from gitops_accel.rules.builtin.check import is_namespaced

checks = Checks()
_FLUX = "kustomize.toolkit.fluxcd.io"
_OPTIONS = "argocd.argoproj.io/sync-options"


def flux_policy(item: KubeObject, name: str) -> str:
    metadata, key = item.root["metadata"], f"{_FLUX}/{name}"
    return (metadata["annotations"][key].text or metadata["labels"][key].text or "").lower()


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
        if root.owner is None and not any(path.endswith("kustomization.yaml") for path in root.files):
            continue
        spec = owner.root["spec"]
        for item in unit.objects:
            # Sharing a Namespace is common, and harmless until one owner is removed.
            if item.kind == "Namespace" or not item.root.at("metadata.name").text or "${" in item.name:
                continue
            if flux_policy(item, "ssa") in ("merge", "ifnotpresent", "ignore"):
                continue
            namespace = spec["targetNamespace"].text or item.namespace or spec.at("destination.namespace").text
            place = None if is_namespaced(item) is False else namespace
            # A second source with the same layout may be another repository.
            source = spec.at("sourceRef.name").text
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
        spec = unit.owner.root["spec"]
        if unit.owner.group == _FLUX:
            common = spec.at("commonMetadata.annotations")
            missing = [
                f"{_FLUX}/{name}: {allowed[0]}"
                for name, allowed in (("prune", ("disabled",)), ("ssa", ("merge", "ifnotpresent", "ignore")))
                if (flux_policy(item, name) or (common[f"{_FLUX}/{name}"].text or "").lower()) not in allowed
                and (name != "prune" or spec["prune"].value is not False)
            ]
            hint = f"annotate it with {join(missing)}"
        else:
            written = (item.root.at("metadata.annotations")[_OPTIONS].text or "").split(",")
            options = {*map(str.strip, written), *spec.at("syncPolicy.syncOptions").texts}
            missing = [
                guard
                for guard in ("ServerSideApply=true", "Prune=false", "Delete=false")
                if options.isdisjoint((guard, guard.replace("false", "confirm")))
            ]
            hint = f"add {','.join(missing)} to its annotation {_OPTIONS}"
        if missing:
            message = f"{unit.owner} may delete {item}, or take over fields that others set"
            yield warning("unguarded-node", item.root.at("metadata.name"), message, hint)
