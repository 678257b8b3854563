"""A change of spec or of record, as it reaches the installed software: new versions, and deletions."""

from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.core.component import Component
from gitops_accel.core.field import Field
from gitops_accel.core.finding import has_errors
from gitops_accel.core.wording import join
from gitops_accel.delivery.layout import delivered
from gitops_accel.delivery.objects import CRD, brings_crds, group_kind, is_kept
from gitops_accel.delivery.removal import inventory, names_in, removal_steps
from gitops_accel.delivery.renames import renames
from gitops_accel.pipeline.comparing.sides import Side
from gitops_accel.pipeline.comparing.version_changes import VersionChange, change_facts, version_changes
from gitops_accel.pipeline.compiling.pins import Built, build


class Deletion(NamedTuple):
    component: str
    what: str
    cautions: tuple[str, ...] = ()


class Lifecycle(NamedTuple):
    versions: tuple[VersionChange, ...] = ()
    # In order.
    deletions: tuple[Deletion, ...] = ()
    kept: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()


def compare_software(old: Side, new: Side) -> tuple[Lifecycle, list[str]]:
    """The changes, and notices. A node list says nothing of software."""
    if not (old.sources and new.sources):
        return Lifecycle(), []
    before, _ = build(old.sources, old.record)
    after, findings = build(new.sources, new.record)
    if before is None or after is None or has_errors(findings):
        return Lifecycle(), ["a spec does not generate, so versions and deletions were not worked out"]
    return _lifecycle(before, after), []


def _lifecycle(old: Built, new: Built) -> Lifecycle:
    versions = version_changes(old, new)
    spec = new.installation.spec
    before, after = delivered(old.installation), delivered(new.installation)
    was, now = inventory(old.installation.spec, before), inventory(spec, after)
    renamed = list(renames(names_in(was), names_in(now)))
    deletions = (
        *(Deletion(item.component or "the whole tree", item.message, (item.hint,)) for item in renamed),
        *_deletions(old, before, after),
    )
    if not deletions:
        return Lifecycle(versions)
    steps = [*(step for item in renamed for step in item.steps), *removal_steps(spec, was, now)]
    return Lifecycle(versions, deletions, tuple(_kept(old, new, before, after)), tuple(steps))


def _contents(component: Component) -> list[str]:
    """What goes with a component, the last to be applied first."""
    contents = []
    if release := component.release:
        contents.append(f"Helm release {release.name} in {component.namespace}, and all that it made")
    for item in reversed(component.objects):
        if not is_kept(item):
            where = f" in {namespace}" if (namespace := item["metadata"].get("namespace")) else ""
            contents.append(f"{item['kind']} {item['metadata']['name']}{where}")
    return contents


def _system_of(built: Built, component: Component) -> str | None:
    bundles = built.installation.bundles
    return next((name for name in bundles for item in bundles[name].components if item.name == component.name), None)


def _loses_crds(system: str | None, component: Component, tool: str) -> bool:
    """`deletesCrds` is true, or names the value that makes it so."""
    switch = change_facts(system).get("deletesCrds", False) if system else False
    if not (component.release and switch) or (component.release.skips_uninstall_hooks and tool != "argocd"):
        return False
    values: Field = component.settings.derive(component.release.values)
    return switch is True or values.at(switch).value is True


def _deletions(old: Built, before: list[Component], after: list[Component]) -> Iterator[Deletion]:
    staying = {what for component in after for what in _contents(component)}
    for component in reversed(before):
        system, cautions = _system_of(old, component), []
        if component.release and system:
            cautions += old.installation.bundles[system].guide.removal
            if _loses_crds(system, component, old.installation.spec.delivery.tool):
                cautions.append(f"The chart deletes these CRDs, and all their objects: {join(component.release.crds)}.")
        for what in _contents(component):
            if what not in staying:
                yield Deletion(component.name, what, tuple(cautions))


def _kept(old: Built, new: Built, before: list[Component], after: list[Component]) -> Iterator[str]:
    names = {component.name for component in after}
    gone = [component for component in before if component.name not in names]
    for name in dict.fromkeys(need for component in gone for need in component.needs):
        if users := [item.name for item in new.installation.components if name in item.needs and not item.test]:
            yield f"{name}, which {join(users)} still {'need' if len(users) > 1 else 'needs'}"
    tool = old.installation.spec.delivery.tool
    for component in gone:
        release = component.release
        if release and brings_crds(release) and not _loses_crds(_system_of(old, component), component, tool):
            yield f"the CRDs of {component.name}" + (f": {', '.join(release.crds)}" if release.crds else "")
    still = {(item["kind"], item["metadata"]["name"]) for component in after for item in component.objects}
    for item in (item for component in before for item in component.objects if is_kept(item)):
        if (item["kind"], name := item["metadata"]["name"]) not in still:
            yield f"CRD {name}" if group_kind(item) == CRD else f"Namespace {name}, and what users keep in it"
    if gone:
        yield "the nodes' labels and taints that you set"
