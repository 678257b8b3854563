"""Pods that take room on accelerator nodes and use no accelerator."""

from collections.abc import Iterator

from gitops_accel.cluster.names import is_extended_resource
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, note
from gitops_accel.core.objects import Workload
from gitops_accel.core.placement import Placement
from gitops_accel.core.wording import join
from gitops_accel.source.data import load_data

checks = Checks()


@checks.placed
def pinned_without_device(placement: Placement, context: Context) -> Iterator[Finding]:
    workload, sources = placement.workload, placement.asked.sources
    if not sources or workload.per_node or workload.open or placement.may_run_elsewhere or not placement.by_pool:
        return
    if any(map(is_extended_resource, placement.asked.demand.requests)):
        return
    taking = [outcome.fit.pool for outcome in placement.outcomes if outcome.takes]
    devices = [
        [name for name, has in pool.allocatable.items() if has and context.catalog.is_accelerator(name)]
        for pool in taking
    ]
    if not all(devices) or _reaches_devices(workload):
        return
    pins = (
        sources[item.subject]
        for outcome in placement.outcomes
        if not any(map(context.catalog.is_accelerator, outcome.fit.pool.allocatable))
        for item in outcome.fit.obstacles
        if item.subject in sources
    )
    by_vendor = (field for item, field in sources.items() if item.key.startswith(devices[0][0].partition("/")[0]))
    if pin := next(pins, None) or next(by_vendor, None):
        pools = join((pool.name for pool in taking), most=4)
        message = f"this pod requests no device, but runs only on the accelerator nodes of {pools}"
        yield note("pinned-without-device", pin, message, f"request {devices[0][0]}, or let it run on other nodes")


def _reaches_devices(workload: Workload) -> bool:
    """Through a claim, its kind or the runtime; or it is tooling, which reaches into the host."""
    facts, spec = load_data(__file__), workload.spec
    names = (name.text or "" for item in workload.all_containers for name in item.find("env[].name"))
    return (
        workload.owner.group_kind in facts["kindsWithDevices"]
        or any(spec[key].value for key in ("resourceClaims", "runtimeClassName", "hostPID"))
        or bool(spec.find("volumes[].hostPath"))
        or any(item.at("securityContext.privileged").value is True for item in workload.all_containers)
        or any(name.endswith(facts["deviceVariables"]) for name in names)
    )
