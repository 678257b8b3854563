"""Two device plugins that would claim the same device on one node."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.images import Image
from gitops_accel.core.objects import Workload
from gitops_accel.core.placement import placement_of

checks = Checks()
_RULE = "rival-device-plugins"
_HINT = "keep one plugin for these nodes: give the two node selectors that exclude each other"


class _Plugin(NamedTuple):
    workload: Workload
    image: Field
    claims: str
    accelerator: str
    # By pool, the nodes that it is certain to run on.
    nodes: dict[str, int]


@checks.whole
def rival_plugins(context: Context) -> Iterator[Finding]:
    plugins = [plugin for item in context.workloads if item.per_node and (plugin := _plugin(item, context))]
    for plugin in plugins:
        yield from _against_spec(plugin, context)
    for first, second in combinations(plugins, 2):
        one, other = first.workload.owner, second.workload.owner
        # The same name twice is one object, written for two clusters.
        if first.claims != second.claims or (one.name, one.namespace) == (other.name, other.namespace):
            continue
        shared = [name for name, nodes in first.nodes.items() if nodes & second.nodes.get(name, 0)]
        message = f"{other} and {one} ({first.image.span()}) both claim the {first.claims}"
        if shared:
            yield error(_RULE, second.image, f"{message} of pool {shared[0]}", _HINT)
        elif context.cluster is None and one.path == other.path and _selects_the_same(first.workload, second.workload):
            yield warning(_RULE, second.image, f"{message} of the same nodes", _HINT)


def _against_spec(plugin: _Plugin, context: Context) -> Iterator[Finding]:
    """A pool of the spec has its own accelerator's plugin, whether or not that is among the inputs."""
    claims = {agent.accelerator: agent.claims for agent in context.catalog.agents if agent.claims}
    for pool in context.cluster.pools if context.cluster else ():
        is_rival = pool.accelerator != plugin.accelerator and claims.get(pool.accelerator or "") == plugin.claims
        if is_rival and plugin.nodes.get(pool.name):
            message = (
                f"{plugin.workload.owner} claims the {plugin.claims} of pool {pool.name}, as {pool.accelerator} does"
            )
            yield error(_RULE, plugin.image, message, f"give it a node selector that leaves out {pool.name}")
            return


def _plugin(workload: Workload, context: Context) -> _Plugin | None:
    catalog = context.catalog
    for container in workload.containers:
        agent = catalog.agent_in(Image.parse(container["image"].text or "").repository)
        if agent is None or not agent.claims:
            continue
        # A plugin's image may hold other programs too, which claim nothing.
        others = (*catalog.optional_commands, *catalog.sidecar_commands)
        programs = [word.rpartition("/")[2] for word in container["command"].texts]
        if not any("feature-discovery" in name or name in others for name in programs):
            return _Plugin(workload, container["image"], agent.claims, agent.accelerator, _nodes(workload, context))
    return None


def _nodes(workload: Workload, context: Context) -> dict[str, int]:
    placement = placement_of(workload, context)
    if placement is None or context.cluster is None:
        return {}
    keys = {requirement.key for requirement in placement.asked.sources}
    return {
        outcome.fit.pool.name: sum(share.nodes for share in outcome.fit.shares)
        for outcome in placement.outcomes
        if outcome.takes and keys.isdisjoint(outcome.fit.unknowns)
    }


def _selects_the_same(first: Workload, second: Workload) -> bool:
    if first.spec["affinity"].value or second.spec["affinity"].value:
        return False
    one, other = (item.spec["nodeSelector"].strings.items() for item in (first, second))
    return one <= other or other <= one
