"""TPU checks. Each returns at once for a pod that has nothing to do with TPUs."""

from collections.abc import Iterator

from gitops_accel.accelerators.tpu import LABELS, RESOURCE
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.container_amounts import container_amounts
from gitops_accel.core.finding import Finding
from gitops_accel.core.hooks import Refusal
from gitops_accel.core.objects import KubeObject, Workload

checks = Checks()


@checks.workload
def tpu_pod(workload: Workload, context: Context) -> Iterator[Finding]:
    selects = f"{workload.spec.map_at('nodeSelector')} {workload.spec.map_at('affinity', 'nodeAffinity')}"
    asks = any(request.resource == RESOURCE for request in workload.requests())
    if asks or "tpu" in selects.lower() or LABELS["gpu"] in selects:
        from gitops_accel.accelerators.tpu.pods import check_pod

        yield from check_pod(workload, context)


@checks.kind("kueue.x-k8s.io/ResourceFlavor")
def tpu_flavor(flavor: KubeObject, context: Context) -> Iterator[Finding]:
    from gitops_accel.accelerators.tpu.labels import check_labels

    yield from check_labels(dict(flavor.root["spec"]["nodeLabels"].entries()), context)


@checks.fit
def whole_node(workload: Workload, demand: Demand, pool: Pool, context: Context) -> Iterator[Refusal]:
    asked, chips = demand.requests.get(RESOURCE, 0), pool.allocatable.get(RESOURCE, 0)
    if 0 < asked < chips and (amounts := container_amounts(workload.all_containers, RESOURCE)):
        message = f"a pod must request all {chips} TPU chips of its node, not {asked}"
        reason = f"has {chips} chips per node, which one pod takes together"
        yield Refusal("tpu-partial-node", message, amounts[-1].field, reason, f"request {chips}", 1, not workload.open)
