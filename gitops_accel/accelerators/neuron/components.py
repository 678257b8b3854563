"""The Neuron chart, and tests of devices and of cores for each pool."""

from typing import Any

from gitops_accel.accelerators.neuron import CORE, DEVICE, FACTS, INSTANCE_LABEL, NAME
from gitops_accel.accelerators.neuron.settings import CHART, scheduler_of
from gitops_accel.addons.controllers import controller_tolerations
from gitops_accel.cluster.model import Cluster
from gitops_accel.cluster.taints import Toleration, untolerated
from gitops_accel.core.component import Bundle, Chart, ChartImage, Component, Guide, Release
from gitops_accel.core.objects import DEFAULT_SCHEDULER
from gitops_accel.core.smoke import smoke_job, smoke_pod_spec
from gitops_accel.core.spec import Spec

_TESTS = f"{NAME}-tests"


def build(spec: Spec, cluster: Cluster) -> Bundle:
    settings = spec.settings(NAME)
    namespace = settings["namespace"].text or CHART["namespace"]
    version = settings["version"].spelling if settings["version"].present else CHART["version"]
    release = Release(
        Chart(CHART["repository"], FACTS["chartName"], version),
        NAME,
        _values(spec, cluster, namespace),
        images=[_image(entry, version) for entry in CHART["images"]],
        cluster_kinds=CHART["clusterKinds"],
        # The scheduler's config looks for the extender there.
        other_namespaces=[CHART["namespace"]] if namespace != CHART["namespace"] else [],
    )
    plugin = Component(NAME, namespace, settings, release=release, pod_security="privileged")
    return Bundle(FACTS["title"], [plugin, _tests(spec, cluster)], _guide(spec))


def _image(entry: dict[str, str], version: str) -> ChartImage:
    return ChartImage(
        f"{entry['part']}.image.repository",
        entry["name"],
        entry["tag"],
        tag_key=f"{entry['part']}.image.tag",
        enabled_key=f"{entry['switch']}.enabled",
        enabled=CHART["switches"].get(entry["switch"], False),
        remark="" if version == CHART["version"] else f"the tag of chart {CHART['version']}: check that of {version}",
    )


def _values(spec: Spec, cluster: Cluster, namespace: str) -> dict[str, Any]:
    pools = cluster.pools_of(NAME)
    stock = [Toleration(**entry) for entry in CHART["tolerations"]]
    taints = {taint for pool in pools for taint in untolerated(pool.taints, stock)}
    values: dict[str, Any] = {
        "neuronInstances": sorted({pool.labels[INSTANCE_LABEL] for pool in pools}),
        "devicePlugin": {
            "namespaceOverride": namespace,
            "tolerations": [*map(dict, CHART["tolerations"]), *(taint.toleration() for taint in sorted(taints))],
        },
        "npd": {"enabled": False, "namespaceOverride": namespace},
    }
    if scheduler := scheduler_of(spec):
        own = {} if scheduler == DEFAULT_SCHEDULER else {"fullnameOverride": scheduler}
        placing = {"tolerations": tolerations} if (tolerations := controller_tolerations(cluster)) else {}
        values["scheduler"] = {"enabled": True, **placing, "customScheduler": {**own, **placing}}
    return values


def _tests(spec: Spec, cluster: Cluster) -> Component:
    settings, scheduler = spec.settings(NAME)["test"], scheduler_of(spec)
    namespace = settings["namespace"].text or _TESTS
    image = settings["image"].text or CHART["test"]["image"]
    jobs = []
    for pool in cluster.pools_of(NAME):
        for variant, resource in (("device", DEVICE), ("core", CORE)):
            pod = smoke_pod_spec(pool, image, CHART["test"]["command"], {resource: 1})
            jobs.append(smoke_job(pool, namespace, pod | ({"schedulerName": scheduler} if scheduler else {}), variant))
    return Component(_TESTS, namespace, settings, objects=jobs, needs=[NAME], test=True)


def _guide(spec: Spec) -> Guide:
    guide = Guide(hosts=["Each node needs the Neuron driver. Nothing in this tree installs it."])
    scheduler = scheduler_of(spec)
    if scheduler == DEFAULT_SCHEDULER:
        guide.manual_steps.append("Add the Neuron extender to the config of the control plane's kube-scheduler.")
    elif scheduler:
        guide.hosts.append(f"Pods that take several Neuron devices or cores set `schedulerName: {scheduler}`.")
    if scheduler:
        guide.upgrade.append(
            "If Neuron pods stay Pending after the extension has restarted, remove its stale node annotations: "
            "`kubectl annotate node NODE NEURON_DEV_USAGE_MAP- NEURON_CORE_USAGE_MAP-`."
        )
    if spec.settings(NAME)["test"]["install"].value is not False:
        guide.tests.append(
            "Each pool has a Job for one device and a Job for one core. "
            "Both fail unless a Neuron device is in the container and `neuron-ls` succeeds."
        )
    return guide
