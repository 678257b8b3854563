"""How HAMi is set up in a cluster, as far as a spec or a release among the inputs says."""

from functools import lru_cache
from typing import NamedTuple

from gitops_accel.accelerators.hami import FACTS, NAME
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import DEFAULT_SCHEDULER, Workload

WEBHOOK = "scheduler.admissionWebhook"
_SELECTORS = [f"{kind}Selector.match{part}" for kind in ("namespace", "object") for part in ("Labels", "Expressions")]


class Install(NamedTuple):
    scheduler: str = FACTS["scheduler"]
    # Whether the webhook sees pods. None where that is unknown.
    webhook: bool | None = None
    version: Version | None = None
    skipped_namespaces: tuple[str, ...] = ()


def scheduler_of(values: Field) -> str:
    return values["schedulerName"].text or str(FACTS["scheduler"])


def plugin_selector(values: Field) -> dict[str, str]:
    """Helm merges the given labels with the chart's own, and drops those set to null."""
    given = values.at("devicePlugin.nvidiaNodeSelector")
    if "nvidiaNodeSelector" in values["devicePlugin"] and not given.present:
        return {}
    return given.derive(FACTS["nodeLabel"] | given.mapping).strings


def rivals(cluster: Cluster) -> list[Pool]:
    """The pools of other accelerators whose pods the webhook would take."""
    others = (pool for pool in cluster.pools if pool.accelerator != NAME)
    return [pool for pool in others if any(map(pool.allocatable.get, FACTS["captured"]))]


def has_webhook(settings: Field, cluster: Cluster) -> bool:
    chosen = (field.value for field in (settings.at(f"values.{WEBHOOK}.enabled"), settings["webhook"]) if field.present)
    return bool(next(chosen, not rivals(cluster)))


@lru_cache(maxsize=1)
def install_in(context: Context) -> Install:
    if context.spec and context.cluster and context.spec.pools_of(NAME):
        settings = context.spec.settings(NAME)
        # The default chart is at least this new, and the rules ask no more of a version.
        default = None if settings["install"].value is False else FACTS["deniesPrivilegedSince"]
        version = settings["version"].spelling if settings["version"].present else default
        return _install(settings["values"], has_webhook(settings, context.cluster), version)
    for release in context.releases:
        if release.chart == NAME:
            webhook = release.values.at(f"{WEBHOOK}.enabled").value is not False
            return _install(release.values, webhook if release.complete else None, release.version)
    return Install()


def _install(values: Field, webhook: bool | None, version: str | None) -> Install:
    block = values.at(WEBHOOK)
    is_selective = webhook and any(block.at(key).value for key in _SELECTORS)
    skipped = tuple(block["whitelistNamespaces"].texts)
    return Install(scheduler_of(values), None if is_selective else webhook, Version.parse(version or ""), skipped)


def webhook_bypass(workload: Workload, context: Context) -> str | None:
    """Why the webhook does not see this pod."""
    install, label, namespace = install_in(context), FACTS["webhookLabel"], workload.owner.namespace
    if install.webhook is False:
        return "HAMi's webhook is off"
    if workload.metadata["labels"][label].text == "ignore":
        return f"the pod is labelled {label}=ignore"
    if namespace in install.skipped_namespaces:
        return f"HAMi's webhook skips namespace {namespace}"
    if any(item.root["metadata"]["labels"][label].text == "ignore" for item in context.named("Namespace", namespace)):
        return f"namespace {namespace} is labelled {label}=ignore"
    return None


@lru_cache(maxsize=1)
def scheduler_for(workload: Workload, context: Context) -> str:
    """The scheduler that a GPU pod has once it is admitted."""
    named = workload.scheduler_name.text or DEFAULT_SCHEDULER
    is_moved = named == DEFAULT_SCHEDULER and not webhook_bypass(workload, context)
    return install_in(context).scheduler if is_moved else named
