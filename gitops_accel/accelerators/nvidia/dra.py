"""Claims on NVIDIA's device classes, and requests for nvidia.com/gpu where DRA serves the GPUs."""

import re
from collections import Counter
from collections.abc import Iterator

from gitops_accel.accelerators.nvidia import (
    FACTS,
    GPU,
    GPU_CLASS,
    GPU_CLUSTER,
    MIG_CLASS,
    MIG_PREFIX,
    OPERATOR,
    PLUGIN,
    POLICY,
    is_plugin_resource,
)
from gitops_accel.accelerators.nvidia.installs import are_deployed_together, installs_in
from gitops_accel.accelerators.nvidia.settings import ACCELERATOR, DRA_DRIVER, chart_facts, operator_of
from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.names import dns_subdomain_problem
from gitops_accel.core.check import Context
from gitops_accel.core.claims import DEVICE_CLASS, TEMPLATE, choices_of, pod_claims, requests_in
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, finding, warning
from gitops_accel.core.hooks import Cap, Refusal
from gitops_accel.core.objects import ChartRelease, KubeObject, Workload
from gitops_accel.core.wording import closest, edit_distance

_DOES_NOT_FIT = "nvidia-claim-does-not-fit"


def check_claim(claim: KubeObject, context: Context) -> Iterator[Finding]:
    defined = {item.name for item in context.everywhere if item.group_kind == DEVICE_CLASS}
    for choices in map(choices_of, requests_in(claim)):
        for field in (choice.device_class for choice in choices):
            name = field.text
            # The API server's own rule reports a malformed name, in v1.
            if not name or name in defined or (dns_subdomain_problem(name) and claim.api_version.endswith("/v1")):
                continue
            if name in FACTS["deviceClasses"]:
                yield from _check_driver(field, context) if len(choices) == 1 else ()
            elif meant := _class_meant(name):
                message = f"{name} is not a device class of NVIDIA's DRA driver"
                yield warning("nvidia-unknown-device-class", field, message, f"did you mean {meant}?")


def _class_meant(name: str) -> str | None:
    words = set(re.findall(r"[a-z0-9]+", name.lower()))
    if "nvidia" in words and words <= {"nvidia", "com", "io", "gpu", "gpus", "mig"}:
        return MIG_CLASS if "mig" in words else GPU_CLASS
    near = closest(name, FACTS["deviceClasses"])
    # Two changes to the first word make another product's name, such as nic for mig.
    return near if near and edit_distance(name.partition(".")[0], near.partition(".")[0], 1) <= 1 else None


def _check_driver(field: Field, context: Context) -> Iterator[Finding]:
    spec = context.spec
    if spec is None or _driver_in_view(context):
        return
    operator, has_pools = operator_of(spec), bool(spec.pools_of(ACCELERATOR))
    if has_pools and (operator.uses_dra or operator.values.at("gpuCluster.deployCR").value is True):
        return
    # The driver may be in the cluster for compute domains alone, or with software that the spec only describes.
    is_certain = field.text in (GPU_CLASS, MIG_CLASS) and operator.installed
    hint = f"request {GPU} in the container, or set accelerators.nvidia.mode to dra"
    if not has_pools:
        hint = "add an nvidia pool, and set accelerators.nvidia.mode to dra"
    elif field.text not in (GPU_CLASS, MIG_CLASS):
        hint = "install NVIDIA's DRA driver, or set accelerators.nvidia.mode to dra"
    message = f"the spec has no DRA driver for the device class {field.text}"
    yield finding("error" if is_certain else "warning", "nvidia-no-dra-driver", field, message, hint)


def _driver_in_view(context: Context) -> str | None:
    """`standalone` or `operator`."""
    if any(release.chart in FACTS["draCharts"] for release in context.releases):
        return "standalone"
    switches = (release.values.at("gpuCluster.deployCR") for release in context.releases if release.chart == OPERATOR)
    is_managed = context.of_kind(GPU_CLUSTER) or any(switch.value is True for switch in switches)
    return "operator" if is_managed else None


def check_release(release: ChartRelease, context: Context) -> Iterator[Finding]:
    """The standalone chart, which serves GPUs unless told not to."""
    values = release.values
    if not release.complete or values.at("resources.gpus.enabled").value is False:
        return
    if not (override := values["gpuResourcesEnabledOverride"]).value:
        is_known = release.version == chart_facts()["standalone"][DRA_DRIVER]["chart"]["version"]
        message = "the chart does not render while it serves GPUs and gpuResourcesEnabledOverride is off"
        hint = "turn the device plugin off and set it to true, or set resources.gpus.enabled to false"
        at = override if override.present else release.at
        yield finding("error" if is_known else "warning", "nvidia-chart-refuses", at, message, hint)
    elif release.owner and not any(values["kubeletPlugin"][key].value for key in ("nodeSelector", "affinity")):
        for install in installs_in(context):
            rival = install.release.owner
            if not rival or install.is_placed or not install.release.complete:
                continue
            if are_deployed_together(rival, release.owner, context):
                message = f"{rival} runs a device plugin, and it and the DRA driver would hand out the same GPUs"
                hint = "set devicePlugin.enabled to false there, or keep the two on different nodes"
                yield warning("nvidia-two-device-plugins", override, message, hint)
                return


