"""Neuron checks. Each returns at once for what has nothing to do with Neuron."""

from collections.abc import Iterator

from gitops_accel.accelerators.neuron import CORE, DEVICE, FACTS
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding
from gitops_accel.core.hooks import Refusal
from gitops_accel.core.objects import ChartRelease, Workload

checks = Checks()
_RESOURCES = (DEVICE, CORE, FACTS["retired"])


@checks.workload
def neuron_pod(workload: Workload, context: Context) -> Iterator[Finding]:
    if any(request.resource in _RESOURCES for request in workload.requests()):
        from gitops_accel.accelerators.neuron.pods import check_pod

        yield from check_pod(workload, context)


@checks.fit
def legal_counts(workload: Workload, demand: Demand, pool: Pool, context: Context) -> Iterator[Refusal]:
    if DEVICE in demand.requests or CORE in demand.requests:
        from gitops_accel.accelerators.neuron.pods import refusals_on

        yield from refusals_on(pool, workload, context)


@checks.chart(FACTS["chartName"])
def neuron_release(release: ChartRelease, context: Context) -> Iterator[Finding]:
    from gitops_accel.accelerators.neuron.releases import check_release

    yield from check_release(release, context)


@checks.schedulers
def neuron_schedulers(context: Context) -> Iterator[str]:
    if any(release.chart == FACTS["chartName"] for release in context.releases):
        from gitops_accel.accelerators.neuron.releases import extended_schedulers

        yield from extended_schedulers(context)
