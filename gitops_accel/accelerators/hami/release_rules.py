"""A release of HAMi's chart against the cluster that it is for."""

from collections.abc import Iterator

from gitops_accel.accelerators.hami import GPU
from gitops_accel.accelerators.hami.install import plugin_selector
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import untolerated
from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.finding import Finding, finding, warning
from gitops_accel.core.objects import ChartRelease, tolerations_in
from gitops_accel.core.wording import join
from gitops_accel.hardware.nvidia import OPERATOR_OPT_OUT, PLUGIN_OPT_OUT

_PLACEMENT = "hami-plugin-placement"


def check_release(release: ChartRelease, cluster: Cluster, context: Context) -> Iterator[Finding]:
    yield from _scheduler_skew(release, context.kubernetes)
    plugin = release.values["devicePlugin"]
    if plugin["enabled"].value is False or not release.complete:
        return
    selector = plugin_selector(release.values)
    wanted = [Requirement(key, "In", (value,)) for key, value in selector.items()]
    verdicts = [(pool, [cluster.satisfies(pool, item) for item in wanted]) for pool in cluster.pools]
    if all(False in found for _, found in verdicts):
        labels = join(f"{key}={value}" for key, value in selector.items())
        at = plugin["nvidiaNodeSelector"] if plugin["nvidiaNodeSelector"].present else release.at
        hint = "label the GPU nodes; Helm adds gpu=on to any selector that does not set gpu: null"
        yield warning(_PLACEMENT, at, f"HAMi's device plugin runs on no node: none has {labels}", hint)
    pools = [pool for pool, found in verdicts if all(found)]
    held = tolerations_in(plugin["tolerations"])
    for pool in pools if selector else ():
        lasting = [taint for taint in pool.taints if not taint.key.startswith("node.kubernetes.io/")]
        if taints := untolerated(lasting, held):
            at = plugin["tolerations"] if plugin["tolerations"].present else release.at
            message = f"HAMi's device plugin does not tolerate {join(taints)}, so it misses {pool.name}"
            yield warning(_PLACEMENT, at, message, "add the toleration to devicePlugin.tolerations")
    yield from _second_plugin(release, pools if selector else cluster.advertising(GPU), context)


def _scheduler_skew(release: ChartRelease, kubernetes: Version) -> Iterator[Finding]:
    scheduler = release.values.at("scheduler.kubeScheduler")
    for tag in (scheduler.at("image.tag"), scheduler["imageTag"]):
        version = Version.parse(tag.text or "")
        if version and version not in (kubernetes, Version(kubernetes.major, kubernetes.minor - 1)):
            message = f"kube-scheduler {version} is not supported with Kubernetes {kubernetes}"
            yield warning("hami-scheduler-version", tag, message, "use the cluster's release or the one before it")


def _second_plugin(release: ChartRelease, pools: list[Pool], context: Context) -> Iterator[Finding]:
    opt_outs = OPERATOR_OPT_OUT | PLUGIN_OPT_OUT
    both = [pool.name for pool in pools if not any(value in pool.values_of(key) for key, value in opt_outs.items())]
    for operator in context.releases if both and release.values["resourceName"].text in (None, GPU) else ():
        if operator.chart == "gpu-operator" and operator.values.at("devicePlugin.enabled").value is not False:
            yield finding(
                "error" if operator.complete and not context.spec else "warning",
                "hami-second-plugin",
                release.at,
                f"HAMi's device plugin and the GPU Operator's ({operator.at.span()}) both claim {GPU} on {join(both)}",
                f"set the operator's devicePlugin.enabled: false, or label the nodes {GPU}.deploy.device-plugin=false",
            )
            return