def unadvertised(workload: Workload, context: Context) -> Iterator[Field]:
    """The pod's requests for the device plugin's resources, where DRA has taken the plugin's place."""
    cluster, spec = context.cluster, context.spec
    if spec:
        if not (spec.pools_of(ACCELERATOR) and operator_of(spec).uses_dra):
            return
    elif not _is_only_dra(context):
        return
    for name, amount, _ in workload.requests():
        if is_plugin_resource(str(name)) and amount.spelling != "0" and not (cluster and cluster.advertising(name)):
            yield amount


def _is_only_dra(context: Context) -> bool:
    """Without a node list, only a GPUCluster shows that: it rules out the operator's device plugin."""
    driver = _driver_in_view(context)
    if context.cluster:
        return driver is not None
    plugins = (
        release.chart == PLUGIN
        or (release.chart == OPERATOR and release.values.at("clusterPolicy.deployCR").value is not False)
        for release in context.releases
    )
    return driver == "operator" and not context.of_kind(POLICY) and not any(plugins)


def check_requests(workload: Workload, context: Context) -> Iterator[Finding]:
    facts = chart_facts()["dra"]["extendedResources"]
    for amount in unadvertised(workload, context):
        name, has_gate = str(amount.key), context.kubernetes.within(facts["first"], None)
        severity: Severity = "error" if context.spec and operator_of(context.spec).installed else "warning"
        message = f"no node advertises {name}, because DRA serves the GPUs"
        device_class = MIG_CLASS if name.startswith(MIG_PREFIX) else GPU_CLASS
        hint = f"claim the class {device_class} through a ResourceClaimTemplate"
        if has_gate and _is_mapped(name, context):
            if context.kubernetes.within(facts["byDefault"], None):
                continue
            severity = "warning"
            message += f", and before Kubernetes {facts['byDefault']} the feature gate DRAExtendedResource is off"
            hint += ", or turn the gate on"
        if context.catalog.find(name):
            yield finding(severity, "nvidia-request-under-dra", amount.key_span(), message, hint)


def _is_mapped(resource: str, context: Context) -> bool:
    """Whether a DeviceClass stands for the resource. The standalone chart's does, and the operator's does not."""
    if any(item.root["spec"]["extendedResourceName"].text == resource for item in context.of_kind(DEVICE_CLASS)):
        return True
    is_standalone = operator_of(context.spec).mode == DRA_DRIVER if context.spec else False
    return resource == GPU and (is_standalone or _driver_in_view(context) == "standalone")


def fit_claims(workload: Workload, extended: int, pool: Pool, context: Context) -> Iterator[Refusal | Cap]:
    """`extended` is the pod's request for nvidia.com/gpu. Selectors are not judged, so these are upper bounds."""
    offered = pool.traits.get("deviceClasses", {})
    needed, own, places = Counter[str](), Counter[str](), {}
    for amount in unadvertised(workload, context):
        if amount.key == GPU:
            needed[GPU_CLASS] = own[GPU_CLASS] = extended
            places[GPU_CLASS] = amount
    for claim in pod_claims(workload, context):
        for choices in map(choices_of, requests_in(claim.target) if claim.target else ()):
            request, name = choices[0], choices[0].device_class.spelling
            if len(choices) == 1 and name in (GPU_CLASS, MIG_CLASS):
                count = max(offered.get(name, 1), 1) if request.takes_all else request.least
                needed[name] = needed[name] + count if request.exclusive else max(needed[name], 1)
                # Pods that name one ResourceClaim share its devices.
                own[name] += count if request.exclusive and claim.group_kind == TEMPLATE else 0
                places[name] = claim.reference
    for name, count in needed.items():
        if (room := offered.get(name, 0)) < count:
            message = f"no pool that could run this pod has {count} of the device class {name} on a node"
            if room:
                reason, fix, distance = f"has {room} per node", f"claim at most {room}", 2
            elif offered:
                reason, fix, distance = f"has no {name}", f"claim {next(iter(offered))}", 4
            else:
                reason, fix, distance = f"has no {name}", "add a pool with them", 9
            yield Refusal(_DOES_NOT_FIT, message, places[name], reason, fix, distance)
        elif own[name]:
            yield Cap(per_node=room // own[name])
