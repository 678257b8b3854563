"""What the admission plugins that are on by default add to a pod before any policy sees it."""

import os
from functools import lru_cache
from typing import Any, NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.groups import in_namespace_of
from gitops_accel.core.limit_ranges import Written, ranges_over, written_defaults
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.admission.reach import Reach
from gitops_accel.rules.admission.stored import Value, facts


class Givens(NamedTuple):
    """What the plugins go by, but for the fields that they change."""

    defaults: Written | None
    # The `imagePullSecrets` and `automountServiceAccountToken` of its ServiceAccount, if that is among the inputs.
    account: tuple[Any, Any] | None
    # The extended resources that it asks for.
    devices: list[str]


def givens_of(pod: Value, owner: KubeObject, reach: Reach, unknown: set[str], context: Context) -> Givens:
    """`pod` is as written, in any shape. The fields that stay unknown are added to `unknown`."""
    spec = _mapping(pod, "spec")
    if spec.get("priority") is None:
        unknown.add("priority")
    if not spec.get("preemptionPolicy"):
        unknown.add("preemptionPolicy")
    if spec.get("runtimeClassName") is not None:
        unknown.update(("overhead", "nodeSelector", "tolerations"))
    # The server merges these into other fields.
    for key in _mapping(pod["metadata"], "annotations"):
        if "apparmor.security" in key:
            unknown.add("appArmorProfile")
    for key in ("affinity", "topologySpreadConstraints"):
        if key in spec and "atchLabelKeys" in str(spec[key]):
            unknown.add("labelSelector")
    if "resources" in spec and _mapping(spec, "resources").get("limits"):
        unknown.add("spec.resources.requests")
    known = _known(context)
    if known.has_default_priority and not spec.get("priorityClassName"):
        unknown.add("priorityClassName")
    account = known.account(spec.get("serviceAccountName") or spec.get("serviceAccount") or "default", owner)
    if account is None and not spec.get("imagePullSecrets"):
        unknown.add("imagePullSecrets")
    ranges = ranges_over(owner, context)
    defaults = written_defaults(item for item, _ in ranges) if ranges else None
    return Givens(defaults, account, _devices(spec, defaults) if reach.keeps("spec", "tolerations") else [])


def admitted(spec: Value, givens: Givens, context: Context) -> tuple[Value, Value]:
    """The pod's spec on a plain cluster, and the same with the opposite of each guess.

    `spec` has its defaults already, and is changed.
    """
    if givens.defaults:
        for container in _containers(spec):
            container["resources"] |= givens.defaults.fill(container["resources"])
    for key in ("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"):
        tolerations = spec.setdefault("tolerations", [])
        if not any(own.get("key", key) == key and own.get("effect") in (None, "NoExecute") for own in tolerations):
            tolerations.append({"key": key, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300})
    spec.setdefault("serviceAccountName", "default")
    secrets, mounts = givens.account or (None, None)
    if givens.account:
        spec.setdefault("imagePullSecrets", secrets)
    mounts = spec.get("automountServiceAccountToken", mounts)
    mounted = _with_token(spec)
    plain = mounted if mounts is not False else spec
    other = mounted if mounts or (mounts is None and givens.account) else spec
    if context.cluster is not None and context.cluster.tolerates_requested:
        return _tolerating(plain, givens.devices), other
    return plain, _tolerating(other, givens.devices)


class _Known:
    """What the inputs tell the plugins."""

    def __init__(self, context: Context) -> None:
        classes = context.of_kind("scheduling.k8s.io/PriorityClass")
        self.has_default_priority = any(item.root["globalDefault"].value is True for item in classes)
        self._by_folder: dict[str, dict[str, list[KubeObject]]] = {}
        self._by_namespace: dict[tuple[str, str | None], list[KubeObject]] = {}
        for item in context.of_kind("ServiceAccount"):
            self._by_folder.setdefault(item.name, {}).setdefault(os.path.dirname(item.path), []).append(item)
            if item.namespace:
                self._by_namespace.setdefault((item.name, item.namespace), []).append(item)

    def account(self, name: Any, owner: KubeObject) -> tuple[Any, Any] | None:
        if type(name) is not str or name not in self._by_folder:
            return None
        beside = self._by_folder[name].get(os.path.dirname(owner.path))
        found = [item for item, _ in in_namespace_of(owner, beside)] if beside else []
        found = found or self._by_namespace.get((name, owner.namespace), [])
        if len(found) != 1:
            return None
        return found[0].root["imagePullSecrets"].value, found[0].root["automountServiceAccountToken"].value


@lru_cache(maxsize=1)
def _known(context: Context) -> _Known:
    return _Known(context)


def _mapping(holder: Any, key: str) -> Value:
    value = holder.get(key) if type(holder) is dict else None
    return value if type(value) is dict else {}


def _containers(spec: Value) -> list[Value]:
    return [*spec.get("initContainers", ()), *spec.get("containers", ())]


def _with_token(spec: Value) -> Value:
    mount = facts()["tokenMount"]

    def mounting(container: Value) -> Value:
        mounts = container.get("volumeMounts", [])
        has_one = any(own.get("mountPath") == mount["mountPath"] for own in mounts)
        return container if has_one else container | {"volumeMounts": [*mounts, mount]}

    changed = spec | {key: list(map(mounting, spec[key])) for key in ("initContainers", "containers") if key in spec}
    return spec if changed == spec else changed | {"volumes": [*spec.get("volumes", ()), facts()["tokenVolume"]]}


def _devices(spec: Value, defaults: Written | None) -> list[str]:
    names = list(defaults.requests) if defaults else []
    for containers in (spec.get("initContainers"), spec.get("containers")):
        for container in containers if type(containers) is list else ():
            if resources := _mapping(container, "resources"):
                names += _mapping(resources, "requests") | _mapping(resources, "limits")
    return sorted({name for name in names if "/" in name and "kubernetes.io/" not in name}) if names else names


def _tolerating(spec: Value, devices: list[str]) -> Value:
    """The ExtendedResourceToleration plugin, which only some clusters have."""
    wanted = ({"key": name, "operator": "Exists", "effect": "NoSchedule"} for name in devices)
    added = [toleration for toleration in wanted if toleration not in spec["tolerations"]]
    return spec | {"tolerations": [*spec["tolerations"], *added]} if added else spec
