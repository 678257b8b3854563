"""Rules for the values of any Helm release."""

import os
from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding
from gitops_accel.core.objects import ChartRelease
from gitops_accel.source.kustomizations import FILE_NAMES
from gitops_accel.source.releases import kustomize_releases

checks = Checks()


@checks.chart("*")
def release_values(release: ChartRelease, context: Context) -> Iterator[Finding]:
    yield from release.problems
    if release.folder:
        from gitops_accel.rules.helm.local import check_local

        yield from check_local(release, release.folder, context)
    elif f"{release.chart}.yaml" in context.chart_files():
        from gitops_accel.rules.helm.values import review_published

        yield from review_published(release.chart, release.version, release.repository, release.values, context)


@checks.whole
def kustomize_values(context: Context) -> Iterator[Finding]:
    for path in sorted({path for unit in context.units for path in unit.files}):
        if os.path.basename(path) in FILE_NAMES:
            for release in kustomize_releases(os.path.relpath(path)):
                yield from release_values(release, context)
