"""Rules for DeviceConfigs, and for releases of AMD's two charts."""

from collections.abc import Iterator

from gitops_accel.accelerators.amd.settings import DEVICE_CONFIG, OPERATOR, PLUGIN
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding
from gitops_accel.core.objects import ChartRelease, KubeObject

checks = Checks()


@checks.kind(DEVICE_CONFIG)
def written_config(item: KubeObject, context: Context) -> Iterator[Finding]:
    from gitops_accel.accelerators.amd.config_checks import check_config
    from gitops_accel.accelerators.amd.installs import written

    if not item.partial:
        yield from check_config(written(item), context)


@checks.chart(OPERATOR)
def default_config(release: ChartRelease, context: Context) -> Iterator[Finding]:
    from gitops_accel.accelerators.amd.config_checks import check_config
    from gitops_accel.accelerators.amd.installs import default_of

    if config := default_of(release):
        yield from check_config(config, context)


@checks.chart(PLUGIN)
def plugin_reaches_its_nodes(release: ChartRelease, context: Context) -> Iterator[Finding]:
    from gitops_accel.accelerators.amd.coverage import check_plugin_chart

    if context.cluster and release.complete:
        yield from check_plugin_chart(release, context.cluster)


@checks.whole
def configs_cover_the_nodes(context: Context) -> Iterator[Finding]:
    if context.of_kind(DEVICE_CONFIG) or any(release.chart in (OPERATOR, PLUGIN) for release in context.releases):
        from gitops_accel.accelerators.amd.coverage import check_scope

        yield from check_scope(context)
