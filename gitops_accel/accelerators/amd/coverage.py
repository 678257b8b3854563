"""Which nodes each DeviceConfig reaches, and the names that they then advertise."""

from collections.abc import Iterator, Mapping

from gitops_accel.accelerators.amd.installs import DeviceConfig, configs_in
from gitops_accel.accelerators.amd.settings import (
    ACCELERATOR,
    GPU,
    GPU_LABEL,
    PLUGIN,
    VIRTUAL_LABEL,
    WHOLE,
    is_mode,
)
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import Taint, untolerated
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.objects import ChartRelease, tolerations_in
from gitops_accel.core.wording import join

_TAINT = "amd-taint-not-tolerated"
# The operator and the node controller set these for a while, to empty a node.
_PASSING_TAINTS = ("node.kubernetes.io/", "amd-dcm", "amd-gpu-")
_DISCOVERED = ("feature.node.kubernetes.io/", f"{GPU}.", f"beta.{GPU}.")


def check_scope(context: Context) -> Iterator[Finding]:
    configs = configs_in(context)
    for index, config in enumerate(configs):
        overlaps = (_overlap(config, other, context.cluster) for other in configs[:index])
        if overlap := next(filter(None, overlaps), None):
            yield overlap
        elif context.cluster:
            yield from _reach(config, context.cluster)
    if context.cluster is None:
        yield from _names([config for config in configs if config.runs_plugin], context)


def _nodes(selector: Mapping[str, str], pool: Pool, cluster: Cluster) -> int | None:
    """The set of the pool's nodes that have these labels; None where that is unknown."""
    nodes, is_known = pool.everyone, True
    for key, value in selector.items():
        is_to_come = cluster.complete and key.startswith(_DISCOVERED) and not _any_has(key, cluster)
        selected = None if is_to_come or "$" in value else cluster.select(pool, Requirement(key, "In", (value,)))
        is_known = is_known and selected is not None
        nodes &= pool.everyone if selected is None else selected
    return nodes if is_known or not nodes else None


def _any_has(key: str, cluster: Cluster) -> bool:
    return any(pool.values_of(key) for pool in cluster.pools)


def _overlap(config: DeviceConfig, other: DeviceConfig, cluster: Cluster | None) -> Finding | None:
    own, theirs = config.selector, other.selector
    both = own | theirs
    if not own.items() <= both.items() or {GPU_LABEL, VIRTUAL_LABEL} <= both.keys():
        return None
    shared = {pool.name: _nodes(both, pool, cluster) for pool in cluster.pools} if cluster else {}
    pools = [name for name, nodes in shared.items() if nodes]
    takes_every_gpu = {GPU_LABEL: "true"} in (own, theirs) and (not cluster or None in shared.values())
    is_certain = bool(pools) or both in (own, theirs)
    if not is_certain and not takes_every_gpu:
        return None
    # The chart makes its default on install only, so it may have been deleted since.
    report = error if is_certain and not other.from_chart else warning
    return report(
        "amd-overlapping-device-configs",
        config.place("selector"),
        f"{config} shares {f'the nodes of {join(pools)}' if pools else 'nodes'} with {other} at {other.at.span()}, "
        "and the operator refuses whichever comes second",
        "set crds.defaultCR.install: false in the chart's values, and delete the DeviceConfig named default"
        if other.from_chart
        else "give the two selectors different values of one label",
    )


def _reach(config: DeviceConfig, cluster: Cluster) -> Iterator[Finding]:
    selected = [(pool, _nodes(config.selector, pool, cluster)) for pool in cluster.pools]
    if all(nodes == 0 for _, nodes in selected) and not {GPU_LABEL, VIRTUAL_LABEL} <= config.selector.keys():
        labels = join(f"{key}={value}" for key, value in config.selector.items())
        message = f"{config} selects {labels}, which no pool has"
        yield warning("amd-selects-no-node", config.place("selector"), message, "select a label of the AMD nodes")
    pools = [pool for pool, nodes in selected if nodes != 0 and _has_gpus(pool)]
    wanted = {
        "driver.tolerations": config.builds_driver,
        "devicePlugin.devicePluginTolerations": config.runs_plugin,
        "draDriver.tolerations": config.spec.at("draDriver.enable").value is True,
        "devicePlugin.nodeLabellerTolerations": config.is_on("devicePlugin", "enableNodeLabeller", in_chart=True),
        "configManager.configManagerTolerations": config.spec.at("configManager.enable").value is True,
    }
    missed = {key: taints for key, is_on in wanted.items() if is_on and (taints := _missed(config.spec.at(key), pools))}
    if missed:
        taints = sorted({taint for taints in missed.values() for taint in taints})
        message = f"the pods of {config} do not tolerate {join(taints)}, so they skip those GPU nodes"
        yield warning(_TAINT, config.place(next(iter(missed))), message, f"add the toleration to {join(missed)}")


def check_plugin_chart(release: ChartRelease, cluster: Cluster) -> Iterator[Finding]:
    values = release.values
    selector = values["node_selector"].strings if values["node_selector_enabled"].value else {}
    pools = [pool for pool in cluster.pools if _has_gpus(pool) and _nodes(selector, pool, cluster) != 0]
    if taints := _missed(values["tolerations"], pools):
        message = f"AMD's device plugin does not tolerate {join(taints)}, so those nodes will advertise no GPU"
        at = values["tolerations"] if values["tolerations"].present else release.at
        yield warning(_TAINT, at, message, "add the toleration to tolerations")


def _has_gpus(pool: Pool) -> bool:
    is_labelled = any(map(pool.values_of, (GPU_LABEL, VIRTUAL_LABEL)))
    return pool.accelerator == ACCELERATOR or is_labelled or any(map(_strategy_of, pool.allocatable))


def _missed(tolerations: Field, pools: list[Pool]) -> list[Taint]:
    held = tolerations_in(tolerations)
    lasting = {taint for pool in pools for taint in pool.taints if not taint.key.startswith(_PASSING_TAINTS)}
    return untolerated(sorted(lasting), held)


def _strategy_of(resource: str) -> str | None:
    domain, _, name = str(resource).partition("/")
    return "single" if resource == GPU else "mixed" if domain == "amd.com" and is_mode(name) else None


def _names(configs: list[DeviceConfig], context: Context) -> Iterator[Finding]:
    """With a cluster model, requests are held against the pools instead."""
    if any(config.spec.at("driver.driverType").text not in (None, "container") for config in configs):
        return
    # The plugin's own chart has no value for the strategy.
    sources = [("single", release.at) for release in context.releases if release.chart == PLUGIN]
    sources += [
        (config.strategy.text or "single", config.strategy if config.strategy.present else config.at)
        for config in configs
    ]
    if {strategy for strategy, _ in sources} not in ({"single"}, {"mixed"}):
        return
    strategy, at = sources[0]
    if strategy == "single":
        effect, hint = f"partitions are advertised as {GPU}", f"request {GPU}, or use the mixed strategy"
    else:
        effect = f"only cards without partitions are {GPU}"
        hint = f"request the mode, such as amd.com/{WHOLE} for a whole GPU"
    for request in (request for workload in context.workloads for request in workload.requests()):
        if _strategy_of(request.resource) not in (None, strategy) and request.amount.value not in (0, "0"):
            message = f"under the {strategy} strategy ({at.span()}), {effect}"
            yield warning("amd-resource-naming", request.amount.key_span(), message, hint)
