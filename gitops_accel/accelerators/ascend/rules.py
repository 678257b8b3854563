"""Mistakes in manifests that run MindCluster or ask for its NPUs."""

from collections.abc import Iterator

from gitops_accel.accelerators.ascend import FACTS, fit, job_keys, npu_plugin
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding
from gitops_accel.core.objects import Workload

checks = Checks(fit.checks, job_keys.checks, npu_plugin.checks)


@checks.workload
def mindcluster_containers(workload: Workload, context: Context) -> Iterator[Finding]:
    for container in workload.all_containers:
        image = container["image"].text or ""
        if any(mark in image for mark in FACTS["imageMarks"]):
            from gitops_accel.accelerators.ascend.plugin_checks import check_container

            yield from check_container(container, workload, context)
