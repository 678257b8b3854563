"""MindCluster's device plugin, and a test of each pool through Volcano."""

from collections.abc import Sequence
from typing import Any

from gitops_accel.accelerators.ascend import FACTS
from gitops_accel.accelerators.ascend.settings import (
    MINDCLUSTER,
    PLUGIN,
    installs_plugin,
    is_unified,
    plugin_image,
    plugin_line,
    resource_name,
    stack,
)
from gitops_accel.addons import volcano
from gitops_accel.addons.volcano.components import READY as VOLCANO_READY
from gitops_accel.addons.volcano.scheduler import scheduler_name
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.component import Bundle, Component, Guide, Manifest
from gitops_accel.core.smoke import smoke_job, smoke_pod_spec
from gitops_accel.core.spec import Spec
from gitops_accel.source.templates import render_manifests

DEVICE_PLUGIN = "ascend-device-plugin"
QUEUE = "ascend"
_LIST_DEVICES = "ls /dev/davinci[0-9]*"
_DRIVER_LIBRARIES = "/usr/local/Ascend/driver/lib64/common:/usr/local/Ascend/driver/lib64/driver"


def build(spec: Spec, cluster: Cluster) -> Bundle:
    settings = spec.settings("ascend")
    pools = cluster.pools_of("ascend")
    resources = {pool.name: resource_name(pool, spec) for pool in spec.pools_of("ascend")}
    namespace = settings["namespace"].text or "ascend-system"
    test_namespace = settings.at("test.namespace").text or (namespace if installs_plugin(spec) else "ascend-tests")
    components = []
    if stack(spec) == MINDCLUSTER:
        plugin = _device_plugin(spec, pools, namespace)
        components.append(Component(DEVICE_PLUGIN, namespace, settings, objects=plugin, pod_security="privileged"))
    components.append(
        Component(
            "ascend-tests",
            test_namespace,
            settings["test"],
            objects=[_test(spec, pool, resources[pool.name], test_namespace) for pool in pools],
            needs=[*(component.name for component in components), *VOLCANO_READY],
            test=True,
        )
    )
    options = {"binpack": list(resources.values()), "queues": {QUEUE: {"weight": 1, "reclaimable": True}}}
    return Bundle(FACTS["title"], components, _guide(spec, test_namespace), addons={"volcano": options})


def _device_plugin(spec: Spec, pools: Sequence[Pool], namespace: str) -> list[Manifest]:
    unified = is_unified(plugin_line(spec))
    flags = f"--enable-healthz=true --healthz-address={PLUGIN['healthPort']}" if unified else "-useAscendDocker=true"
    taints = sorted({taint for pool in pools for taint in pool.taints})
    return render_manifests(
        __file__,
        "device-plugin.yaml.j2",
        name=DEVICE_PLUGIN,
        namespace=namespace,
        image=str(plugin_image(spec)),
        unified=unified,
        command_line=f"device-plugin -logFile=/var/log/mindx-dl/devicePlugin/devicePlugin.log -logLevel=0 {flags}",
        health_port=PLUGIN["healthPort"],
        worker_label=PLUGIN["workerLabel"],
        # MindCluster has workers without NPUs carry the worker label too.
        pool_terms=[_term(pool) for pool in pools],
        tolerations=[{"key": "CriticalAddonsOnly", "operator": "Exists"}, *(taint.toleration() for taint in taints)],
    )


def _term(pool: Pool) -> dict[str, Any]:
    expressions = [{"key": key, "operator": "In", "values": [value]} for key, value in pool.selector.items()]
    return {"matchExpressions": expressions}


def _test(spec: Spec, pool: Pool, resource: str, namespace: str) -> Manifest:
    script = _LIST_DEVICES
    if stack(spec) == MINDCLUSTER:
        script += f" && LD_LIBRARY_PATH={_DRIVER_LIBRARIES} npu-smi info"
    image = spec.settings("ascend").at("test.image").text or FACTS["testImage"]
    pod = smoke_pod_spec(pool, image, ["sh", "-c", script], {resource: 1})
    job = smoke_job(pool, namespace, {"schedulerName": scheduler_name(spec), **pod})
    job["spec"]["template"]["metadata"]["annotations"] = {volcano.FACTS["queueAnnotation"]: QUEUE}
    return job


def _guide(spec: Spec, test_namespace: str) -> Guide:
    guide = Guide(
        tests=[
            f"Each pool's Job takes one NPU through Volcano's queue `{QUEUE}`, and fails unless the container has an "
            f"NPU device. If its pod stays Pending, `kubectl -n {test_namespace} describe podgroups` says why."
        ]
    )
    if stack(spec) != MINDCLUSTER:
        guide.hosts.append(
            "The platform supplies the NPU driver and the device plugin: enable its Ascend NPU add-on first. "
            "If it runs Volcano too, set `addons.volcano.install: false`."
        )
        return guide
    runtime = f" {PLUGIN['unifiedSince']} or later" if is_unified(plugin_line(spec)) else ""
    guide.hosts.append(
        f"Each NPU node needs the NPU driver and firmware, and Ascend Docker Runtime{runtime} as the container "
        "engine's default runtime. `npu-smi info` on the host must list the chips."
    )
    if installs_plugin(spec):
        guide.upgrade.append("Upgrade Ascend Docker Runtime on the hosts, then set `accelerators.ascend.version`.")
        guide.removal.append(
            "The device plugin leaves its node labels, its `mindx-dl-deviceinfo-*` ConfigMaps in `kube-system` "
            "and its logs in `/var/log/mindx-dl`."
        )
    return guide
