"""Containers that ask for several replicas of a shared GPU."""

from collections.abc import Iterator

from gitops_accel.accelerators.nvidia.sharing import MPS, PoolSharing, sharing_of
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.container_amounts import Amount, container_amounts
from gitops_accel.core.finding import Finding, note, warning
from gitops_accel.core.hooks import Refusal
from gitops_accel.core.objects import Workload
from gitops_accel.core.placement import Placement
from gitops_accel.core.wording import join

checks = Checks()
_ONE_REPLICA = "nvidia-one-replica-per-container"


@checks.fit
def one_replica_per_container(workload: Workload, demand: Demand, pool: Pool, context: Context) -> Iterator[Refusal]:
    for resource, amount, sharing in _several_replicas(workload, demand, pool):
        if sharing.one_per_container:
            cause = "shares its GPUs through MPS" if sharing.strategy == MPS else "sets failRequestsGreaterThanOne"
            cause += f" (set at {sharing.set_at})" if sharing.set_at else ""
            verdict = "refuses" if sharing.certain else "by default refuses"
            yield Refusal(
                _ONE_REPLICA,
                f"this container asks for {amount.number} {resource}, and the device plugin {verdict} more than 1",
                amount.field,
                cause,
                f"request 1 {resource}",
                certain=sharing.certain,
            )


@checks.placed
def may_land_on_shared_gpus(placement: Placement, context: Context) -> Iterator[Finding]:
    """The scheduler cannot tell a replica from a GPU, so another pool that suits the pod does not keep it off."""
    if not any(outcome.takes and not outcome.refusals for outcome in placement.outcomes):
        return
    shared = [
        (outcome.fit.pool.name, *found)
        for outcome in placement.outcomes
        if not outcome.fit.obstacles
        for found in _several_replicas(placement.workload, placement.asked.demand, outcome.fit.pool)
    ]
    if not shared:
        return
    refusing = [entry for entry in shared if entry[-1].one_per_container]
    pools = join(dict.fromkeys(entry[0] for entry in refusing or shared), "or", most=4)
    _, resource, amount, _ = (refusing or shared)[0]
    hint = f"request 1 {resource}, or select a pool whose GPUs are not shared"
    if refusing:
        message = f"this pod may be scheduled to {pools}, where a container that asks for more than 1 {resource} fails"
        yield warning(_ONE_REPLICA, amount.field, message, hint)
    else:
        message = f"on {pools}, {amount.number} {resource} are time slices, which promise no more compute than 1"
        yield note("nvidia-several-time-slices", amount.field, message, hint)


def _several_replicas(workload: Workload, demand: Demand, pool: Pool) -> Iterator[tuple[str, Amount, PoolSharing]]:
    for resource, in_all in demand.requests.items():
        if resource.startswith("nvidia.com/") and in_all > 1 and (sharing := sharing_of(pool, resource)):
            for amount in container_amounts(workload.all_containers, resource):
                if amount.number > 1:
                    yield resource, amount, sharing
