"""Rules for the manifests that install OpenXPU's device plugin and extender."""

import re
from collections.abc import Iterator

from gitops_accel.accelerators.openxpu import FACTS
from gitops_accel.accelerators.openxpu.names import (
    BY_SHARES,
    EXTENDER,
    PLUGIN,
    NameSet,
    containers_running,
    names_of_image,
)
from gitops_accel.accelerators.openxpu.settings import Settings
from gitops_accel.accelerators.openxpu.wiring import entries, listening_port, services_for
from gitops_accel.addons.kube_scheduler import FACTS as SCHEDULER_FACTS
from gitops_accel.addons.kube_scheduler.configs import managed_resources
from gitops_accel.cluster.taints import untolerated
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.images import Image
from gitops_accel.core.objects import Workload, tolerations_in

checks = Checks()

_PLUGIN_RULE = "openxpu-device-plugin"
_EXTENDER_RULE = "openxpu-extender-deployment"
Use = tuple[NameSet, Field]


@checks.workload
def device_plugin(workload: Workload, context: Context) -> Iterator[Finding]:
    for container in containers_running(workload, PLUGIN):
        if not _is_openxpu_plugin(container):
            continue
        words = container["command"].elements() + container["args"].elements()
        for index, word in enumerate(words):
            with_value = " ".join(item.text or "" for item in words[index : index + 2])
            if "-memory-unit" in (word.text or "") and re.search(r"-memory-unit[= ]MiB\b", with_value):
                message = "with --memory-unit=MiB, containers are allowed 1000 times the memory that they ask for"
                yield warning(_PLUGIN_RULE, word, message, "use --memory-unit=GiB")
        if "NODE_NAME" not in [name.text for name in container.find("env[].name")] and not container["envFrom"].present:
            hint = "add NODE_NAME, from the fieldRef spec.nodeName"
            yield error(_PLUGIN_RULE, container["env"], "the device plugin exits without the variable NODE_NAME", hint)
        yield from _plugin_placement(workload, context)


def _is_openxpu_plugin(container: Field) -> bool:
    """Other vendors also call their devices XPUs."""
    command = " ".join(container["command"].texts)
    return f"{PLUGIN}-v2" in command or names_of_image(container["image"].value) is not None


def _plugin_placement(workload: Workload, context: Context) -> Iterator[Finding]:
    selector = workload.spec["nodeSelector"]
    if context.cluster is None:
        if "gpushare" in selector:
            message = "gpushare is the node label of Aliyun's plugin, from which OpenXPU's derives"
            yield warning(_PLUGIN_RULE, selector["gpushare"].key_span(), message, 'select xpu: "true"')
        return
    # A plugin that picks its nodes more narrowly may be one of several.
    if selector.mapping != FACTS["nodeLabel"] or workload.spec["affinity"].present:
        return
    tolerations = tolerations_in(workload.spec["tolerations"])
    for pool in context.cluster.pools:
        if not selector.mapping.items() <= pool.labels.items():
            continue
        # A DaemonSet tolerates the taints for node conditions by itself.
        taints = [
            taint for taint in untolerated(pool.taints, tolerations) if not taint.key.startswith("node.kubernetes.io/")
        ]
        if taints:
            message = f"the device plugin does not tolerate {taints[0]}, so pool {pool.name} gets no shares"
            yield error(_PLUGIN_RULE, selector, message, "add a toleration for it")
        elif pool.allocatable.get("nvidia.com/gpu"):
            message = f"pool {pool.name} also advertises nvidia.com/gpu, so its GPUs are handed out twice"
            yield warning(_PLUGIN_RULE, selector, message, "keep NVIDIA's device plugin off OpenXPU's nodes")


@checks.workload
def extender(workload: Workload, context: Context) -> Iterator[Finding]:
    kubeadm = SCHEDULER_FACTS["kubeadm"]
    for container in containers_running(workload, EXTENDER):
        replicas = workload.owner.root["spec"]["replicas"]
        if (replicas.integer or 1) > 1:
            message = "each replica of the extender keeps its own accounts, so they can give out one share twice"
            yield warning(_EXTENDER_RULE, replicas, message, "run one replica")
        master = workload.spec["nodeSelector"][kubeadm["masterRole"]]
        # Against a list of nodes, the rule for selectors has the certain answer.
        has_node_list = context.cluster is not None and context.spec is None
        if master.present and not has_node_list and not context.kubernetes.within(None, kubeadm["lastWithMasterLabel"]):
            message = f"kubeadm {context.kubernetes} puts {master.key} on no node"
            yield warning(
                _EXTENDER_RULE, master.key_span(), message, f"select and tolerate {kubeadm['controlPlaneRole']}"
            )
        if port := listening_port(container):
            yield from _target_ports(workload, port, context)


def _target_ports(workload: Workload, listening: int, context: Context) -> Iterator[Finding]:
    if len(workload.containers) > 1:
        return
    named = {port["name"].text: port["containerPort"].integer for port in workload.spec.find("containers[].ports[]")}
    for service in services_for(workload, context):
        ports = service.root["spec"]["ports"].elements()
        targets = [port["targetPort"] if port["targetPort"].present else port["port"] for port in ports]
        if targets and listening not in [named.get(target.text) if target.text else target.value for target in targets]:
            message = f"{service} sends to port {targets[0].spelling}, but the extender listens on {listening}"
            yield error(
                _EXTENDER_RULE, targets[0], message, f"set targetPort: {listening}, or change the variable PORT"
            )


@checks.whole
def mixed_names(context: Context) -> Iterator[Finding]:
    """Every use is compared with the most authoritative one: the spec, the plugin, the extender, then its entry."""
    plugins, extenders = (_images(program, context) for program in (PLUGIN, EXTENDER))
    managed = [
        (BY_SHARES[name.value], name)
        for entry in entries(context)
        for name in managed_resources(entry)
        if name.text in BY_SHARES
    ]
    settings = Settings.in_use(context.spec)
    stated = [(settings.names, settings.field["names"])] if settings else []
    references = stated or plugins or extenders or managed
    # With both sets installed, the files may be those of two clusters.
    if len({names for names, _ in references}) != 1:
        return
    expected, reference = references[0]
    where = "the spec" if settings else f"{reference.value} at {reference.span()}"
    # Against a cluster model, a request for the other set's resource is reported as not advertised.
    requested = [] if context.cluster else _requests(context)
    for names, field in plugins + extenders + managed + requested:
        if names != expected:
            is_request = field.key in BY_SHARES
            message = f"{field.key if is_request else field.value} has the {names.domain} names, unlike {where}"
            right = expected.image(Image.parse(field.value).name) if field.key == "image" else expected.shares
            yield error("openxpu-mixed-names", field.key_span() if is_request else field, message, f"use {right}")


def _images(program: str, context: Context) -> list[Use]:
    images = [
        container["image"] for workload in context.workloads for container in containers_running(workload, program)
    ]
    return [(names, image) for image in images if (names := names_of_image(image.value))]


def _requests(context: Context) -> list[Use]:
    requests = (request for workload in context.workloads for request in workload.requests())
    return [(BY_SHARES[request.resource], request.amount) for request in requests if request.resource in BY_SHARES]
