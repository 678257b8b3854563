"""The checks for Intel GPUs. Each imports its code when it meets something that concerns it."""

from collections.abc import Iterable, Iterator

from gitops_accel.accelerators.intel_gpu import FACTS, OPERATOR_CHART, PLUGIN_CHART, PLUGIN_KIND
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.container_amounts import container_amounts
from gitops_accel.core.finding import Finding
from gitops_accel.core.hooks import Refusal
from gitops_accel.core.objects import ChartRelease, KubeObject, Workload
from gitops_accel.core.wording import plural

checks = Checks()


@checks.kind(PLUGIN_KIND)
def plugin_resource(item: KubeObject, context: Context) -> Iterable[Finding]:
    from gitops_accel.accelerators.intel_gpu.install_rules import check_resource

    return check_resource(item, context)


@checks.chart(OPERATOR_CHART, PLUGIN_CHART)
def chart_release(release: ChartRelease, context: Context) -> Iterable[Finding]:
    from gitops_accel.accelerators.intel_gpu.install_rules import check_operator_release, check_plugin_release

    return (check_plugin_release if release.chart == PLUGIN_CHART else check_operator_release)(release, context)


@checks.whole
def plugins_reach_their_nodes(context: Context) -> Iterable[Finding]:
    if not _has_plugins(context):
        return ()
    from gitops_accel.accelerators.intel_gpu.coverage import check_coverage

    return check_coverage(context)


@checks.foresee
def sharing_to_come(pools: tuple[Pool, ...], context: Context) -> tuple[Pool, ...]:
    if not _has_plugins(context):
        return pools
    from gitops_accel.accelerators.intel_gpu.coverage import revised_pools

    return revised_pools(pools, context)


@checks.fit
def shares_are_not_gpus(workload: Workload, demand: Demand, pool: Pool, context: Context) -> Iterator[Refusal]:
    for resource in FACTS["drivers"].values():
        if 1 < demand.requests.get(resource, 0) <= pool.allocatable.get(resource, 0):
            from gitops_accel.accelerators.intel_gpu.coverage import gpus_per_node

            gpus = gpus_per_node(pool)
            for amount in container_amounts(workload.all_containers, resource):
                if 0 < gpus < amount.number:
                    yield Refusal(
                        "intel-gpu-shares-exceed-gpus",
                        f"this container asks for {amount.number} {resource}, and gets at most {plural(gpus, 'GPU')}",
                        amount.field,
                        f"shares {plural(gpus, 'GPU')} per node",
                        f"request at most {gpus}",
                        certain=False,
                    )


def _has_plugins(context: Context) -> bool:
    return bool(context.of_kind(PLUGIN_KIND)) or any(release.chart == PLUGIN_CHART for release in context.releases)
