"""A change of cluster in capacity terms: what the pools gain and lose, and which workloads that strands."""

from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.cluster.model import Cluster, key_matches
from gitops_accel.core.check import Context
from gitops_accel.core.crashes import without_repeats
from gitops_accel.core.field import Span
from gitops_accel.core.finding import Finding, Unchecked, has_errors
from gitops_accel.core.wording import plural
from gitops_accel.pipeline.comparing.lifecycle import Lifecycle
from gitops_accel.pipeline.comparing.pool_changes import DeviceChange, PoolChange, device_changes, paired, pool_changes
from gitops_accel.pipeline.comparing.steps import Step, steps_between
from gitops_accel.pipeline.modelling.model import Model
from gitops_accel.pipeline.planning.plan import NO_WORKLOADS
from gitops_accel.pipeline.planning.workloads import Planned, place, read_inputs
from gitops_accel.rules.scheduling.pods import nowhere
from gitops_accel.spec.config import NO_CONFIG, Config

_NO_PATHS = "no PATH was given, so no workload was checked"
_NO_LAYOUTS = "a node list does not say how its devices are set up, so drains were not worked out"


class Shift(NamedTuple):
    """One pod template, before and after."""

    old: Planned
    new: Planned
    span: Span
    reason: str
    hint: str = ""
    # Each a pool and what it says.
    details: tuple[tuple[str, str], ...] = ()


class Diff(NamedTuple):
    pools: list[PoolChange]
    devices: list[DeviceChange]
    # The workloads that stop fitting, those that start to, and those that fall short on both sides.
    stranded: list[Shift]
    freed: list[Shift]
    still_short: list[Shift]
    workloads: int
    findings: list[Finding]
    unchecked: list[Unchecked]
    notices: list[str]
    steps: Sequence[Step] = ()
    software: Lifecycle = Lifecycle()

    @property
    def fails(self) -> bool:
        return bool(self.stranded) or has_errors(self.findings)


def compare(old: Model, new: Model, paths: Sequence[str], config: Config = NO_CONFIG) -> Diff:
    inputs = read_inputs(paths, config)
    before, earlier = place(inputs, old._replace(cluster=_informed(old.cluster, new.cluster)))
    after, context = place(inputs, new._replace(cluster=_informed(new.cluster, old.cluster)))
    successors = {was.name: now.name for was, now in paired(old.cluster, new.cluster) if was and now}
    stranded, freed, still_short = [], [], []
    for was, now in zip(before, after, strict=True):
        if loss := _loss(was, now, successors, context):
            stranded.append(loss)
        elif (now.fit and not was.fit) or (_lacks_room(was) and not _lacks_room(now)):
            freed.append(Shift(was, now, now.span, _room(was, now)))
        elif _lacks_room(now):
            still_short.append(Shift(was, now, now.span, _room(was, now)))
    notices = [] if after else [NO_WORKLOADS if paths else _NO_PATHS]
    notices += [_NO_LAYOUTS] if old.cluster.complete or new.cluster.complete else []
    pools, devices = pool_changes(old.cluster, new.cluster), device_changes(old.cluster, new.cluster)
    findings = [*inputs.findings, *without_repeats([*earlier.crashes, *context.crashes])]
    diff = Diff(pools, devices, stranded, freed, still_short, len(after), findings, inputs.unchecked, notices)
    return diff._replace(steps=steps_between(old.cluster, new.cluster))


def _informed(cluster: Cluster, other: Cluster) -> Cluster:
    """A label or a device that only the other spec declares is absent from this one, not unknown.

    A selector is different: it names a label that the nodes have whether or not a spec says so.
    """
    if cluster.complete or other.complete:
        return cluster
    learnt = tuple(key for key in other.known_labels if not key_matches(key, cluster.known_labels))
    inherent = {pool.name: pool.selector.keys() - pool.assigned_labels.keys() for pool in other.pools}
    anywhere = set().union(*inherent.values())
    pools = tuple(
        pool._replace(unknown_labels=(*pool.unknown_labels, *inherent.get(pool.name, anywhere).intersection(learnt)))
        for pool in cluster.pools
    )
    return cluster._replace(
        pools=pools,
        known_labels=(*cluster.known_labels, *learnt),
        knows_resource=lambda name: cluster.knows_resource(name) or other.knows_resource(name),
    )


def _lacks_room(item: Planned) -> bool:
    """A `fit` that rests on a guessed number of pods per node, or on the order of placing, proves no lack."""
    placement = item.placement
    if not item.fit or not item.falls_short:
        return item.falls_short
    if placement.most is not None:
        return placement.most < item.replicas
    return all(share.copies_per_node for outcome in placement.outcomes if outcome.takes for share in outcome.fit.shares)


def _room(was: Planned, now: Planned) -> str:
    if now.workload.per_node:
        return f"runs on {plural(now.fit, 'node')}, and ran on {was.fit}"
    return f"wants {plural(now.replicas, 'replica')}; there is room for {now.fit}, and was for {was.fit}"


def _loss(was: Planned, now: Planned, successors: dict[str, str], context: Context) -> Shift | None:
    if not was.fit:
        return None
    if not now.fit:
        if not now.pools() and now.placement.outcomes and (found := next(nowhere(now.placement, context), None)):
            return Shift(was, now, found.span, found.message, found.hint, found.details)
        return Shift(was, now, now.span, "no pool takes this pod", details=tuple(now.refusals().items()))
    if now.workload.per_node:
        if not (lost := _pools_barred(was, now, successors)):
            return None
        refusals = now.refusals()
        return Shift(was, now, now.span, _room(was, now), details=tuple((name, refusals[name]) for name in lost))
    if _lacks_room(was) or not _lacks_room(now):
        return None
    refusals, details = now.refusals(), []
    for name, held in was.pools().items():
        successor = successors.get(name)
        if successor is None:
            details.append((name, f"is removed, and held {held}"))
        elif (holds := now.pools().get(successor, 0)) < held:
            details.append((successor, refusals.get(successor) or f"holds {holds}, and held {held}"))
    field = now.workload.replicas_field
    hint = f"keep room for {now.replicas}, or run at most {now.fit}"
    return Shift(was, now, field.span() if field else now.span, _room(was, now), hint, tuple(details))


def _pools_barred(was: Planned, now: Planned, successors: dict[str, str]) -> list[str]:
    """The pools that a DaemonSet ran on and still selects, but that no longer take it."""
    held = {successors.get(name) for name in was.pools()}
    return [
        outcome.fit.pool.name
        for outcome in now.placement.outcomes
        if outcome.fit.pool.name in held
        and not outcome.takes
        and not any(obstacle.kind in ("selector", "no-nodes") for obstacle in outcome.fit.obstacles)
    ]
