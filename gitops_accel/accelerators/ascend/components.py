"""MindCluster's device plugin, and a test of each pool through Volcano."""

from collections.abc import Sequence
from typing import Any

from gitops_accel.accelerators.ascend import FACTS, layouts, own_volcano
from gitops_accel.accelerators.ascend.settings import (
    MINDCLUSTER,
    PLUGIN,
    has_own_volcano,
    installs_plugin,
    is_unified,
    plugin_image,
    plugin_line,
    stack,
)
from gitops_accel.accelerators.ascend.volcano_objects import vendor_build
from gitops_accel.addons import volcano
from gitops_accel.addons.volcano.components import READY as VOLCANO_READY
from gitops_accel.addons.volcano.scheduler import scheduler_name
from gitops_accel.addons.volcano.vendor import VENDOR_SCHEDULER
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.component import Bundle, Component, Guide, Manifest, Pin
from gitops_accel.core.images import Image, split_registry
from gitops_accel.core.smoke import smoke_job, smoke_pod_spec
from gitops_accel.core.spec import PoolSpec, Spec
from gitops_accel.source.templates import render_manifests

DEVICE_PLUGIN = "ascend-device-plugin"
QUEUE = "ascend"
_MODE_FLAGS = {layouts.DYNAMIC: "-presetVirtualDevice=false", layouts.MIXED: "-use310PMixedInsert=true"}
_LIST_DEVICES = "ls /dev/davinci[0-9]*"
_DRIVER_LIBRARIES = "/usr/local/Ascend/driver/lib64/common:/usr/local/Ascend/driver/lib64/driver"


def build(spec: Spec, cluster: Cluster) -> Bundle:
    settings = spec.settings("ascend")
    pools = cluster.pools_of("ascend")
    written = {pool.name: pool for pool in spec.pools_of("ascend")}
    resources = {name: layouts.resources(pool, spec) for name, pool in written.items()}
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
            objects=[
                _test(spec, pool, written[pool.name], resource, test_namespace)
                for pool in pools
                for resource in resources[pool.name]
            ],
            needs=[*(component.name for component in components), *VOLCANO_READY, VENDOR_SCHEDULER],
            test=True,
        )
    )
    options: dict[str, Any] = {"queues": {QUEUE: {"weight": 1, "reclaimable": True}}}
    if has_own_volcano(spec):
        options["build"] = vendor_build(spec)
    else:
        options["binpack"] = [resource for own in resources.values() for resource in own]
    return Bundle(
        FACTS["title"], components, _guide(spec, test_namespace), addons={"volcano": options}, pins=_pins(spec)
    )


def _pins(spec: Spec) -> dict[str, Pin]:
    pins, given = {}, Image.parse(spec.settings("ascend")["image"].text or "")
    if installs_plugin(spec) and not (given.tag or given.digest):
        pins["version"] = Pin("MindCluster's device plugin", plugin_image(spec).tag)
    for key in ("schedulerImage", "controllerImage") if has_own_volcano(spec) else ():
        # Without its registry, so that an air-gapped tree names no public host.
        image = split_registry(own_volcano.image(spec, key))[1]
        pins[f"volcano.{key}"] = Pin(Image.parse(image).repository, image)
    return pins


def _device_plugin(spec: Spec, pools: Sequence[Pool], namespace: str) -> list[Manifest]:
    """One DaemonSet for each mode, as the flags hold for all of a node."""
    modes = {pool.name: layouts.plugin_mode(pool) for pool in spec.pools_of("ascend")}
    return render_manifests(
        __file__,
        "device-plugin.yaml.j2",
        name=DEVICE_PLUGIN,
        namespace=namespace,
        image=str(plugin_image(spec)),
        unified=is_unified(plugin_line(spec)),
        volcano=has_own_volcano(spec),
        health_port=PLUGIN["healthPort"],
        worker_label=PLUGIN["workerLabel"],
        sets=[
            _daemon_set(spec, mode, [pool for pool in pools if modes[pool.name] == mode])
            for mode in sorted(set(modes.values()))
        ],
    )


def _daemon_set(spec: Spec, mode: str, pools: Sequence[Pool]) -> dict[str, Any]:
    health = f"--enable-healthz=true --healthz-address={PLUGIN['healthPort']}"
    words = [
        "device-plugin -logFile=/var/log/mindx-dl/devicePlugin/devicePlugin.log -logLevel=0",
        health if is_unified(plugin_line(spec)) else "-useAscendDocker=true",
        "-volcanoType=true" if has_own_volcano(spec) else "",
        _MODE_FLAGS.get(mode),
    ]
    taints = sorted({taint for pool in pools for taint in pool.taints})
    return {
        "name": f"{DEVICE_PLUGIN}-{mode}" if mode else DEVICE_PLUGIN,
        "command_line": " ".join(filter(None, words)),
        "splits": mode == layouts.DYNAMIC,
        # MindCluster has workers without NPUs carry the worker label too.
        "pool_terms": [_term(pool) for pool in pools],
        "tolerations": [{"key": "CriticalAddonsOnly", "operator": "Exists"}, *(taint.toleration() for taint in taints)],
    }


def _term(pool: Pool) -> dict[str, Any]:
    expressions = [{"key": key, "operator": "In", "values": [value]} for key, value in pool.selector.items()]
    return {"matchExpressions": expressions}


def _test(spec: Spec, pool: Pool, written: PoolSpec, resource: str, namespace: str) -> Manifest:
    script = _LIST_DEVICES
    if stack(spec) == MINDCLUSTER:
        script += f" && LD_LIBRARY_PATH={_DRIVER_LIBRARIES} npu-smi info"
    image = spec.settings("ascend").at("test.image").text or FACTS["testImage"]
    is_dynamic = layouts.plugin_mode(written) == layouts.DYNAMIC
    dynamic = layouts.table()["dynamic"]
    count = dynamic["parts"][str(layouts.cores(written))][0] if is_dynamic else 1
    pod = smoke_pod_spec(pool, image, ["sh", "-c", script], {resource: count})
    variant = "" if is_dynamic or stack(spec) != MINDCLUSTER else resource.partition("-")[2].lower().replace(".", "-")
    job = smoke_job(pool, namespace, {"schedulerName": scheduler_name(spec), **pod}, variant)
    metadata = job["spec"]["template"]["metadata"]
    metadata["annotations"] = {volcano.FACTS["queueAnnotation"]: QUEUE}
    if is_dynamic:
        metadata["labels"][dynamic["kindLabel"]] = dynamic["kinds"][written.field["model"].text]
    elif (
        has_own_volcano(spec) and resource in FACTS["volcano"]["resources"] and (policy := own_volcano.policy(written))
    ):
        metadata["annotations"][FACTS["volcano"]["annotation"]] = policy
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
    guide.hosts += filter(None, map(layouts.host_steps, spec.pools_of("ascend")))
    guide.hosts += own_volcano.host_steps(spec)
    if installs_plugin(spec):
        guide.upgrade.append("Upgrade Ascend Docker Runtime on the hosts, then set `accelerators.ascend.version`.")
        guide.removal.append(
            "The device plugin leaves its node labels, its `mindx-dl-deviceinfo-*` ConfigMaps in `kube-system` "
            "and its logs in `/var/log/mindx-dl`."
        )
    return guide
