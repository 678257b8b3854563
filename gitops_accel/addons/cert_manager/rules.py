"""Charts that cannot install without cert-manager."""

from collections.abc import Iterator

from gitops_accel.addons.cert_manager import FACTS
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, note

checks = Checks()
_NAME = "cert-manager"


@checks.whole
def is_installed(context: Context) -> Iterator[Finding]:
    for release in context.releases:
        if release.chart not in FACTS["neededBy"]:
            continue
        switch = FACTS["neededBy"][release.chart]
        value = release.values.at(switch).value if switch else True
        if (value or (value is None and release.complete)) and not _is_in_sight(context):
            yield note(
                "cert-manager-missing",
                release.at,
                f"the chart {release.chart} fails to install without cert-manager, which these files do not install",
                "install it first, unless the cluster has it",
            )


def _is_in_sight(context: Context) -> bool:
    """Any sign of it counts: a release, one of its kinds, or an object that is named after it."""
    if context.cluster and any(_NAME in pool.addons for pool in context.cluster.pools):
        return True
    if any(_NAME in (release.chart or "") for release in context.releases):
        return True
    return any(_NAME in item.api_version or _NAME in item.name for item in (*context.everywhere, *context.crds))
