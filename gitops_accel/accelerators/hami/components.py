"""HAMi's Helm release, and a test for each pool."""

from collections.abc import Iterator
from typing import Any

from gitops_accel.accelerators.hami import CORES, FACTS, GPU, MEMORY, NAME
from gitops_accel.accelerators.hami.install import WEBHOOK, has_webhook, rivals, scheduler_of
from gitops_accel.accelerators.hami.nodes import CHART
from gitops_accel.addons.controllers import controller_tolerations
from gitops_accel.addons.kube_scheduler import FACTS as SCHEDULER_FACTS
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.component import Bundle, Chart, ChartImage, Component, Guide, Manifest, Release
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.images import split_registry
from gitops_accel.core.smoke import smoke_job, smoke_pod_spec
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join

_SCHEDULER_REGISTRY, _SCHEDULER_REPOSITORY = split_registry(SCHEDULER_FACTS["image"])


def build(spec: Spec, cluster: Cluster) -> Bundle:
    settings = spec.settings(NAME)
    namespace = settings["namespace"].text or CHART["namespace"]
    version = settings["version"].spelling if settings["version"].present else CHART["version"]
    webhook = has_webhook(settings, cluster)
    release = Release(
        Chart(CHART["repository"], NAME, version),
        NAME,
        _values(spec, cluster, webhook),
        images=list(_images(spec, version, webhook)),
        cluster_kinds=CHART["clusterKinds"],
    )
    test = settings["test"]
    test_namespace = test["namespace"].text or (f"{NAME}-tests" if settings["install"].value is False else namespace)
    jobs = [_test(pool, settings, test_namespace) for pool in cluster.pools_of(NAME)]
    components = [
        Component(NAME, namespace, settings, release=release, pod_security="privileged"),
        Component(f"{NAME}-tests", test_namespace, test, objects=jobs, needs=[NAME], test=True),
    ]
    return Bundle(FACTS["title"], components, _guide(settings, webhook), list(_captured_pools(settings, cluster)))


def _values(spec: Spec, cluster: Cluster, webhook: bool) -> dict[str, Any]:
    settings = spec.settings(NAME)
    image = {"registry": _SCHEDULER_REGISTRY, "repository": _SCHEDULER_REPOSITORY, "tag": f"v{spec.kubernetes}.0"}
    scheduler: dict[str, Any] = {"kubeScheduler": {"image": image}, "admissionWebhook": {"enabled": webhook}}
    if tolerations := controller_tolerations(cluster):
        scheduler |= {"tolerations": tolerations, "patch": {"tolerations": tolerations}}
    plugin: dict[str, Any] = {"deviceSplitCount": settings["splitCount"].integer or FACTS["splitCount"]}
    if settings["memoryScaling"].present:
        plugin["deviceMemoryScaling"] = settings["memoryScaling"].value
    if taints := sorted({taint for pool in cluster.pools_of(NAME) for taint in pool.taints}):
        plugin["tolerations"] = [taint.toleration() for taint in taints]
    if settings["driver"].text == "gpu-operator":
        plugin["gpuOperatorToolkitReady"] = {"enabled": True}
    return {"scheduler": scheduler, "devicePlugin": plugin}


def _images(spec: Spec, version: str, webhook: bool) -> Iterator[ChartImage]:
    shared = spec.settings(NAME).at("values.global")

    def image(block: str, repository: str, tag: str, switch: str = "", on: bool = True) -> ChartImage:
        key = "global.imageRegistry" if shared["imageRegistry"].text else f"{block}.registry"
        return ChartImage(key, "docker.io", tag, repository, f"{block}.repository", f"{block}.tag", switch, on)

    # The generated values give this one's registry and tag.
    yield image("scheduler.kubeScheduler.image", _SCHEDULER_REPOSITORY, "", "scheduler.kubeScheduler.enabled")
    for block in CHART["ownImage"]["blocks"]:
        yield image(block, CHART["ownImage"]["repository"], shared["imageTag"].text or f"v{version.removeprefix('v')}")
    if webhook:
        choices = CHART["certificateImages"]
        chosen = choices["new" if spec.kubernetes.within(choices["newSince"], None) else "old"]
        yield image(**chosen, switch="scheduler.patch.enabled")
    yield image(**CHART["mockImage"], switch="mockDevicePlugin.enabled", on=False)


def _test(pool: Pool, settings: Field, namespace: str) -> Manifest:
    memory = min(CHART["test"]["memoryMiB"], pool.traits["memory_mib"])
    cores = min(CHART["test"]["cores"], pool.traits["cores"])
    command = ["sh", "-c", f'nvidia-smi && test "$CUDA_DEVICE_MEMORY_LIMIT_0" = {memory}m']
    image = settings["test"]["image"].text or CHART["test"]["image"]
    pod = {"schedulerName": scheduler_of(settings["values"])}
    # The webhook would add it, but may be off.
    if runtime_class := settings.at("values.devicePlugin.runtimeClassName").text:
        pod["runtimeClassName"] = runtime_class
    return smoke_job(
        pool, namespace, pod | smoke_pod_spec(pool, image, command, {GPU: 1, MEMORY: memory, CORES: cores})
    )


def _captured_pools(settings: Field, cluster: Cluster) -> Iterator[Finding]:
    if has_webhook(settings, cluster) and (pools := rivals(cluster)):
        at = settings["webhook"] if settings["webhook"].present else settings.at(f"values.{WEBHOOK}.enabled")
        message = f"HAMi's webhook also takes the pods that are meant for {join(pool.name for pool in pools)}"
        yield warning("hami-setting", at, message, "remove this, or label those pods hami.io/webhook=ignore")


def _guide(settings: Field, webhook: bool) -> Guide:
    guide = Guide()
    if settings["driver"].text == "gpu-operator":
        guide.hosts.append(
            "NVIDIA's GPU Operator must put the driver and the container toolkit on these nodes, so it must tolerate "
            "their taints. A node label keeps its own device plugin off them."
        )
    else:
        guide.hosts.append(
            "Each node needs NVIDIA's driver, and its container toolkit as the default runtime. Nothing in this tree "
            "installs them: a node label keeps NVIDIA's GPU Operator off these nodes."
        )
    if not webhook:
        guide.manual_steps.append(
            f"HAMi's webhook is off. A pod for its pools must set `schedulerName: {scheduler_of(settings['values'])}` "
            f"and request `{GPU}`. Any other GPU pod must be kept off them, by a taint or a selector."
        )
    if settings["test"]["install"].value is not False:
        guide.tests.append("Each pool's Job fails unless `nvidia-smi` finds a GPU and HAMi has set its memory limit.")
    if settings["install"].value is not False:
        guide.upgrade.append("The kube-scheduler image follows the spec's `kubernetes`: change it with the cluster.")
        guide.removal.append("Remove the pods that share GPUs first. HAMi leaves `/usr/local/vgpu` on the nodes.")
    return guide
