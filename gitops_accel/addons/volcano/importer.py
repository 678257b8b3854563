"""The scheduler that a release of Volcano runs."""

from collections.abc import Sequence

from gitops_accel.addons.volcano.scheduler import name_in_values
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Context
from gitops_accel.core.importing import Draft
from gitops_accel.core.objects import ChartRelease


def express(release: ChartRelease, context: Context, listed: Sequence[Pool], draft: Draft) -> None:
    if release.values.at("custom.scheduler_enable").value is not False:
        draft.schedulers.append(name_in_values(release.values))


def pool_keys(pool: Pool, draft: Draft) -> None:
    """It serves no nodes of its own."""
