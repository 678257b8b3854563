"""What a ClusterQueue offers: its groups of flavors, and the most that each can give."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from gitops_accel.addons.kueue import CLUSTER_QUEUE, FLAVOR, GROUP
from gitops_accel.addons.kueue.routes import one_named
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.quantity import Quantity, parse_quantity
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import Toleration, untolerated
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject, Workload, taints_in, tolerations_in


class Ceiling(NamedTuple):
    amount: Quantity
    at: Field
    # False where members of the cohort that are not in view may lend more.
    is_certain: bool


class Flavor(NamedTuple):
    name: str
    # The ResourceFlavor's spec; None where that is not in view.
    spec: Field | None
    ceilings: dict[str, Ceiling]

    @property
    def labels(self) -> dict[str, str]:
        return self.spec["nodeLabels"].strings if self.spec else {}

    @property
    def tolerations(self) -> list[Toleration]:
        return tolerations_in(self.spec["tolerations"]) if self.spec else [Toleration(operator="Exists")]

    def exceeded(self, amounts: Mapping[str, Quantity]) -> list[str]:
        """Devices first."""
        over = (name for name, most in self.ceilings.items() if amounts.get(name, 0) > most.amount)
        return sorted(over, key=lambda name: (not self.ceilings[name].is_certain, "/" not in name))

    def objection(self, workload: Workload, demand: Demand) -> tuple[str, Requirement | None] | None:
        """Why Kueue does not give it to this pod. It compares only the label keys that the flavor has."""
        if self.spec is None:
            return None
        labels = self.labels

        def clash(requirements: tuple[Requirement, ...]) -> Requirement | None:
            return next(
                (item for item in requirements if item.key in labels and not item.accepts(labels[item.key])), None
            )

        by_term = [clash(term.on_labels) for term in demand.terms]
        if wanted := clash(demand.selector) or (by_term[0] if by_term and all(by_term) else None):
            return f"has {wanted.key}={labels[wanted.key]}, and the pod selects {wanted}", wanted
        taints = taints_in(self.spec["nodeTaints"])
        blocking = untolerated(taints, [*tolerations_in(workload.spec["tolerations"]), *self.tolerations])
        if blocking and not workload.open:
            return f"has the taint {blocking[0]}, which the pod does not tolerate", None
        return None


class ResourceGroup(NamedTuple):
    covered: list[str]
    flavors: list[Flavor]


def may_be_on(labels: Mapping[str, str], pool: Pool, cluster: Cluster) -> bool:
    return all(cluster.satisfies(pool, Requirement(key, "In", (value,))) is not False for key, value in labels.items())


def groups_of(queue: KubeObject, context: Context) -> list[ResourceGroup]:
    known = _known_groups(context)
    if id(queue) not in known:
        known[id(queue)] = [
            ResourceGroup(group["coveredResources"].texts, list(_flavors(group, queue, context)))
            for group in queue.root.find("spec.resourceGroups[]")
        ]
    return known[id(queue)]


@lru_cache(maxsize=1)
def _known_groups(context: Context) -> dict[int, list[ResourceGroup]]:
    return {}


def _flavors(group: Field, queue: KubeObject, context: Context) -> Iterator[Flavor]:
    for entry in group["flavors"].elements():
        name = entry["name"].text or ""
        found = one_named(FLAVOR, name, queue, context)
        ceilings = {
            quota["name"].spelling: ceiling
            for quota in entry["resources"].elements()
            if (ceiling := _ceiling(quota, name, queue, context))
        }
        yield Flavor(name, found.root["spec"] if found else None, ceilings)


def _cohort(queue: KubeObject) -> str | None:
    return queue.root.at("spec.cohortName").text or queue.root.at("spec.cohort").text


def _ceiling(quota: Field, flavor: str, queue: KubeObject, context: Context) -> Ceiling | None:
    at = quota["nominalQuota"]
    nominal, limit = parse_quantity(at.value), parse_quantity(quota["borrowingLimit"].value)
    if nominal is None or nominal < 0:
        return None
    if not (cohort := _cohort(queue)):
        return Ceiling(nominal, at, True)
    if limit is not None:
        return Ceiling(nominal + max(limit, 0), at, True)
    lenders = [
        other for other in context.of_kind(CLUSTER_QUEUE) if _cohort(other) == cohort and other.name != queue.name
    ]
    # A Cohort object brings quota of its own, or a parent's.
    if not lenders or context.named(f"{GROUP}/Cohort", cohort):
        return None
    lent = (
        parse_quantity(theirs["lendingLimit" if theirs["lendingLimit"].present else "nominalQuota"].value) or 0
        for other in lenders
        for entry in other.root.find("spec.resourceGroups[].flavors[]")
        for theirs in entry["resources"].elements()
        if entry["name"].text == flavor and theirs["name"].value == quota["name"].value
    )
    return Ceiling(nominal + sum(lent), at, False)
