"""The extender puts all of a pod's shares on one GPU, though a node advertises the sum over its GPUs."""

from collections.abc import Iterator

from gitops_accel.accelerators.openxpu import FACTS
from gitops_accel.accelerators.openxpu.names import BY_SHARES
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.container_amounts import container_amounts
from gitops_accel.core.hooks import Cap, Refusal
from gitops_accel.core.objects import Workload

checks = Checks()


@checks.fit
def shares_fit_one_gpu(workload: Workload, demand: Demand, pool: Pool, context: Context) -> Iterator[Refusal | Cap]:
    for resource, names in BY_SHARES.items():
        if resource not in demand.requests or not (gpus := int(pool.allocatable.get(names.counts, 0))):
            continue
        per_gpu = int(pool.allocatable.get(resource, 0)) // gpus
        amounts = container_amounts(workload.containers, resource)
        asked = sum(amount.number for amount in amounts)
        if not asked or not per_gpu:
            continue
        if asked <= per_gpu:
            yield Cap(per_node=gpus * (per_gpu // asked))
            continue
        summed = " over its containers" if len(amounts) > 1 else ""
        yield Refusal(
            "openxpu-shares-exceed-gpu",
            f"this pod needs {asked} {resource}{summed}, and they must all come from one GPU",
            amounts[-1].field,
            f"has {per_gpu} shares per GPU",
            f"request at most {per_gpu} shares in one pod (a share is {FACTS['shareMiB']} MiB)",
        )
