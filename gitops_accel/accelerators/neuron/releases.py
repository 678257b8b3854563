"""Releases of the Neuron chart: switches that it refuses, pools that it misses, and the scheduler that it runs."""

from collections.abc import Iterator

from gitops_accel.accelerators.neuron import DEVICE, FACTS, INSTANCE_LABEL, NAME
from gitops_accel.accelerators.neuron.instances import instance
from gitops_accel.accelerators.neuron.settings import CHART, is_on, scheduler_in, scheduler_of
from gitops_accel.addons.kube_scheduler.configs import managed_resources, scheduler_configs
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import untolerated
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, finding
from gitops_accel.core.objects import ChartRelease, tolerations_in
from gitops_accel.core.wording import join, suggestion


def neuron_releases(context: Context) -> list[ChartRelease]:
    return [release for release in context.releases if release.chart == FACTS["chartName"]]


def extended_schedulers(context: Context) -> set[str]:
    """The schedulers that are known to consult the extension."""
    names = [scheduler_in(release.values) for release in neuron_releases(context)]
    names += [scheduler_of(context.spec)] if context.spec else []
    for config in scheduler_configs(context):
        if any(item.text == DEVICE for extender in config.extenders for item in managed_resources(extender)):
            names += config.names
    return {name for name in names if name}


def check_release(release: ChartRelease, context: Context) -> Iterator[Finding]:
    if not release.complete:
        return
    if release.version not in CHART["acceptsAll"] and (conflict := _conflict(release)):
        yield conflict
        return
    # A hand-written release may be one of several that share the pools.
    is_spec = release.at.path == ("accelerators", NAME)
    if context.cluster and (is_spec or (is_on(release.values, "devicePlugin") and len(neuron_releases(context)) < 2)):
        severity: Severity = "error" if is_spec else "warning"
        for pool in context.cluster.pools:
            if pool.accelerator == NAME or instance(pool.labels.get(INSTANCE_LABEL, "")).devices:
                for at, cause, hint in _obstacles(release, pool, context.cluster):
                    message = f"the Neuron device plugin does not run on pool {pool.name}: {cause}"
                    yield finding(severity, "neuron-plugin-misses-pool", at, message, hint)


def _conflict(release: ChartRelease) -> Finding | None:
    values = release.values
    for switches in CHART["refused"]:
        if all(is_on(values, part) == state for part, state in switches.items()):
            written = [values.at(part)["enabled"] for part in switches if "enabled" in values.at(part)]
            states = join(f"{part} {'on' if state else 'off'}" for part, state in switches.items())
            return finding(
                "error" if release.version == CHART["version"] else "warning",
                "neuron-chart-switches",
                written[-1],
                f"chart {CHART['version']} refuses to render with {states}",
                f"change {join((f'{part}.enabled' for part in list(switches)[-2:]), 'or')}",
            )
    return None


def _obstacles(release: ChartRelease, pool: Pool, cluster: Cluster) -> Iterator[tuple[Field, str, str]]:
    plugin, types = release.values["devicePlugin"], release.values["neuronInstances"]
    if not is_on(release.values, "devicePlugin"):
        yield plugin["enabled"], "it is switched off", "switch it on; if the cluster has one, set install: false"
        return
    name = pool.labels.get(INSTANCE_LABEL)
    if name and types.texts and name not in types.texts and "affinity" not in plugin:
        yield types, f"neuronInstances lacks {name}", f"add {name}: this list replaces the default one"
    for key, field in plugin["nodeSelector"].entries():
        if field.text and cluster.satisfies(pool, Requirement(key, "In", (field.text,))) is False:
            hint = suggestion(field.text, pool.values_of(key), "remove this selector, or label the pool")
            yield field, f"its nodes lack {key}={field.text}", hint
    written = plugin["tolerations"]
    tolerations = tolerations_in(written if "tolerations" in plugin else written.derive(CHART["tolerations"]))
    # The DaemonSet controller tolerates the taints of node conditions.
    taints = [
        taint for taint in untolerated(pool.taints, tolerations) if not taint.key.startswith("node.kubernetes.io/")
    ]
    if taints:
        at = written if "tolerations" in plugin else release.at
        yield at, f"it does not tolerate {join(taints)}", "add a toleration under devicePlugin.tolerations"
