"""What is under a Kustomization's path."""

import os
from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, finding, note, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.units import Unit
from gitops_accel.rules.builtin.check import is_namespaced
from gitops_accel.rules.wiring.flux.graph import KUSTOMIZATION, SOURCES, targets
from gitops_accel.rules.wiring.ownership import flux_policy, is_settled
from gitops_accel.source.kustomizations import folders_above

checks = Checks()


@checks.kind(KUSTOMIZATION)
def path_contents(owner: KubeObject, context: Context) -> Iterator[Finding]:
    for unit in (unit for unit in context.units if unit.owner is owner):
        if unit.reach == "missing":
            yield _missing_path(unit, owner, context)
        yield from _strays(unit, owner, context)
        if unit.complete:
            yield from _namespaces(unit, owner)
            for item in unit.objects:
                if item.group_kind == "batch/Job":
                    yield from _job(item, owner)


def _source_of(owner: KubeObject) -> tuple[str | None, ...]:
    reference = owner.root.at("spec.sourceRef")
    return reference["kind"].text, reference["name"].text, reference["namespace"].text or owner.namespace


def _git_sources(owner: KubeObject, context: Context) -> list[KubeObject]:
    return targets(owner.root.at("spec.sourceRef"), f"{SOURCES}/GitRepository", owner, context)


def _reads_this_tree(unit: Unit, owner: KubeObject) -> bool:
    """Whether `owner` is itself deployed from its Git source, so that it and its path are always of one commit."""
    if _source_of(owner)[0] != "GitRepository" or not is_settled(unit):
        return False
    above = unit.parent
    while above:
        if above.owner and _source_of(above.owner) == _source_of(owner):
            return True
        above = above.parent
    return os.path.abspath(owner.path) in unit.files


def _missing_path(unit: Unit, owner: KubeObject, context: Context) -> Finding:
    sources = _git_sources(owner, context)
    may_have_more = any(
        source.root["spec"][key].value for source in sources for key in ("include", "recurseSubmodules")
    )
    is_certain = sources and not may_have_more and _reads_this_tree(unit, owner)
    path = owner.root.at("spec.path")
    message, hint = f"this repository has no folder {path.text}", "write the path from the repository's root"
    return finding("error" if is_certain else "warning", "flux-missing-path", path, message, hint)


def _strays(unit: Unit, owner: KubeObject, context: Context) -> Iterator[Finding]:
    sources = _git_sources(owner, context)
    for stray in {stray.span().path: stray for stray in reversed(unit.strays)}.values():
        span = stray.span()
        folders = folders_above(os.path.abspath(span.path))
        if any(os.path.isfile(os.path.join(folder, ".sourceignore")) for folder in folders):
            continue
        if not any(source.root.at("spec.ignore").present for source in sources):
            what = "a cluster spec" if "gitopsAccel" in stray else "not a Kubernetes object"
            message = f"this is {what}, and {owner} takes it for a manifest, so its build fails"
            hint = "move it out of the path, or list only the manifests in a kustomization.yaml"
            is_certain = sources and _reads_this_tree(unit, owner)
            yield finding("error" if is_certain else "warning", "flux-stray-file", span, message, hint)


def _namespaces(unit: Unit, owner: KubeObject) -> Iterator[Finding]:
    # An owner with no namespace of its own is a base, which an overlay has yet to complete.
    if owner.root.at("spec.targetNamespace").present or not owner.namespace or not is_settled(unit):
        return
    for item in unit.objects:
        if not item.root.at("metadata.namespace").value and (
            is_namespaced(item) or item.group.endswith(".toolkit.fluxcd.io")
        ):
            message = f"{item} has no namespace, and {owner} gives it none"
            hint = "set metadata.namespace, namespace in the kustomization.yaml, or the Kustomization's targetNamespace"
            yield warning("flux-no-namespace", item.root.at("metadata.name"), message, hint)


def _job(job: KubeObject, owner: KubeObject) -> Iterator[Finding]:
    if flux_policy(job, "ssa", owner) == "ignore" or flux_policy(job, "reconcile", owner) == "disabled":
        return
    if (ttl := job.root.at("spec.ttlSecondsAfterFinished")).present:
        message = f"{owner} will run {job} again each time that it expires"
        yield warning("flux-job", ttl.key_span(), message, "remove ttlSecondsAfterFinished, or use a CronJob")
    elif (
        owner.root.at("spec.force").value is not True
        and flux_policy(job, "force", owner) != "enabled"
        and flux_policy(job, "ssa", owner) != "ifnotpresent"
    ):
        message = f"a Job's template cannot change, so an edit to {job} will make {owner} fail"
        hint = "annotate it with kustomize.toolkit.fluxcd.io/force: enabled"
        yield note("flux-job", job.root.at("metadata.name"), message, hint)
