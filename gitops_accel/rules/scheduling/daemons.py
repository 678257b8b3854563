"""DaemonSets that run on no node, and device plugins or discovery that miss a pool."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.taints import Taint
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.images import Image
from gitops_accel.core.objects import Workload
from gitops_accel.core.placement import Outcome, Placement
from gitops_accel.core.wording import join
from gitops_accel.rules.scheduling.pods import nowhere
from gitops_accel.rules.scheduling.room import PASSING_TAINTS
from gitops_accel.source.data import load_data

checks = Checks()
_EVERY_NODE = ("kubernetes.io/os", "kubernetes.io/arch")


class _Agent(NamedTuple):
    role: str
    # The domains of its hardware's resources; empty for any hardware, and None where that is unknown.
    serves: tuple[str, ...] | None


@checks.placed
def daemon_lands(placement: Placement, context: Context) -> Iterator[Finding]:
    workload, outcomes = placement.workload, placement.outcomes
    if not workload.per_node:
        return
    agent = _agent(workload, context)
    waits_for_nodes = any([item.kind for item in outcome.fit.obstacles] == ["no-nodes"] for outcome in outcomes)
    if not waits_for_nodes and not any(outcome.takes for outcome in outcomes):
        found = next(nowhere(placement, context, "error" if agent else "warning"), None)
        if found:
            if found.rule == "selector-matches-no-pool" and _labels_may_come(workload, context):
                found = found._replace(severity="warning", fix=None)
            what = f"{agent.role} {workload.owner}" if agent else workload.owner
            yield found._replace(message=f"{what} runs on no node: {found.message}")
            return
    if agent:
        yield from _missed_pools(agent, placement, context)


def _agent(workload: Workload, context: Context) -> _Agent | None:
    commands = {word.rpartition("/")[2] for item in workload.containers for word in item["command"].texts}
    if commands.intersection(context.catalog.optional_commands):
        return None
    for container in workload.containers:
        if known := context.catalog.agent_in(Image.parse(container["image"].text or "").repository):
            role = "discovery" if any("feature-discovery" in word for word in commands) else known.role
            return _Agent(role, tuple(known.serves))
    paths = [(field.text or "").rstrip("/") for field in workload.spec.find("volumes[].hostPath.path")]
    folders = load_data(__file__)["folders"]
    roles = (role for folder, role in folders.items() if any(path.endswith(folder) for path in paths))
    return next((_Agent(role, None) for role in roles), None)


def _labels_may_come(workload: Workload, context: Context) -> bool:
    """Discovery that is installed with it may write the label that it selects."""
    others = (_agent(item, context) for item in context.workloads if item.per_node and item is not workload)
    charts = (release.chart or "" for release in context.releases)
    return any(agent and agent.role == "discovery" for agent in others) or any("discovery" in name for name in charts)


def _missed_pools(agent: _Agent, placement: Placement, context: Context) -> Iterator[Finding]:
    missed = [outcome for outcome in placement.outcomes if _is_missed(agent, outcome, placement, context)]
    if not missed:
        return
    from gitops_accel.rules.scheduling.reasons import refusals_of

    by_pool = {outcome.fit.pool.name: refusals_of(placement, outcome, context) for outcome in missed}
    refusals = sorted((item for found in by_pool.values() for item in found), key=lambda item: item.distance)
    taints = dict.fromkeys(item.subject for outcome in missed for item in outcome.fit.obstacles)
    yield warning(
        "daemonset-misses-pool",
        refusals[0].at,
        f"{agent.role} {placement.workload.owner} skips {join(by_pool, most=4)}: it does not tolerate {join(taints)}",
        join(dict.fromkeys(item.fix for item in refusals)),
    )


def _is_missed(agent: _Agent, outcome: Outcome, placement: Placement, context: Context) -> bool:
    """Whether only lasting taints keep it off a pool that it is meant for."""
    pool, obstacles = outcome.fit.pool, outcome.fit.obstacles
    taints = [item.subject for item in obstacles if isinstance(item.subject, Taint)]
    if not taints or len(taints) < len(obstacles) or any(taint.key.startswith(PASSING_TAINTS) for taint in taints):
        return False
    devices = [name for name, has in pool.allocatable.items() if has and context.catalog.is_accelerator(name)]
    if agent.serves and (marks := devices or _vendor_taints(pool, context)):
        return any(name.partition("/")[0].endswith(agent.serves) for name in marks)
    is_selected = any(
        requirement.operator in ("In", "Exists")
        and requirement.key not in _EVERY_NODE
        and any(map(requirement.accepts, pool.values_of(requirement.key)))
        for requirement in placement.asked.sources
    )
    tried = {item["key"].text for item in placement.workload.spec["tolerations"].elements()}
    if is_selected or all(taint.key in tried for taint in taints):
        return True
    if devices or pool.accelerator:
        return agent.serves == ()
    words = (*map(str, pool.taints), *(key for key in pool.labels if agent.serves and key.startswith(agent.serves)))
    return any(re.search(load_data(__file__)["acceleratorWords"], text) for text in words)


def _vendor_taints(pool: Pool, context: Context) -> list[str]:
    return [taint.key for taint in pool.taints if context.catalog.is_accelerator(taint.key)]
