"""Rules for formats and flags that a release of kube-scheduler does not read."""

from collections.abc import Iterator

from gitops_accel.addons.kube_scheduler import FACTS
from gitops_accel.addons.kube_scheduler.configs import scheduler_configs
from gitops_accel.addons.kube_scheduler.formats import config_api_version, config_versions, reads_policy
from gitops_accel.cluster.version import OLDEST_KUBERNETES, Version
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, error, finding
from gitops_accel.core.images import Image
from gitops_accel.core.objects import KubeObject, Workload

checks = Checks()


@checks.whole
def config_format(context: Context) -> Iterator[Finding]:
    for config in scheduler_configs(context):
        readers = _releases_mounting(config.config_map, context) if config.config_map else [context.kubernetes]
        # A ConfigMap feeds a second scheduler, whose release may differ from the cluster's.
        severity: Severity = "error" if readers else "warning"
        release = min(readers, default=context.kubernetes)
        if release < OLDEST_KUBERNETES:
            continue
        if config.is_policy and not reads_policy(release):
            message = f"kube-scheduler {release} reads no Policy: the last to do so was {FACTS['lastWithPolicy']}"
            yield finding(severity, "scheduler-config-version", config.root["kind"], message, _move_hint(release))
        elif not config.is_policy and config.version not in config_versions(release):
            message = f"kube-scheduler {release} does not read {FACTS['group']}/{config.version}"
            hint = f"use {config_api_version(release)}"
            yield finding(severity, "scheduler-config-version", config.root["apiVersion"], message, hint)


@checks.workload
def policy_flags(workload: Workload, context: Context) -> Iterator[Finding]:
    for container in workload.containers:
        release = _release(container)
        if release is None or reads_policy(release):
            continue
        words = [word for key in ("command", "args") for word in container[key].elements()]
        removed = [(word, flag) for word in words if (flag := (word.text or "").split("=")[0]) in FACTS["policyFlags"]]
        if removed:
            word, flag = removed[0]
            message = f"kube-scheduler {release} has no flag {flag}, and will not start"
            yield error("scheduler-flag-removed", word.slice_span(0, len(flag)), message, _move_hint(release))


@checks.workload
def refused_flags(workload: Workload, context: Context) -> Iterator[Finding]:
    for container in workload.containers:
        if (release := _release(container)) is None:
            continue
        for word in (*container["command"].elements(), *container["args"].elements()):
            flag = (word.text or "").split("=")[0]
            if (since := FACTS["refusedFlags"].get(flag.replace("_", "-"))) and release.within(since, None):
                message = f"kube-scheduler {release} has no flag {flag}, and will not start"
                yield error("scheduler-flag-removed", word.slice_span(0, len(flag)), message, "remove it")


def _move_hint(release: Version) -> str:
    return f"move the extenders into a KubeSchedulerConfiguration ({config_api_version(release)}), passed with --config"


def _release(container: Field) -> Version | None:
    """The release of a kube-scheduler container, by its image's tag."""
    reference = container["image"].text or ""
    if "kube-scheduler" not in reference:
        return None
    image = Image.parse(reference)
    release = Version.parse(image.tag) if image.name in ("kube-scheduler", "kube-scheduler-amd64") else None
    return release if release and release.major == 1 else None


def _releases_mounting(config_map: KubeObject, context: Context) -> list[Version]:
    return [
        release
        for workload in context.workloads
        for container in workload.containers
        if (release := _release(container))
        and any(
            config_map in context.named("ConfigMap", name.text, workload.owner.namespace)
            for name in workload.spec.find("volumes[].configMap.name")
        )
    ]
