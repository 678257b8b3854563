"""The pod templates among the inputs, placed on a cluster model. No rule is run."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gitops_accel.cluster.fit import NODE_NAME, Obstacle
from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.quantity import format_quantity, parse_quantity
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import Taint
from gitops_accel.core.check import Context
from gitops_accel.core.field import Span
from gitops_accel.core.finding import Finding, Unchecked
from gitops_accel.core.naming import MARKER
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.placement import Outcome, Placement, placement_of
from gitops_accel.core.wording import join
from gitops_accel.pipeline.checking.context import new_context
from gitops_accel.pipeline.checking.severity import regrade
from gitops_accel.pipeline.checking.tidying import tidy
from gitops_accel.pipeline.modelling.model import Model
from gitops_accel.source.discovery import read_paths
from gitops_accel.source.inventory import Inventory
from gitops_accel.source.repository.scopes import scopes_of
from gitops_accel.spec.config import Config


class Inputs(NamedTuple):
    inventory: Inventory
    config: Config
    # What kept a file, or part of one, from being read.
    findings: list[Finding]
    unchecked: list[Unchecked]
    # As kustomize and Flux build them.
    objects: list[KubeObject]


class Planned(NamedTuple):
    """One pod template on one cluster."""

    placement: Placement
    # Why `fit` is an estimate. Empty where it is exact.
    caveats: tuple[str, ...]

    @property
    def workload(self) -> Workload:
        return self.placement.workload

    @property
    def namespace(self) -> str:
        return self.workload.owner.namespace or "default"

    @property
    def span(self) -> Span:
        return self.workload.spec.key_span() if self.workload.role else self.workload.owner.root["kind"].span()

    @property
    def replicas_known(self) -> bool:
        return self.workload.per_node or self.workload.replicas is not None

    @property
    def replicas(self) -> int:
        """A DaemonSet's are its nodes, and an unknown count is 1."""
        if self.workload.per_node:
            return self.fit
        return 1 if self.workload.replicas is None else self.workload.replicas

    @property
    def fit(self) -> int:
        return self.placement.copies

    @property
    def falls_short(self) -> bool:
        return self.fit < max(self.replicas, 1)

    def pools(self) -> dict[str, int]:
        """The copies that each pool which takes the pod holds."""
        return self.placement.by_pool

    def refusals(self) -> dict[str, str]:
        """Each other pool's reason."""
        return {item.fit.pool.name: _reason(item) for item in self.placement.outcomes if not item.takes}


def read_inputs(paths: Iterable[str], config: Config) -> Inputs:
    sources, unreadable = read_paths(paths, config.excludes)
    inventory = Inventory(
        [
            source
            for source in sources
            if not config.is_at(source.path) and not any(MARKER in document for document in source.documents)
        ]
    )
    for problem in unreadable:
        inventory.add_unreadable(problem)
    built = {id(item): item for scope in scopes_of(inventory) for item in scope.objects}
    order = {id(item): index for index, item in enumerate(inventory.objects)}
    objects = sorted(built.values(), key=lambda item: order.get(id(item), len(order)))
    findings = regrade(tidy([*config.findings, *inventory.sift(inventory.findings)]), config)
    return Inputs(inventory, config, findings, sorted(set(inventory.unchecked)), objects)


def place(inputs: Inputs, model: Model) -> tuple[list[Planned], Context]:
    """In the order of the inputs, whatever the model."""
    inventory = inputs.inventory
    context = new_context(model, None, inputs.objects, inventory.documents, inputs.config)
    unfilled = set(map(id, inventory.with_placeholders))
    placements = filter(None, (placement_of(workload, context) for workload in context.workloads))
    return [Planned(item, tuple(_caveats(item, id(item.workload.owner) in unfilled))) for item in placements], context


def _caveats(placement: Placement, has_placeholders: bool) -> Iterator[str]:
    yield from placement.caveats
    if placement.may_run_elsewhere:
        yield "nodes that the spec does not list may take it too"
    if has_placeholders:
        yield "its placeholders are not filled in"
    if not placement.workload.containers:
        yield "no container could be read in it"
    unread = (item.resource for item in placement.workload.requests() if parse_quantity(item.amount.value) is None)
    yield from (f"leaves out {name}, whose amount is not a quantity" for name in dict.fromkeys(unread))


def _reason(outcome: Outcome) -> str:
    """Unlike a finding, this looks up no position and no near miss: a plan needs one per pool and workload."""
    pool = outcome.fit.pool
    vendors = [refusal.reason for refusal in outcome.refusals if refusal.certain]
    return "; ".join(dict.fromkeys([*vendors, *(_worded(obstacle, pool) for obstacle in outcome.fit.obstacles)]))


def _worded(obstacle: Obstacle, pool: Pool) -> str:
    subject = obstacle.subject
    if isinstance(subject, Taint):
        return f"the pod does not tolerate {subject}"
    if isinstance(subject, Requirement):
        if subject.key == NODE_NAME:
            return f"{'has no node' if subject.operator == 'In' else 'is only'} {join(subject.values, 'or')}"
        if subject.key in pool.labels:
            return f"has {subject.key}={pool.labels[subject.key]}"
        if subject.key in pool.members.by_label:
            return f"has no usable node with {subject}"
        return f"has no label {subject.key}"
    if obstacle.kind == "too-small":
        return f"has {format_quantity(pool.allocatable[subject], subject)} {subject} per node"
    if obstacle.kind == "absent":
        domain = subject.partition("/")[0] + "/"
        others = [name for name in pool.allocatable if name.startswith(domain)]
        return f"has no {subject}" + (f", only {join(others, most=4)}" if others else "")
    return "has no nodes" if obstacle.kind == "no-nodes" else "matches no term of the node affinity"
