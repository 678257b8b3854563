"""The rules for kube-scheduler's configuration."""

from gitops_accel.core.check import Checks, Context

checks = Checks()


def _may_be_configured(context: Context) -> bool:
    """A Policy need not name its program."""
    if context.mentions("scheduler", "kubeadm") or context.of_kind("Policy"):
        return True
    return any("Policy" in text for item in context.of_kind("ConfigMap") for text in item.root["data"].strings.values())


_PARTS = ("extender_rules", "release_rules", "content_rules", "flag_rules", "mount_rules", "service_rules")
checks.when(_may_be_configured, *(f"{__package__}.{name}" for name in _PARTS))
checks.when(lambda context: context.cluster, f"{__package__}.fit")
