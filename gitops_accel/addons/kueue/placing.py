"""Kueue adds a flavor's labels and tolerations to the pods that it admits, which decides their pool."""

from collections import Counter
from collections.abc import Iterator

from gitops_accel.addons.kueue.config import config_of
from gitops_accel.addons.kueue.flavors import Flavor, ResourceGroup, groups_of, may_be_on
from gitops_accel.addons.kueue.routes import route_of
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.taints import Toleration, untolerated
from gitops_accel.core.check import Context
from gitops_accel.core.hooks import Refusal
from gitops_accel.core.objects import Workload
from gitops_accel.core.wording import join


def tolerations(workload: Workload, context: Context) -> list[Toleration]:
    """All that any flavor may add. `refusals` holds each to its own flavor."""
    if (route := route_of(workload, context)) is None:
        return []
    if route.queue is None:
        return [Toleration(operator="Exists")]
    return [
        item for group in groups_of(route.queue, context) for flavor in group.flavors for item in flavor.tolerations
    ]


def refusals(workload: Workload, demand: Demand, pool: Pool, context: Context) -> Iterator[Refusal]:
    route = route_of(workload, context)
    if route is None or route.queue is None or context.cluster is None:
        return
    counted = {name: amount for name, amount in demand.requests.items() if config_of(context).counts(name)}
    for group in groups_of(route.queue, context):
        usable = [item for item in group.flavors if not item.objection(workload, demand) and not item.exceeded(counted)]
        # With no usable flavor, the pod is not admitted at all, which has its own finding.
        if not usable or counted.keys().isdisjoint(group.covered):
            continue
        if not any(_leads_to(flavor, group, demand, pool, context.cluster) for flavor in usable):
            names = join((flavor.name for flavor in usable), "or")
            yield Refusal(
                "kueue-no-flavor",
                f"{route.queue} gives this pod the flavor {names}, which leads to no pool that can run it",
                route.at,
                f"is out of reach of the flavor {names}",
                f"use a queue with a flavor that selects and tolerates pool {pool.name}",
                certain=route.is_certain,
            )
            return


def _leads_to(flavor: Flavor, group: ResourceGroup, demand: Demand, pool: Pool, cluster: Cluster) -> bool:
    of_others = Counter(item for other in group.flavors if other is not flavor for item in other.tolerations)
    held = Counter(demand.tolerations) - of_others
    # A taint that no flavor tolerates is the scheduler's to report.
    is_tolerated = untolerated(pool.taints, held) == untolerated(pool.taints, demand.tolerations)
    return is_tolerated and may_be_on(flavor.labels, pool, cluster)
