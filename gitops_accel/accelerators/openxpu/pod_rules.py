"""Rules for the pods that use OpenXPU."""

import re
from collections.abc import Iterator

from gitops_accel.accelerators.openxpu import FACTS
from gitops_accel.accelerators.openxpu.names import BY_SHARES, NAME_SETS
from gitops_accel.accelerators.openxpu.settings import Settings
from gitops_accel.accelerators.openxpu.slices import slice_problems
from gitops_accel.accelerators.openxpu.wiring import entries_in
from gitops_accel.addons.kube_scheduler.configs import scheduler_configs
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, error, finding, warning
from gitops_accel.core.objects import DEFAULT_SCHEDULER, KubeObject, Request, Workload
from gitops_accel.core.wording import closest

checks = Checks()

_SLICE_VARIABLES = [names.slice_variable for names in NAME_SETS.values()]
_WRITTEN = {names.prefix + suffix for names in NAME_SETS.values() for suffix in FACTS["writtenSuffixes"]}
_BY_COUNTS = {names.counts: names for names in NAME_SETS.values()}
_BYPASSED = "openxpu-extender-bypassed"


@checks.workload
def pod(workload: Workload, context: Context) -> Iterator[Finding]:
    requests = [request for request in workload.requests() if request.amount.value not in (0, "0")]
    shares = [request for request in requests if request.resource in BY_SHARES]
    for request in requests:
        if names := _BY_COUNTS.get(request.resource):
            message = f"{request.resource} is the extender's count of GPUs, and asking for it gives a pod none"
            yield error("openxpu-counts-requested", request.amount.key_span(), message, f"ask for {names.shares}")
    for container in workload.all_containers:
        for variable in container["env"].elements():
            yield from _variable(variable, has_shares=bool(shares))
    if not shares:
        return
    yield from _amounts(workload, shares)
    # A pod read back from a cluster has its node and its annotations by right.
    if not workload.metadata["uid"].present:
        yield from _scheduling(workload, shares[0], context)
        for key, field in workload.metadata["annotations"].entries():
            if key in _WRITTEN:
                yield warning("openxpu-set-by-hand", field.key_span(), f"the extender writes {key} itself", "remove it")
    for field in (field for pattern in FACTS["newerPodFields"] for field in workload.spec.find(pattern)):
        message = f"the extender writes this pod back without {field.key}, so binding it is likely to be refused"
        yield warning(
            "openxpu-newer-pod-field", field.key_span(), message, f"remove {field.key} if the pod stays Pending"
        )


@checks.kind("ConfigMap")
def variables_for_env_from(config_map: KubeObject, context: Context) -> Iterator[Finding]:
    for name in _SLICE_VARIABLES:
        yield from _slices(name, config_map.root["data"][name])


def _slices(name: str, value: Field) -> list[Finding]:
    text = value.text
    if not text or "$" in text or "{{" in text:
        return []
    return [
        finding(severity, "openxpu-slice-syntax", value.slice_span(start, end), f"{name} {message}", hint)
        for start, end, message, hint, severity in slice_problems(text)
    ]


def _variable(variable: Field, has_shares: bool) -> Iterator[Finding]:
    name = variable["name"].text or ""
    is_slice = name in _SLICE_VARIABLES
    if is_slice and (problems := _slices(name, variable["value"])):
        yield from problems
    elif is_slice or name in _WRITTEN or name == "NVIDIA_VISIBLE_DEVICES":
        if has_shares:
            message = f"{name} overrides what the device plugin sets for this pod's shares"
            yield warning("openxpu-set-by-hand", variable["name"], message, "remove the variable")
    elif "XPU" in name.upper():
        # One set's prefix is not its slice variable.
        by_prefix = {names.prefix: names.slice_variable for names in NAME_SETS.values()}
        if meant := by_prefix.get(name) or closest(name, _SLICE_VARIABLES):
            yield warning(
                "openxpu-slice-syntax", variable["name"], f"OpenXPU does not read {name}", f"did you mean {meant}?"
            )


def _amounts(workload: Workload, shares: list[Request]) -> Iterator[Finding]:
    for request in shares:
        if re.fullmatch(r"[0-9.]+([kMGTPE]|[KMGTPE]i)", request.amount.text or ""):
            message = f"{request.amount.text} is read as a number of shares, and no GPU has that many"
            hint = f"write a plain count: one share is {FACTS['shareMiB']} MiB"
            yield error("openxpu-shares-with-unit", request.amount, message, hint)
        elif request.container in workload.init_containers:
            message = "the extender does not count the shares of an init container"
            hint = "ask for shares in the pod's ordinary containers only"
            yield warning("openxpu-shares-in-init-container", request.amount.key_span(), message, hint)


def _scheduling(workload: Workload, request: Request, context: Context) -> Iterator[Finding]:
    if (node := workload.spec["nodeName"]).text:
        message = "nodeName skips the scheduler, so the extender gives this pod no GPU"
        yield error(_BYPASSED, node.key_span(), message, "select the node by its kubernetes.io/hostname label")
        return
    chosen = workload.scheduler_name.text or DEFAULT_SCHEDULER
    configs = scheduler_configs(context)
    wired = [config for config in configs if entries_in(config)]
    # A Policy does not say which scheduler reads it.
    if any(config.is_policy or chosen in config.names for config in wired):
        return
    callers = sorted(name for config in wired for name in config.names)
    settings = Settings.in_use(context.spec)
    severity: Severity
    if settings and chosen == settings.scheduler_name:
        return
    in_spec = settings is not None and (chosen == DEFAULT_SCHEDULER or chosen in context.schedulers)
    if in_spec or any(chosen in config.names for config in configs):
        severity = "error"
    elif callers and chosen == DEFAULT_SCHEDULER:
        # The cluster's own scheduler may be wired too, in a file that is not here.
        severity = "warning"
    else:
        return
    caller = settings.scheduler_name if settings else next(iter(callers), None)
    at = workload.scheduler_name.span() if workload.scheduler_name.text else request.amount.key_span()
    verdict = "does not call" if severity == "error" else "is not known to call"
    message = f"{chosen} {verdict} OpenXPU's extender, without which this pod gets no GPU"
    yield finding(
        severity, _BYPASSED, at, message, f"set schedulerName: {caller}" if caller else f"add the extender to {chosen}"
    )
