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
    metadata = item.root["metadata"]
    template = item.root["spec"]["template"]["metadata"]
    for holder in (metadata, template):
        if holder.mapping and any(
            "argo" in str(key) for part in ("annotations", "labels") for key in holder[part].mapping
        ):
            from gitops_accel.rules.wiring.argocd.annotations import check_annotations

            yield from check_annotations(item, metadata, template, context)
            return


@checks.whole
def applications(context: Context) -> Iterator[Finding]:
    if not any(map(context.of_kind, (APPLICATION, APPLICATION_SET, PROJECT))):
        return
    from gitops_accel.rules.wiring.argocd import folders, paths, projects, sources, syncing, versions
    from gitops_accel.rules.wiring.argocd.apps import apps_in

    apps = apps_in(context)
    for module in (sources, paths, folders, projects, syncing, versions):
        yield from module.check(apps, context)
