"""Kueue's checks. Their modules load only when the inputs use Kueue."""

from collections.abc import Iterable, Iterator

from gitops_accel.addons.kueue import CLUSTER_QUEUE, FLAVOR, LOCAL_QUEUE, QUEUE_LABEL
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.taints import Toleration
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding
from gitops_accel.core.hooks import Refusal
from gitops_accel.core.objects import ChartRelease, KubeObject, Workload

checks = Checks()


def _concerns(workload: Workload, context: Context) -> bool:
    root = workload.owner.root
    holders = (root.map_at("metadata"), workload.metadata.mapping, root.map_at("spec", "jobTemplate", "metadata"))
    blocks = [holder[part] for holder in holders for part in ("labels", "annotations") if part in holder]
    return bool(context.of_kind(LOCAL_QUEUE)) or any(type(block) is dict and QUEUE_LABEL in block for block in blocks)


@checks.kind(CLUSTER_QUEUE, LOCAL_QUEUE, FLAVOR)
def queue_object(item: KubeObject, context: Context) -> Iterator[Finding]:
    from gitops_accel.addons.kueue import admission, references, versions

    yield from admission.check(item)
    yield from versions.check_object(item, context)
    yield from references.check(item, context)


@checks.chart("kueue")
def kueue_release(release: ChartRelease, context: Context) -> Iterable[Finding]:
    from gitops_accel.addons.kueue import config, versions

    return (*versions.check_release(release, context), *config.check_values(release.values))


@checks.whole
def queued_workloads(context: Context) -> Iterator[Finding]:
    by_owner: dict[int, list[Workload]] = {}
    for workload in context.workloads:
        if id(workload.owner) not in context.background and _concerns(workload, context):
            by_owner.setdefault(id(workload.owner), []).append(workload)
    for workloads in by_owner.values():
        from gitops_accel.addons.kueue import labels, quotas

        yield from labels.check(workloads, context)
        yield from quotas.check(workloads, context)


@checks.tolerate
def flavor_tolerations(workload: Workload, context: Context) -> Iterable[Toleration]:
    if not _concerns(workload, context):
        return ()
    from gitops_accel.addons.kueue import placing

    return placing.tolerations(workload, context)


@checks.fit
def flavors_lead_to_pool(workload: Workload, demand: Demand, pool: Pool, context: Context) -> Iterable[Refusal]:
    if not context.of_kind(CLUSTER_QUEUE):
        return ()
    from gitops_accel.addons.kueue import placing

    return placing.refusals(workload, demand, pool, context)
