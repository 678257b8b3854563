"""Mistakes in one GpuDevicePlugin, or in one release of Intel's charts."""

from collections.abc import Iterator

from gitops_accel.accelerators.intel_gpu.plugins import operator_of, plugins_in
from gitops_accel.accelerators.intel_gpu.versions import CHART, Semantic
from gitops_accel.accelerators.intel_gpu.webhook import check_fields, check_ids, check_image, check_policy
from gitops_accel.core.check import Context
from gitops_accel.core.finding import Finding, error, note
from gitops_accel.core.objects import ChartRelease, KubeObject
from gitops_accel.core.pod_security import check_host_paths
from gitops_accel.core.wording import suggestion


def check_resource(item: KubeObject, context: Context) -> Iterator[Finding]:
    spec, operator = item.root["spec"], operator_of(context)
    yield from check_image(spec["image"].text or "", spec["image"], operator)
    yield from check_ids(spec["allowIDs"], spec["denyIDs"], is_chart=False)
    if not item.partial:
        yield from check_policy(spec["preferredAllocationPolicy"], spec["sharedDevNum"], operator)
    if operator:
        yield from check_fields(spec, operator)
    # Kustomize and Flux put a namespace on every kind that they do not know; only a written one misleads.
    span = item.root.at("metadata.namespace").span()
    if item.namespace and span.path == item.root["kind"].span().path and "namespace" in (span.excerpt or ""):
        message = f"{item} is cluster-scoped, so its namespace is ignored"
        yield note("intel-gpu-namespace", span, message, "remove it; the plugin runs in the operator's namespace")


def check_plugin_release(release: ChartRelease, context: Context) -> Iterator[Finding]:
    values, name = release.values, f"{CHART['hub']}/{CHART['pluginImage']}"
    tag, shared = values.at("image.tag"), values["sharedDevNum"]
    if type(tag.value) in (str, int, float) and tag.value:
        yield from check_image(f"{name}:{tag.spelling}", tag, operator_of(context))
    elif release.complete and (default := Semantic.parse(release.version or "")):
        yield from check_image(f"{name}:{default}", release.at, operator_of(context))
    yield from check_ids(values["allowIDs"], values["denyIDs"], is_chart=True)
    if release.complete:
        # The chart prints the number without quotes, and its default is 1.
        is_one = "sharedDevNum" not in values or shared.text == "1"
        yield from check_policy(values["allocationPolicy"], shared.derive(1) if is_one else shared, None)


def check_operator_release(release: ChartRelease, context: Context) -> Iterator[Finding]:
    yield from check_host_paths("intel-gpu-pod-security", release, context)
    devices = release.values.at("manager.devices")
    chosen = {name: field for name, field in devices.entries() if field.value}
    unknown = [name for name in chosen if name not in CHART["devices"]]
    for name in unknown:
        message = f"the operator knows no device {name}, and exits on it"
        yield error("intel-gpu-operator-devices", chosen[name].key_span(), message, suggestion(name, CHART["devices"]))
    if chosen and not unknown and "gpu" not in chosen and release.complete and (plugins := plugins_in(context)):
        message = f"the operator serves only these devices, so nothing admits or runs GpuDevicePlugin {plugins[0].name}"
        yield error("intel-gpu-operator-devices", devices, message, "add gpu: true")
