"""HAMi's checks. Each decides here whether it has work, and only then imports it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gitops_accel.accelerators.hami import FACTS, GPU, NAME, SHARES
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding
from gitops_accel.core.hooks import Cap, Refusal
from gitops_accel.core.objects import ChartRelease, Workload

if TYPE_CHECKING:
    from gitops_accel.core.placement import Placement

checks = Checks()
_OWNERS_ANNOTATIONS = (("metadata", "annotations"), ("spec", "jobTemplate", "metadata", "annotations"))


@checks.workload
def requests(workload: Workload, context: Context) -> Iterator[Finding]:
    devices = [item for item in workload.requests() if item.amount.value != 0 and _is_hamis(item.resource, context)]
    # A whole GPU is HAMi's business only where it is installed or named.
    if devices and (context.cluster or context.mentions(NAME) or any(item.resource != GPU for item in devices)):
        from gitops_accel.accelerators.hami.pod_rules import check_pod

        yield from check_pod(workload, devices, context)


def _is_hamis(resource: str, context: Context) -> bool:
    known = context.catalog.find(resource) if "/" in str(resource) else None
    return resource == GPU or (known is not None and known.left_to == FACTS["scheduler"])


@checks.workload
def annotations(workload: Workload, context: Context) -> Iterator[Finding]:
    # Other controllers may copy their own annotations to their pods.
    owners = _OWNERS_ANNOTATIONS if workload.owner.group in ("apps", "batch") else ()
    root, metadata, spec = workload.owner.root, workload.metadata, workload.spec
    keys = [*metadata.map_at("annotations"), *metadata.map_at("labels"), *spec.map_at("nodeSelector")]
    text = " ".join([*keys, *(key for path in owners for key in root.map_at(*path))])
    if "hami" in text or "nvidia" in text:
        from gitops_accel.accelerators.hami.annotations import check_annotations

        elsewhere = [metadata["labels"], spec["nodeSelector"], *map(root.follow, owners)]
        yield from check_annotations(workload, elsewhere)


@checks.fit
def shares_fit(workload: Workload, demand: Demand, pool: Pool, context: Context) -> Iterator[Refusal | Cap]:
    if any(demand.requests.get(name) for name in (GPU, *SHARES)):
        from gitops_accel.accelerators.hami.fit import rulings

        yield from rulings(workload, demand, pool, context)


@checks.placed
def may_land_on_shared_gpus(placement: "Placement", context: Context) -> Iterator[Finding]:
    if GPU in placement.asked.demand.requests:
        from gitops_accel.accelerators.hami.fit import stray_landing

        yield from stray_landing(placement)


@checks.chart(NAME)
def release_suits_cluster(release: ChartRelease, context: Context) -> Iterator[Finding]:
    if context.cluster:
        from gitops_accel.accelerators.hami.release_rules import check_release

        yield from check_release(release, context.cluster, context)
