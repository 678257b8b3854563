"""Namespaces whose Pod Security level keeps out an operator's pods."""

from collections.abc import Iterator

from gitops_accel.core.check import Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import ChartRelease


def check_host_paths(
    rule: str, release: ChartRelease, context: Context, namespace: str | None = None
) -> Iterator[Finding]:
    """For a release that leads to pods with host paths. The admission plugin's own config may still exempt them.

    `namespace` is where the pods run, if that is not the release's.
    """
    found = context.named("Namespace", namespace or release.namespace)
    if len(found) == 1:
        level = found[0].root.at("metadata.labels")["pod-security.kubernetes.io/enforce"]
        if level.text in ("baseline", "restricted"):
            message = f"the level {level.text} forbids the host paths that the pods of {release.chart} mount"
            yield warning(rule, level, message, "enforce privileged in this namespace")
