"""The operator's release, a GpuDevicePlugin and a test for each pool, and the rule that labels GPU nodes."""

from typing import Any

from gitops_accel.accelerators.intel_gpu import FACTS, NAME, OPERATOR_CHART
from gitops_accel.accelerators.intel_gpu.settings import installs_operator, installs_plugins, operator_version
from gitops_accel.accelerators.intel_gpu.versions import CHART, Semantic
from gitops_accel.addons.controllers import controller_tolerations
from gitops_accel.addons.pinning import pin_chart
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.component import Bundle, Chart, ChartImage, Component, Guide, Manifest, PostRenderPatch, Release
from gitops_accel.core.naming import bounded_name
from gitops_accel.core.smoke import smoke_job, smoke_pod_spec
from gitops_accel.core.spec import PoolSpec, Spec

PLUGINS = "intel-gpu-plugins"


def build(spec: Spec, cluster: Cluster) -> Bundle:
    settings, pools = spec.settings(NAME), cluster.pools_of(NAME)
    chart, findings = pin_chart(CHART, settings, spec)
    namespace = settings["namespace"].text or CHART["namespace"]
    release = _release(chart, namespace, cluster)
    components = [
        Component(
            OPERATOR_CHART, namespace, settings, release=release, pod_security="privileged", needs=["cert-manager"]
        )
    ]
    if installs_plugins(spec):
        objects = [_plugin(spec, given, pool) for given, pool in zip(spec.pools_of(NAME), pools, strict=True)]
        components.append(
            Component(
                PLUGINS, "", settings["plugins"], objects=objects, needs=[OPERATOR_CHART], image_fields=["spec.image"]
            )
        )
    if settings["discovery"].value:
        components.append(Component(f"{NAME}-labels", "", settings["discovery"], objects=[_labels()], needs=["nfd"]))
    components.append(_tests(spec, pools, namespace if installs_operator(spec) else f"{NAME}-tests"))
    return Bundle(FACTS["title"], components, _guide(spec), findings)


def _release(chart: Chart, namespace: str, cluster: Cluster) -> Release:
    version = Semantic.parse(chart.version) or Semantic(0, 0, 0)
    image = ChartImage(
        "manager.image.hub", CHART["hub"], str(version), CHART["operatorImage"], tag_key="manager.image.tag"
    )
    devices = [device for device in CHART["devices"] if device != "npu" or not version.lacks("npu")]
    crds = [*(f"{device}deviceplugins.deviceplugin.intel.com" for device in devices), *CHART["otherCrds"]]
    release = Release(chart, OPERATOR_CHART, {}, images=[image], crds=crds, cluster_kinds=CHART["clusterKinds"])
    tolerations = controller_tolerations(cluster)
    if not version.lacks("operatorTolerations"):
        release.values = {"tolerations": tolerations} if tolerations else {}
        return release
    proxy = CHART["proxyImage"]
    release.values = {"kubeRbacProxy": {"image": dict(proxy)}}
    name = f"{proxy['hubRepo']}/kube-rbac-proxy"
    release.images = [
        image,
        ChartImage("kubeRbacProxy.image.hub", proxy["hub"], proxy["tag"], name, tag_key="kubeRbacProxy.image.tag"),
    ]
    if tolerations:
        patch = {
            "apiVersion": "apps/v1",
            "kind": "Deployment",
            "metadata": {"name": CHART["deployment"], "namespace": namespace},
            "spec": {"template": {"spec": {"tolerations": tolerations}}},
        }
        reason = f"every pool is tainted, and chart {chart.version} takes no tolerations"
        release.post_render = [PostRenderPatch(patch, reason, ("/spec/template/spec/tolerations",))]
    return release


def _plugin(spec: Spec, given: PoolSpec, pool: Pool) -> Manifest:
    settings, operator = spec.settings(NAME), operator_version(spec)
    # Without an image, the webhook fills in the one that suits it.
    image = settings.at("plugins.image").text or (operator and f"{CHART['hub']}/{CHART['pluginImage']}:{operator}")
    fields: dict[str, Any] = {
        "image": image,
        "sharedDevNum": given.field["sharedDevNum"].value or 1,
        "preferredAllocationPolicy": given.field["allocationPolicy"].text or "none",
        "enableMonitoring": settings["monitoring"].value,
        "nodeSelector": dict(pool.selector),
        "tolerations": pool.tolerations(),
    }
    return {
        "apiVersion": "deviceplugin.intel.com/v1",
        "kind": "GpuDevicePlugin",
        "metadata": {"name": bounded_name(pool.name)},
        "spec": {key: value for key, value in fields.items() if value},
    }


def _labels() -> Manifest:
    expressions = {key: {"op": "In", "value": list(values)} for key, values in CHART["pci"].items()}
    rule = {
        "name": NAME,
        "labels": {FACTS["presenceLabel"]: "true"},
        "matchFeatures": [{"feature": "pci.device", "matchExpressions": expressions}],
    }
    return {
        "apiVersion": "nfd.k8s-sigs.io/v1alpha1",
        "kind": "NodeFeatureRule",
        "metadata": {"name": NAME},
        "spec": {"rules": [rule]},
    }


def _tests(spec: Spec, pools: list[Pool], default_namespace: str) -> Component:
    settings = spec.settings(NAME)["test"]
    namespace = settings["namespace"].text or default_namespace
    image = settings["image"].text or CHART["test"]["image"]
    jobs = [
        smoke_job(pool, namespace, smoke_pod_spec(pool, image, CHART["test"]["command"], {resource: 1}))
        for pool in pools
        for resource in FACTS["drivers"].values()
        if resource in pool.allocatable
    ]
    return Component(f"{NAME}-tests", namespace, settings, objects=jobs, needs=[OPERATOR_CHART, PLUGINS], test=True)


def _guide(spec: Spec) -> Guide:
    guide = Guide(
        hosts=[
            "Each node's GPUs must be bound to its pool's `driver`, which this tree does not install. "
            "`readlink /sys/class/drm/card*/device/driver` shows which they have."
        ]
    )
    if spec.settings(NAME)["test"]["install"].value is not False:
        guide.tests.append(
            "Each pool's Job requests one GPU and fails unless it can open a render node under `/dev/dri`. "
            "If it stays Pending, look at `kubectl get gpudeviceplugins`, and at the pool's `driver`."
        )
    if installs_operator(spec):
        guide.upgrade.append(f"Set `accelerators.{NAME}.version`, or raise `kubernetes`. The plugins' image follows.")
        guide.removal.append("Remove the GpuDevicePlugins before the operator.")
    return guide
