"""Volcano and its queues."""

from collections.abc import Mapping, Sequence
from typing import Any

from gitops_accel.addons.volcano import FACTS, vendor
from gitops_accel.addons.volcano.release import build_release, chart_version, check_release, reads
from gitops_accel.addons.volcano.scheduler import scheduler_name
from gitops_accel.cluster.model import Cluster
from gitops_accel.core.component import Bundle, Component, Guide, Manifest, Readiness
from gitops_accel.core.spec import Spec

SCHEDULER = "volcano"
QUEUES = "volcano-queues"
# What a workload that names a generated queue must wait for.
READY = (SCHEDULER, QUEUES)
_QUEUE_API = "scheduling.volcano.sh/v1beta1"


def build(spec: Spec, cluster: Cluster, requests: Sequence[Mapping[str, Any]]) -> Bundle:
    """Each request may hold `binpack`, a list of resource names, and `queues`, each Queue's `spec` by its name.

    One may hold `build`, a `VendorBuild`.
    """
    if own := vendor.requested_build(requests):
        spec = vendor.with_chart_for(own, spec)
    settings = spec.addon("volcano")
    installed = settings["install"].value is not False
    namespace = settings["namespace"].text or FACTS["namespace"]
    binpack = sorted({resource for request in requests for resource in request.get("binpack", ())})
    queues = {name: queue for request in requests for name, queue in request.get("queues", {}).items()}
    has_host_agent = settings.at("values.custom.colocation_enable").value is True
    components = [
        Component(
            SCHEDULER,
            namespace,
            settings,
            release=build_release(spec, cluster, binpack),
            pod_security="privileged" if has_host_agent else "baseline",
        )
    ]
    if queues:
        components.append(
            Component(
                QUEUES,
                "",  # Queues are cluster-scoped.
                settings["queues"],
                objects=[_queue(name, queues[name]) for name in sorted(queues)],
                needs=[SCHEDULER],
                readiness=[Readiness(_QUEUE_API, "Queue", "state", "Open")],
            )
        )
    findings = list(check_release(spec)) if installed else []
    bundle = Bundle(FACTS["title"], components, _guide(spec, installed), findings)
    if own:
        vendor.swap_in(own, bundle)
    return bundle


def _queue(name: str, queue: Mapping[str, Any]) -> Manifest:
    return {"apiVersion": _QUEUE_API, "kind": "Queue", "metadata": {"name": name}, "spec": dict(queue)}


def _guide(spec: Spec, installed: bool) -> Guide:
    if not installed:
        return Guide(hosts=[f"Volcano must already run in the cluster, as scheduler `{scheduler_name(spec)}`."])
    guide = Guide(
        upgrade=["Set `addons.volcano.version`. The chart upgrades its own CRDs. Running pods are not restarted."],
        removal=[
            "Remove the workloads that use Volcano first, then its queues. Its CRDs are kept: "
            "deleting them deletes every Volcano Job, PodGroup and Queue in the cluster."
        ],
    )
    if not reads(version := chart_version(spec), "scheduler_config_override"):
        guide.upgrade.append(
            f"Chart {version} takes no scheduler config, so its default runs: gangs and queues work, "
            "but pods are packed by CPU and memory only."
        )
    return guide
