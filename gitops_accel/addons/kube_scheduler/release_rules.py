"""Rules for formats that a release of kube-scheduler does not read."""

from collections.abc import Iterator

from gitops_accel.addons.kube_scheduler import FACTS
from gitops_accel.addons.kube_scheduler.configs import scheduler_configs
from gitops_accel.addons.kube_scheduler.formats import config_api_version, config_versions, move_hint, reads_policy
from gitops_accel.addons.kube_scheduler.programs import reader_of
from gitops_accel.cluster.version import OLDEST_KUBERNETES
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, finding

checks = Checks()


@checks.whole
def config_format(context: Context) -> Iterator[Finding]:
    for config in scheduler_configs(context):
        reader = reader_of(config, context)
        release, severity = reader.release, reader.severity
        if release < OLDEST_KUBERNETES:
            continue
        if config.is_policy and not reads_policy(release):
            message = f"kube-scheduler {release} reads no Policy: the last to do so was {FACTS['lastWithPolicy']}"
            yield finding(severity, "scheduler-config-version", config.root["kind"], message, move_hint(release))
        elif not config.is_policy and config.version not in config_versions(release):
            message = f"kube-scheduler {release} does not read {FACTS['group']}/{config.version}"
            hint = f"use {config_api_version(release)}"
            yield finding(severity, "scheduler-config-version", config.root["apiVersion"], message, hint)
