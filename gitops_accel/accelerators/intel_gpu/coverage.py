"""Which nodes the GPU plugins reach, and what those nodes then advertise."""

import re
from collections.abc import Iterator
from itertools import combinations

from gitops_accel.accelerators.intel_gpu import FACTS, NAME
from gitops_accel.accelerators.intel_gpu.plugins import Plugin, plugins_in
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import Taint, untolerated
from gitops_accel.core.check import Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.wording import join
from gitops_accel.source.placeholders import holds_placeholder

_MISSES = "intel-gpu-plugin-misses-pool"
_RESOURCES = tuple(FACTS["drivers"].values())


def check_coverage(context: Context) -> Iterator[Finding]:
    plugins = [item for item in plugins_in(context) if not holds_placeholder(item.fields["nodeSelector"].value)]
    for first, second in combinations(plugins, 2):
        if first.name != second.name and (where := _overlap(first, second, context.cluster)):
            yield warning(
                "intel-gpu-plugins-overlap",
                second.place("nodeSelector"),
                f"GpuDevicePlugins {first.name} and {second.name} both run on {where}",
                "give them selectors that no node meets together",
            )
    if cluster := context.cluster:
        labels_may_come = bool(context.of_kind("nfd.k8s-sigs.io/NodeFeatureRule")) or any(
            "feature-discovery" in (release.chart or "") for release in context.releases
        )
        for plugin in plugins:
            yield from _check_reach(plugin, plugins, cluster, labels_may_come or plugin.brings_rules)


def _selected(plugin: Plugin, pool: Pool, cluster: Cluster, if_unknown: int = 0) -> int:
    nodes = pool.everyone
    for key, value in plugin.selector.items():
        matching = cluster.select(pool, Requirement(key, "In", (value,)))
        nodes &= if_unknown if matching is None else matching
    return nodes


def _barring(plugin: Plugin, pool: Pool) -> list[Taint]:
    """A DaemonSet's pods tolerate a node's passing conditions by themselves."""
    lasting = [taint for taint in pool.taints if not taint.key.startswith("node.kubernetes.io/")]
    return untolerated(lasting, plugin.tolerations)


def _overlap(first: Plugin, second: Plugin, cluster: Cluster | None) -> str:
    for pool in cluster.pools if cluster else ():
        is_open = not _barring(first, pool) and not _barring(second, pool)
        if cluster and is_open and _selected(first, pool, cluster) & _selected(second, pool, cluster):
            return f"pool {pool.name}"
    fewer, more = sorted((first.selector.items(), second.selector.items()), key=len)
    if fewer <= more and first.tolerations == second.tolerations:
        return f"nodes with {join(f'{key}={value}' for key, value in more)}" if more else "every node"
    return ""


def _check_reach(plugin: Plugin, plugins: list[Plugin], cluster: Cluster, labels_may_come: bool) -> Iterator[Finding]:
    pools = [pool for pool in cluster.pools if _selected(plugin, pool, cluster, pool.everyone)]
    if not pools and not labels_may_come:
        labels = join(f"{key}={value}" for key, value in plugin.selector.items())
        hint = "select labels that the GPU nodes have, or install Node Feature Discovery with Intel's rules"
        message = f"GpuDevicePlugin {plugin.name} runs on no node: none has {labels}"
        yield warning(_MISSES, plugin.place("nodeSelector"), message, hint)
    missed = [
        pool
        for pool in filter(_has_gpus, pools)
        if all(_barring(other, pool) or not _selected(other, pool, cluster, pool.everyone) for other in plugins)
    ]
    if missed:
        taints = join(dict.fromkeys(taint for pool in missed for taint in _barring(plugin, pool)))
        names = join((pool.name for pool in missed), most=4)
        message = f"GpuDevicePlugin {plugin.name} skips {names}: it does not tolerate {taints}"
        yield warning(_MISSES, plugin.place("tolerations"), message, "add a toleration for each to `tolerations`")


def _has_gpus(pool: Pool) -> bool:
    """A control plane's integrated GPU is labelled too, and is left unused on purpose."""
    if pool.accelerator == NAME or any(pool.allocatable.get(name) for name in _RESOURCES):
        return True
    is_control_plane = any(taint.key.startswith("node-role.kubernetes.io/") for taint in pool.taints)
    return "true" in pool.values_of(FACTS["presenceLabel"]) and not is_control_plane


def gpus_per_node(pool: Pool) -> int:
    """From the spec, or from the labels of Intel's NFD rules. 0 where it is unknown."""
    counts = [
        int(value)
        for key, value in pool.labels.items()
        if re.fullmatch(r"gpu\.intel\.com/device-id\..+\.count", key) and re.fullmatch("[0-9]{1,4}", value)
    ]
    return int(pool.traits.get("intelGpus", sum(counts)))


def revised_pools(pools: tuple[Pool, ...], context: Context) -> tuple[Pool, ...]:
    """Today's nodes, once the repository's `sharedDevNum` is applied."""
    plugins = plugins_in(context)
    return tuple(_revised(pool, plugins) for pool in pools)


def _revised(pool: Pool, plugins: list[Plugin]) -> Pool:
    serving = [item for item in plugins if item.selector.items() <= pool.labels.items() and not _barring(item, pool)]
    resources, gpus = [name for name in _RESOURCES if pool.allocatable.get(name)], gpus_per_node(pool)
    if len(serving) != 1 or len(resources) != 1 or not gpus:
        return pool
    fields, resource = serving[0].fields, resources[0]
    shared, today = fields["sharedDevNum"].integer or 0, pool.allocatable[resource]
    if shared < 1 or today % gpus or today == gpus * shared or fields["allowIDs"].value or fields["denyIDs"].value:
        return pool
    where = fields["sharedDevNum"].span()
    return pool._replace(
        allocatable={**pool.allocatable, resource: gpus * shared},
        change=f"goes from {today} to {gpus * shared} {resource} per node once the change at {where} is applied",
    )
