"""Whether some pool has the labels that a pod selects and the devices that it asks for."""

from collections.abc import Iterator

from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.quantity import parse_quantity
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.objects import Workload
from gitops_accel.core.wording import join, suggestion
from gitops_accel.rules.resource_names import advertised_devices

checks = Checks()
_TERMS = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[]"


@checks.workload
def placement(workload: Workload, context: Context) -> Iterator[Finding]:
    cluster = context.cluster
    if cluster is None:
        return
    selector = [
        (Requirement(key, "In", (field.value,)), field)
        for key, field in workload.spec["nodeSelector"].entries()
        if field.text is not None
    ]
    terms = [
        [_requirement(item) for item in term["matchExpressions"].elements()] for term in workload.spec.find(_TERMS)
    ]
    control_plane = Pool("", 0, {}, (), {})
    misses = {
        pool.name: min((_misses(cluster, pool, [*selector, *term]) for term in terms or [[]]), key=len)
        for pool in (*cluster.pools, control_plane)
    }
    if all(misses.values()):
        requirement, field = min((misses[pool.name] for pool in cluster.pools), key=len)[0]
        values = sorted({pool.labels[requirement.key] for pool in cluster.pools if requirement.key in pool.labels})
        hint = suggestion("".join(requirement.values[:1]), values) if values else "label a pool, or drop this"
        yield error("selector-matches-no-pool", field, f"no pool that the rest selects has {requirement}", hint)
        return
    pools = [pool for pool in cluster.pools if not misses[pool.name]]
    for name, amount, _ in workload.requests():
        known = context.catalog.find(name)
        if (
            known
            and known.accelerator
            and parse_quantity(amount.value)
            and not any(pool.allocatable.get(name) for pool in pools)
        ):
            offered = advertised_devices(cluster._replace(pools=tuple(pools)))
            hint = f"request {join(offered, 'or')}" if offered else "add a pool that has it"
            yield error("unknown-resource-name", amount.key_span(), f"no pool advertises {name} to this pod", hint)


def _requirement(expression: Field) -> tuple[Requirement, Field]:
    return Requirement(
        expression["key"].text or "", expression["operator"].text or "", tuple(expression["values"].texts)
    ), expression["key"]


def _misses(cluster: Cluster, pool: Pool, wanted: list[tuple[Requirement, Field]]) -> list[tuple[Requirement, Field]]:
    return [pair for pair in wanted if cluster.satisfies(pool, pair[0]) is False]
