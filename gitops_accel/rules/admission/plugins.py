"""What the admission plugins that are on by default add to a pod before any policy sees it."""

from copy import deepcopy
from typing import Any

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.groups import in_namespace_of
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.admission.stored import Value, facts


def admitted(pod: Value, owner: KubeObject, context: Context) -> tuple[Value, Value, set[str]]:
    """The pod on a plain cluster; the same with the opposite of each guess; and the fields that stay unknown.

    `pod` has its defaults already, and is changed.
    """
    spec = pod.setdefault("spec", {})
    _limit_ranges(spec, owner, context)
    for key in ("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"):
        tolerations = spec.setdefault("tolerations", [])
        if not any(own.get("key", key) == key and own.get("effect") in (None, "NoExecute") for own in tolerations):
            tolerations.append({"key": key, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300})
    spec.setdefault("serviceAccountName", "default")
    unknown = {"priority", "preemptionPolicy"} - spec.keys()
    if "runtimeClassName" in spec:
        unknown |= {"overhead", "nodeSelector", "tolerations"}
    # The server merges these into other fields.
    if any("apparmor.security" in key for key in pod["metadata"].get("annotations", ())):
        unknown.add("appArmorProfile")
    if "atchLabelKeys" in str([spec.get("affinity"), spec.get("topologySpreadConstraints")]):
        unknown.add("labelSelector")
    if "limits" in spec.get("resources", {}):
        unknown.add("spec.resources.requests")
    if not spec.get("priorityClassName"):
        classes = context.of_kind("scheduling.k8s.io/PriorityClass")
        unknown |= {"priorityClassName" for item in classes if item.root["globalDefault"].value is True}

    found = in_namespace_of(owner, context.named("ServiceAccount", spec["serviceAccountName"]))
    account = found[0][0].root if len(found) == 1 else None
    other = deepcopy(pod)
    if "imagePullSecrets" not in spec:
        if account is None:
            unknown.add("imagePullSecrets")
        else:
            spec["imagePullSecrets"] = other["spec"]["imagePullSecrets"] = account["imagePullSecrets"].value
    mounts = spec.get("automountServiceAccountToken", account and account["automountServiceAccountToken"].value)
    if mounts is not False:
        _mount_token(spec)
    if mounts or (mounts is None and account):
        _mount_token(other["spec"])
    is_on = context.cluster is not None and context.cluster.tolerates_requested
    _tolerate_devices(spec if is_on else other["spec"])
    return pod, other, unknown


def _containers(spec: Value) -> list[Value]:
    return [*spec.get("initContainers", ()), *spec.get("containers", ())]


def _limit_ranges(spec: Value, owner: KubeObject, context: Context) -> None:
    def amounts(item: Field, *keys: str) -> dict[str, Any]:
        return {name: amount for key in keys for name, amount in item[key].mapping.items()}

    for limit_range, _ in in_namespace_of(owner, context.of_kind("LimitRange")):
        for item in limit_range.root.find("spec.limits[]"):
            for container in _containers(spec) if item["type"].text == "Container" else ():
                own = container["resources"]
                own["limits"] = amounts(item, "max", "default") | own.get("limits", {})
                own["requests"] = amounts(item, "min", "max", "default", "defaultRequest") | own.get("requests", {})


def _mount_token(spec: Value) -> None:
    mount = facts()["tokenMount"]
    lacking = [
        container
        for container in _containers(spec)
        if all(own.get("mountPath") != mount["mountPath"] for own in container.get("volumeMounts", ()))
    ]
    for container in lacking:
        container.setdefault("volumeMounts", []).append(mount)
    if lacking:
        spec.setdefault("volumes", []).append(facts()["tokenVolume"])


def _tolerate_devices(spec: Value) -> None:
    """The ExtendedResourceToleration plugin, which only some clusters have."""
    names = {name for container in _containers(spec) for name in container["resources"].get("requests", ())}
    for name in sorted(names):
        toleration = {"key": name, "operator": "Exists", "effect": "NoSchedule"}
        if "/" in name and "kubernetes.io/" not in name and toleration not in spec["tolerations"]:
            spec["tolerations"].append(toleration)
