"""What HAMi's webhook and scheduler make of a pod's requests."""

import re
from collections.abc import Iterator

from gitops_accel.accelerators.hami import CORES, FACTS, GPU, MEMORY, NAME, PERCENTAGE, SHARES
from gitops_accel.accelerators.hami.gpus import served_in
from gitops_accel.accelerators.hami.install import install_in, scheduler_for, webhook_bypass
from gitops_accel.cluster.quantity import parse_quantity
from gitops_accel.core.check import Context
from gitops_accel.core.finding import Finding, error, finding, warning
from gitops_accel.core.objects import DEFAULT_SCHEDULER, Request, Workload
from gitops_accel.core.wording import closest

_MIB = 2**20
# Read as MiB, this is about a terabyte.
_IMPLAUSIBLE_MIB = 10**6


def check_pod(workload: Workload, devices: list[Request], context: Context) -> Iterator[Finding]:
    own = [item for item in devices if item.resource != GPU]
    install, scheduler = install_in(context), scheduler_for(workload, context)
    is_seen = scheduler == install.scheduler and not webhook_bypass(workload, context)
    yield from _amounts(own, is_seen)
    if is_seen and (own or workload.scheduler_name.text == scheduler or _serves_all(context)):
        yield from _denials(workload, own, context)
    elif scheduler != install.scheduler and (share := next((item for item in own if item.resource in SHARES), None)):
        yield from _other_scheduler(workload, share, scheduler, context)


def _serves_all(context: Context) -> bool:
    pools = context.cluster.advertising(GPU) if context.cluster else []
    return bool(pools) and all(pool.name in served_in(context) for pool in pools)


def _amounts(own: list[Request], is_seen: bool) -> Iterator[Finding]:
    for name, field, container in own:
        amount = parse_quantity(field.value) or 0
        if name == MEMORY and amount >= _IMPLAUSIBLE_MIB:
            message = f"{name} is a plain number of MiB, so {field.spelling} asks for {int(amount)} MiB"
            yield error("hami-memory-unit", field, message, f"write {max(round(amount / _MIB), 1)}")
        elif name == MEMORY and amount % 1 == 0 and re.fullmatch("[0-9]+m", field.text or ""):
            message = f"m means a thousandth, so {field.text} asks for {amount} MiB"
            yield warning("hami-memory-unit", field, message, f"write {field.spelling[:-1]}")
        elif name in (PERCENTAGE, CORES) and amount > 100:
            is_denied = name == PERCENTAGE and is_seen
            message = f"{name} is a percentage of each GPU, and {field.spelling} "
            message += "is above 100" if is_denied else "is cut to 100"
            hint = f"use at most 100; for more GPUs, raise {GPU}"
            yield finding("error" if is_denied else "warning", "hami-percentage", field, message, hint)
        elif name == PERCENTAGE and parse_quantity(container["resources"]["limits"][MEMORY].value):
            message = f"{name} has no effect beside {MEMORY}"
            yield warning("hami-percentage", field.key_span(), message, "remove one of the two")


def _denials(workload: Workload, own: list[Request], context: Context) -> Iterator[Finding]:
    install = install_in(context)
    # A pod that asks for a share and names no scheduler cannot run without the webhook.
    relies = bool(own) and workload.scheduler_name.text != install.scheduler
    denies = install.webhook and install.version and install.version.within(FACTS["deniesPrivilegedSince"], None)
    is_older = install.version and not install.version.within(FACTS["deniesPrivilegedSince"], None)
    for container in workload.all_containers:
        field = container["securityContext"]["privileged"]
        asks = any(item.container.path == container.path for item in own)
        if field.value is True and (asks or not is_older or GPU in container["resources"]["limits"]):
            message = f"container {container['name'].text} is privileged, "
            if asks and not denies:
                message += "and HAMi's webhook gives a privileged container no share of a device"
            else:
                message += f"and from {FACTS['deniesPrivilegedSince']} HAMi's webhook denies a device pod that has one"
            hint = "remove privileged, and add only the capabilities that the container needs"
            is_certain = denies or (asks and relies)
            yield finding("error" if is_certain else "warning", "hami-privileged-container", field, message, hint)
    if (node := workload.spec["nodeName"]).text:
        message = "HAMi's webhook denies a device pod that sets nodeName"
        hint = f"use nodeSelector: {{kubernetes.io/hostname: {node.text}}}"
        yield finding("error" if own or install.webhook else "warning", "hami-node-name", node, message, hint)


def _other_scheduler(workload: Workload, share: Request, scheduler: str, context: Context) -> Iterator[Finding]:
    from gitops_accel.addons.kube_scheduler.configs import scheduler_names

    install = install_in(context)
    is_slip = context.spec and closest(scheduler, [install.scheduler])
    # Other rules judge a scheduler whose config is in view, and a misspelt name under a spec.
    if is_slip or scheduler in scheduler_names(context):
        return
    if scheduler == DEFAULT_SCHEDULER:
        cause, at = webhook_bypass(workload, context), share.amount.key_span()
    else:
        cause, at = f"HAMi's webhook leaves a pod that names {scheduler} alone", workload.scheduler_name.span()
    # Any other scheduler may have been given HAMi's extender.
    is_certain = context.spec and context.spec.pools_of(NAME) and install.version
    yield finding(
        "error" if is_certain and scheduler in (DEFAULT_SCHEDULER, *context.catalog.schedulers) else "warning",
        "hami-other-scheduler",
        at,
        f"only {install.scheduler} counts {share.resource}, and {cause}",
        f"set schedulerName: {install.scheduler}",
    )
