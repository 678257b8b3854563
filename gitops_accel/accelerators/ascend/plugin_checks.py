"""Mistakes in a workload that runs MindCluster's device plugin."""

from collections.abc import Iterator

from gitops_accel.accelerators.ascend import FACTS
from gitops_accel.accelerators.ascend.flags import check_flags, flags_of, is_plugin, is_set
from gitops_accel.accelerators.ascend.scheduler import has_npu_plugin
from gitops_accel.accelerators.ascend.settings import HUAWEI_CLOUD, PLUGIN, is_unified, line_of, stack
from gitops_accel.addons.volcano.installs import installs
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.images import Image, split_registry
from gitops_accel.core.objects import Workload
from gitops_accel.core.placement import placement_of


def check_container(container: Field, workload: Workload, context: Context) -> Iterator[Finding]:
    image = Image.parse(container["image"].text or "")
    if container["imagePullPolicy"].text == "Never" and split_registry(image.repository)[1] != image.repository:
        message = "this image names a registry, but is never pulled: the pod starts only where it is loaded already"
        yield warning("ascend-image-never-pulled", container["imagePullPolicy"], message, "use IfNotPresent")
    if not is_plugin(container) or container not in workload.containers:
        return
    yield from _on_huawei_cloud(container, workload, context)
    flags = flags_of(container)
    yield from check_flags(flags, image.tag)
    if is_set(flags, "volcanoType") and has_npu_plugin(context) is False and not _shares_devices(context):
        message = "with volcanoType the device plugin needs MindCluster's Volcano, and this cluster's has no NPU plugin"
        hint = "remove the flag, or run MindCluster's build"
        yield warning("ascend-volcano-mismatch", flags["volcanoType"].span, message, hint)
    if (line := line_of(image.tag)) and is_unified(line):
        yield from _own_label(workload, image.tag, context)


def _shares_devices(context: Context) -> bool:
    """Upstream Volcano can serve the plugin's dynamic virtual NPUs."""
    return any("AscendMindClusterVNPUEnable" in install.text.spelling for install in installs(context))


def _on_huawei_cloud(container: Field, workload: Workload, context: Context) -> Iterator[Finding]:
    rule, start = "ascend-second-plugin", "this is MindCluster's device plugin, but"
    if context.spec and context.spec.pools_of("ascend") and stack(context.spec) == HUAWEI_CLOUD:
        message = f"{start} on stack {HUAWEI_CLOUD} the platform runs its own"
        hint = "remove this workload, or set accelerators.ascend.stack to mindcluster"
        yield warning(rule, container["image"], message, hint)
    elif placement := placement_of(workload, context):
        names = {model[HUAWEI_CLOUD] for model in FACTS["models"].values() if HUAWEI_CLOUD in model}
        for pool in (outcome.fit.pool for outcome in placement.outcomes if outcome.takes):
            if any(map(pool.allocatable.get, names)):
                message = f"{start} Huawei Cloud's add-on serves {pool.name} already"
                yield warning(rule, container["image"], message, "remove this workload, or keep it off those nodes")
                return


def _own_label(workload: Workload, tag: str, context: Context) -> Iterator[Finding]:
    """A node list shows who has the label, and a spec who is given it."""
    key, cluster = PLUGIN["modelLabel"], context.cluster
    selected = workload.spec["nodeSelector"][key]
    if selected.text not in [model["label"] for model in FACTS["models"].values()]:
        return
    pools = [pool for pool in cluster.pools if pool.labels.get(key) == selected.text] if cluster else []
    if cluster is None or (
        not cluster.complete and pools and all(key not in {*pool.assigned_labels, *pool.selector} for pool in pools)
    ):
        message = f"the device plugin {tag} writes the label {key} itself, so a new node never gets the plugin"
        hint = "select workerselector: dls-worker-node"
        yield warning("ascend-plugin-selector", selected.key_span(), message, hint)
