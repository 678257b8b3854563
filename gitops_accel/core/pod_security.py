"""Namespaces whose Pod Security level keeps out an operator's pods."""

from collections.abc import Iterator

from gitops_accel.core.check import Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.namespaces import namespace_for
from gitops_accel.core.objects import ChartRelease

LABEL_PREFIX = "pod-security.kubernetes.io/"
LEVELS = ("baseline", "restricted")


def check_host_paths(
    rule: str, release: ChartRelease, context: Context, namespace: str | None = None
) -> Iterator[Finding]:
    """For a release that leads to pods with host paths. The admission plugin's own config may still exempt them.

    `namespace` is where the pods run, if that is not the release's.
    """
    name = namespace or release.namespace
    found = namespace_for(name, release.at.span().path if release.owner is None else release.owner.path, context)
    if found and found.is_certain and not (release.folder and _renders_host_paths(name, context)):
        level = found.metadata["labels"][f"{LABEL_PREFIX}enforce"]
        if level.text in LEVELS:
            message = f"the level {level.text} forbids the host paths that the pods of {release.chart} mount"
            yield warning(rule, level, message, "enforce privileged in this namespace")


def _renders_host_paths(namespace: str | None, context: Context) -> bool:
    """Such pods draw a finding of their own."""
    return any(
        workload.owner.namespace == namespace and workload.spec.find("volumes[].hostPath")
        for rendering in context.renderings
        for workload in rendering.workloads
    )
