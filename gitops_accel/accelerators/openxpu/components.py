"""OpenXPU's device plugin, its extender, the scheduler that calls it, and a test per pool."""

import math
from typing import Any

from gitops_accel.accelerators.openxpu import FACTS
from gitops_accel.accelerators.openxpu.names import EXTENDER, PLUGIN
from gitops_accel.accelerators.openxpu.settings import NAME, Settings
from gitops_accel.addons.device_plugin import pool_tolerations
from gitops_accel.addons.kube_scheduler.control_plane import control_plane_placement, control_plane_wiring
from gitops_accel.addons.kube_scheduler.formats import Extender
from gitops_accel.addons.kube_scheduler.second import second_scheduler
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.component import Bundle, Component, Guide
from gitops_accel.core.field import Field
from gitops_accel.core.images import Image
from gitops_accel.core.layers import merge_layers
from gitops_accel.core.smoke import smoke_job, smoke_pod_spec
from gitops_accel.core.spec import Spec
from gitops_accel.source.templates import render_manifests

_EXTENDER = FACTS["extender"]


def build(spec: Spec, cluster: Cluster) -> Bundle:
    settings = Settings(spec.settings(NAME))
    pools = cluster.pools_of(NAME)
    # The extender and the scheduler stay off tainted GPU nodes, unless the spec has no untainted ones.
    tolerations = pool_tolerations(pools) if all(pool.taints for pool in cluster.pools if pool.nodes) else []
    plugin = _plugin(settings, pools)
    guide = _guide(settings)
    if settings.on_control_plane:
        extender = _extender(settings, control_plane_placement(spec.kubernetes))
        host = settings.field["extender"]["host"].text or "127.0.0.1"
        wiring = control_plane_wiring(spec.kubernetes, [_entry(settings, host, settings.node_port)])
        extender.files = wiring.files
        guide.manual_steps += [wiring.install, _node_port_advice(settings, host)]
        guide.upgrade.append(wiring.upgrade)
        guide.removal.append(wiring.removal)
        system = [plugin, extender]
    else:
        extender = _extender(settings, {"tolerations": tolerations})
        system = [plugin, extender, _scheduler(spec, settings, extender, tolerations)]
    return Bundle(FACTS["title"], [*system, _tests(settings, pools, system)], guide)


def _plugin(settings: Settings, pools: list[Pool]) -> Component:
    namespace = _namespace(settings.field)
    objects = render_manifests(
        __file__,
        "device-plugin.yaml.j2",
        name=PLUGIN,
        namespace=namespace,
        image=_image(settings, settings.field, PLUGIN),
        selector=FACTS["nodeLabel"],
        tolerations=pool_tolerations(pools),
    )
    return Component("openxpu-device-plugin", namespace, settings.field, objects=objects, pod_security="privileged")


def _extender(settings: Settings, placement: dict[str, Any]) -> Component:
    block = _inheriting(settings.field["extender"], settings.field, "install", "namespace", "version")
    objects = render_manifests(
        __file__,
        "extender.yaml.j2",
        name=EXTENDER,
        namespace=_namespace(block),
        image=_image(settings, block, EXTENDER),
        port=_EXTENDER["port"],
        node_port=settings.node_port if settings.on_control_plane else None,
        placement=placement,
    )
    return Component("openxpu-extender", _namespace(block), block, objects=objects)


def _scheduler(spec: Spec, settings: Settings, extender: Component, tolerations: list[dict[str, str]]) -> Component:
    block = _inheriting(settings.field["kubeScheduler"], settings.field, "install", "namespace")
    entry = _entry(settings, f"{EXTENDER}.{extender.namespace}.svc", _EXTENDER["port"])
    objects = second_scheduler(spec, block, settings.scheduler_name, _namespace(block), [entry], tolerations)
    return Component("openxpu-scheduler", _namespace(block), block, objects=objects, needs=[extender.name])


def _entry(settings: Settings, host: str, port: int) -> Extender:
    return Extender(
        url_prefix=f"http://{host}:{port}{_EXTENDER['path']}",
        resources=[settings.names.shares],
        filter_verb=_EXTENDER["verbs"]["filterVerb"],
        bind_verb=_EXTENDER["verbs"]["bindVerb"],
        node_cache_capable=True,
    )


def _tests(settings: Settings, pools: list[Pool], system: list[Component]) -> Component:
    block = settings.field["test"]
    usual = f"{NAME}-tests" if settings.field["install"].value is False else _namespace(settings.field)
    namespace = block["namespace"].text or usual
    jobs = []
    for pool in pools:
        per_gpu = pool.traits["shares_per_gpu"]
        # Two shares, as in the vendor's sample, or enough that the compute weight does not round down to 0%.
        shares = min(per_gpu, max(2, math.ceil(per_gpu / 100)))
        pod = smoke_pod_spec(pool, block["image"].text or FACTS["testImage"], (), {settings.names.shares: shares})
        if not settings.on_control_plane:
            pod["schedulerName"] = settings.scheduler_name
        jobs.append(smoke_job(pool, namespace, pod))
    return Component("openxpu-tests", namespace, block, objects=jobs, needs=[part.name for part in system], test=True)


def _inheriting(block: Field, parent: Field, *keys: str) -> Field:
    inherited = {key: parent[key].spelling if key == "version" else parent[key].value for key in keys if key in parent}
    return merge_layers([parent.derive(inherited), block], main=block)


def _namespace(block: Field) -> str:
    return block["namespace"].text or "openxpu-system"


def _image(settings: Settings, block: Field, program: str) -> str:
    image = Image.parse(block["image"].value) if block["image"].text else settings.names.image(program)
    if image.digest or (image.tag and block["image"].text):
        return str(image)
    return str(Image(image.repository, block["version"].spelling if block["version"].present else settings.names.tag))


def _node_port_advice(settings: Settings, host: str) -> str:
    return (
        f"On each control plane node, check that `curl http://{host}:{settings.node_port}/version` answers. Some "
        "kube-proxy modes serve no node ports on loopback; then set `accelerators.openxpu.extender.host` to a node's "
        "address. The extender binds pods without authentication, so let only the control plane reach that port."
    )


def _guide(settings: Settings) -> Guide:
    choice = "" if settings.on_control_plane else f" and set `schedulerName: {settings.scheduler_name}`"
    return Guide(
        hosts=[
            "Each GPU node needs Docker newer than 19.03, the NVIDIA driver, nvidia-docker 2 with `nvidia` as the "
            "default runtime, and the XPU packages from the vendor's `xpu-installer.sh`. All GPUs of a node must be "
            "alike. Whether OpenXPU works with containerd or on recent Kubernetes is unconfirmed.",
            "Label the nodes before NVIDIA's GPU Operator finds them. One of the labels keeps its driver and device "
            "plugin off; any other NVIDIA device plugin must stay off them too.",
        ],
        tests=[
            f"Each pool's Job runs CUDA's vector addition on a slice of one GPU, and logs `Test PASSED`. Your own pods "
            f"ask for `{settings.names.shares}`{choice}. A pod that bypassed the extender is given "
            "`NVIDIA_VISIBLE_DEVICES=no-gpu-has-...` and fails."
        ],
        upgrade=["Changing `names` renames the resource: drain the GPU nodes and change every workload with it."],
        removal=["Remove the workloads that ask for shares first. The XPU packages stay on the hosts."],
    )
