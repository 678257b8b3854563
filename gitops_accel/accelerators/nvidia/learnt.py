"""Requests held against the device plugin's values alone. Without a model of the nodes, nothing here is an error."""

from collections.abc import Iterator

from gitops_accel.accelerators.nvidia import GPU, RENAMED, is_plugin_resource, mig_resource
from gitops_accel.accelerators.nvidia.configs import SHARING_LABEL
from gitops_accel.accelerators.nvidia.installs import Install, installs_in
from gitops_accel.accelerators.nvidia.sharing import MPS
from gitops_accel.core.check import Context
from gitops_accel.core.container_amounts import container_amounts
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, finding
from gitops_accel.core.objects import DEFAULT_SCHEDULER, Workload
from gitops_accel.core.wording import join

# By name, with the default first. None stands for a config that is not at hand.
Configs = dict[str | None, Field | None]


def check_requests(context: Context) -> Iterator[Finding]:
    installs = [(install, _configs(install)) for install in installs_in(context)]
    if not installs or any(map(_is_another_plugin, context.workloads)):
        return
    for workload in context.workloads:
        if id(workload.owner) in context.background or workload.scheduler_name.text not in (None, DEFAULT_SCHEDULER):
            continue
        for name, amount, container in workload.requests():
            if is_plugin_resource(name) and context.catalog.find(name) and amount.spelling != "0":
                found = [_objection(*install, workload, container, amount) for install in installs]
                if found[0] and all(found):
                    yield found[0]


def _is_another_plugin(workload: Workload) -> bool:
    images = (container["image"].text or "" for container in workload.containers)
    return workload.per_node and any("nvidia" in image and "device-plugin" in image for image in images)


def _configs(install: Install) -> Configs:
    configs: Configs = {None: install.chosen(None)}
    if install.has_configs:
        names = install.configs.mapping if install.configs else {}
        configs |= {name: install.chosen(name) for name in names} or {"": None}
    return configs


def _objection(install: Install, configs: Configs, pod: Workload, container: Field, amount: Field) -> Finding | None:
    name, label = str(amount.key), pod.spec["nodeSelector"][SHARING_LABEL].text
    reachable = [install.chosen(label)] if label else list(configs.values())
    severity: Severity = "warning" if install.release.complete else "note"
    absences = [_absence(install, config, name) for config in reachable]
    if absences[0] and all(absences):
        cause, at, hint = absences[0]
        message = f"the device plugin will not advertise {name}: {cause}"
        return finding(
            severity, "nvidia-not-advertised", amount.key_span(), message, hint, [("set at", str(at.span()))]
        )
    serving = [config for config, absence in zip(reachable, absences, strict=True) if not absence]
    shares = [config and install.replicas(config, name.removesuffix(RENAMED)) for config in serving]
    refusing = [share for share in shares if share and share.one_per_container]
    if not refusing or refusing[0] is not shares[0]:
        return None
    if (
        len(refusing) < len(shares)
        and not label
        and (absences[0] or "nodeSelector" in pod.spec or "affinity" in pod.spec)
    ):
        severity = "note"
    for asked in container_amounts((container,), name):
        if asked.number > 1:
            where = "" if len(refusing) == len(shares) else " on some nodes"
            message = f"this container asks for {asked.number} {name}, and the device plugin refuses more than 1{where}"
            cause = "MPS" if refusing[0].strategy == MPS else "failRequestsGreaterThanOne"
            details = [(cause, f"set at {refusing[0].field.span()}")]
            return finding(
                severity, "nvidia-one-replica-per-container", asked.field, message, f"request 1 {name}", details
            )
    return None


def _absence(install: Install, config: Field | None, name: str) -> tuple[str, Field, str] | None:
    """Why a node with this config lacks the resource, where that is set, and what to do."""
    stem, strategy = name.removesuffix(RENAMED), install.strategy(config)
    if stem != GPU and strategy and strategy.text != "mixed":
        return f"the MIG strategy is {strategy.text}", strategy, f"request {GPU}, or set the MIG strategy to mixed"
    if stem != GPU and (layouts := install.layouts):
        entries = (entry for layout in layouts.find("*") for entry in layout.elements())
        made = sorted({mig_resource(str(profile)) for entry in entries for profile in entry["mig-devices"].mapping})
        if made and stem not in made:
            return "no MIG layout makes it", layouts, f"request {join(made, 'or', most=4)}, or add a layout"
    if config is None:
        return None
    share = install.replicas(config, stem)
    if share and share.resource != name and name == stem:
        return "it is renamed", share.field["renameByDefault"], f"request {share.resource}"
    if name != stem and not (share and share.resource == name):
        at = share.field if share else config
        return f"its config does not rename {stem}", at, f"request {stem}, or share it with renameByDefault: true"
    return None
