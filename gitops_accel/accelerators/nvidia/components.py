"""The release that the mode calls for, and its tests."""

from collections.abc import Iterator

from gitops_accel.accelerators.nvidia import FACTS
from gitops_accel.accelerators.nvidia.guide import write_guide
from gitops_accel.accelerators.nvidia.retired import (
    Configs,
    check_retired,
    current_configs,
    joined,
    retired_configs,
    retired_guide,
)
from gitops_accel.accelerators.nvidia.settings import ACCELERATOR, NFD, Operator, gpu_pools, operator_of
from gitops_accel.accelerators.nvidia.smoke import build_tests
from gitops_accel.accelerators.nvidia.standalone import standalone_release
from gitops_accel.accelerators.nvidia.values import chart_images, chart_values
from gitops_accel.cluster.model import Cluster
from gitops_accel.core.component import Bundle, Chart, Component, Readiness, Release
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.spec import Spec

# The driver is compiled on each node before the ClusterPolicy is ready.
_TIMEOUT_MINUTES = 20


def build(spec: Spec, cluster: Cluster) -> Bundle:
    operator, pools = operator_of(spec), gpu_pools(spec)
    current = current_configs(operator, pools)
    retired = retired_configs(spec, operator, current)
    configs = joined(current, retired)
    shares_nfd = any(NFD in pool.addons for pool in cluster.pools_of(ACCELERATOR))
    if operator.is_standalone:
        release, readiness = standalone_release(operator, configs, cluster, spec.kubernetes), []
    else:
        release = _operator_release(operator, configs, cluster, shares_nfd)
        resource = ("nvidia.com/v1alpha1", "GPUCluster") if operator.uses_dra else ("nvidia.com/v1", "ClusterPolicy")
        readiness = [Readiness(*resource, "state", "ready")]
    system = Component(
        name=release.name,
        namespace=operator.field["namespace"].text or operator.facts["namespace"],
        settings=operator.field,
        release=release,
        pod_security="privileged",
        needs=[NFD] if shares_nfd else (),
        readiness=readiness,
    )
    tests = build_tests(operator, system, cluster, spec.kubernetes)
    title = operator.facts.get("title", FACTS["title"])
    bundle = Bundle(title, [system, tests], write_guide(spec, system.namespace, tests.namespace))
    bundle.record = configs.record
    bundle.guide.upgrade += retired_guide(retired)
    bundle.findings += check_retired(operator, current, retired)
    if shares_nfd:
        # If the other accelerators leave, the operator's own copy takes over, and the drivers must stay meanwhile.
        bundle.addons[NFD] = {"labelNamespaces": ["nvidia.com"], "keepLabels": True}
        bundle.findings += _check_bundled_nfd(operator)
    return bundle


def _check_bundled_nfd(operator: Operator) -> Iterator[Finding]:
    switch, values = operator.values.at("nfd.enabled"), operator.values["node-feature-discovery"]
    if switch.value is True:
        message = "this turns on a second Node Feature Discovery, beside the shared one"
        yield warning("nvidia-overridden-setting", switch, message, "remove it")
    elif values.mapping and not operator.is_standalone:
        message = "these values have no effect, because the shared Node Feature Discovery replaces the chart's"
        yield warning("unused-setting", values.key_span(), message, "move them to addons.nfd.values")


def _operator_release(operator: Operator, configs: Configs, cluster: Cluster, shares_nfd: bool) -> Release:
    facts = operator.facts
    return Release(
        chart=Chart(**facts["chart"])._replace(version=operator.version),
        name=facts["chart"]["name"],
        values=chart_values(operator, configs, cluster, shares_nfd),
        images=chart_images(operator, cluster),
        crds=[name for name in facts["crds"] if not (shares_nfd and name.endswith(".nfd.k8s-sigs.io"))],
        cluster_kinds=facts["clusterKinds"],
        timeout_minutes=_TIMEOUT_MINUTES,
    )
