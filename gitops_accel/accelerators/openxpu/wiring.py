"""How a scheduler reaches OpenXPU's extender: its entries in scheduler configs, its Services and its port."""

import re

from gitops_accel.accelerators.openxpu import FACTS
from gitops_accel.accelerators.openxpu.names import BY_SHARES, EXTENDER
from gitops_accel.addons.kube_scheduler.configs import SchedulerConfig, managed_resources, scheduler_configs
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject, Workload


def entries_in(config: SchedulerConfig) -> list[Field]:
    return [extender for extender in config.extenders if _is_openxpu(extender)]


def entries(context: Context) -> list[Field]:
    return [entry for config in scheduler_configs(context) for entry in entries_in(config)]


def _is_openxpu(extender: Field) -> bool:
    url = extender["urlPrefix"].text or ""
    if FACTS["extender"]["path"] in url or f"//{EXTENDER}" in url:
        return True
    return bool(url) and any(name.text in BY_SHARES for name in managed_resources(extender))


def listening_port(extender: Field) -> int | None:
    """The port of the extender's container, or None where its environment does not say."""
    variables = [variable for variable in extender["env"].elements() if variable["name"].text == "PORT"]
    if not variables:
        return None if extender["envFrom"].present else int(FACTS["extender"]["portIfUnset"])
    text = variables[-1]["value"].text or ""
    return int(text) if re.fullmatch("[0-9]{1,5}", text) else None


def services_for(workload: Workload, context: Context) -> list[KubeObject]:
    labels, namespace = workload.metadata["labels"].strings, workload.owner.namespace
    return [
        service
        for service in context.of_kind("Service")
        if (selector := service.root["spec"]["selector"].strings)
        and selector.items() <= labels.items()
        and (namespace is None or service.namespace in (None, namespace))
    ]
