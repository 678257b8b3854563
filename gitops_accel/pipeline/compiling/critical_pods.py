"""The quotas without which some API servers refuse pods of the system priority classes."""

from gitops_accel.core.component import Component, Manifest
from gitops_accel.core.spec import Spec

_NAME = "critical-pods"
_CLASSES = ("system-node-critical", "system-cluster-critical")


def with_critical_quotas(spec: Spec, components: list[Component]) -> list[Component]:
    """A chart's priority classes cannot be seen, so every namespace that runs more than tests gets a quota."""
    setting = spec.field["criticalPodQuota"]
    users = [item for item in components if not item.test and item.namespace not in ("", "kube-system")]
    if not setting.integer or not users:
        return components
    for item in users:
        item.needs = (_NAME, *item.needs)
    namespaces = sorted({item.namespace for item in users})
    quotas = [_quota(namespace, setting.integer) for namespace in namespaces]
    return [Component(_NAME, namespaces[0], setting, objects=quotas, pod_security="restricted"), *components]


def _quota(namespace: str, pods: int) -> Manifest:
    scope = {"scopeName": "PriorityClass", "operator": "In", "values": list(_CLASSES)}
    return {
        "apiVersion": "v1",
        "kind": "ResourceQuota",
        "metadata": {"name": _NAME, "namespace": namespace},
        "spec": {"hard": {"pods": str(pods)}, "scopeSelector": {"matchExpressions": [scope]}},
    }
