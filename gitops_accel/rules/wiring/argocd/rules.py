"""The Argo CD rules, together. Each module is imported once its subject is met."""

from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding
from gitops_accel.core.objects import KubeObject

checks = Checks()
APPLICATION, APPLICATION_SET, PROJECT = (
    f"argoproj.io/{kind}" for kind in ("Application", "ApplicationSet", "AppProject")
)


@checks.kind("*")
def sync_annotations(item: KubeObject, context: Context) -> Iterator[Finding]:
    holders = (item.root.map_at("metadata"), item.root.map_at("spec", "template", "metadata"))
    blocks = [holder[part] for holder in holders for part in ("annotations", "labels") if part in holder]
    if any("argo" in key for block in blocks if type(block) is dict for key in block):
        from gitops_accel.rules.wiring.argocd.annotations import check_annotations

        yield from check_annotations(item, item.root["metadata"], item.root.at("spec.template.metadata"), context)


@checks.whole
def applications(context: Context) -> Iterator[Finding]:
    if not any(map(context.of_kind, (APPLICATION, APPLICATION_SET, PROJECT))):
        return
    from gitops_accel.rules.wiring.argocd import folders, paths, projects, sources, syncing, versions
    from gitops_accel.rules.wiring.argocd.apps import apps_in

    apps = apps_in(context)
    for module in (sources, paths, folders, projects, syncing, versions):
        yield from module.check(apps, context)
