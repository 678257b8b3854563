"""A built-in object as the API server shows it to a policy: with its defaults, and printed from Go types."""

import re
from base64 import b64encode
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from math import ceil
from typing import Any

from gitops_accel.cluster.quantity import parse_quantity
from gitops_accel.core.limit_ranges import entry_defaults
from gitops_accel.rules.builtin.shapes import Shape, Struct
from gitops_accel.source.data import load_data

Value = dict[str, Any]
NAME_LABEL = "kubernetes.io/metadata.name"
_HOLDERS = {"struct": dict, "map": dict, "list": list}
_DECIMAL = dict(zip(range(-3, 19, 3), ("m", "", "k", "M", "G", "T", "P", "E"), strict=True))


class Misshapen(Exception):
    """The server would not decode the object."""


@cache
def facts() -> Any:
    return load_data(__file__, "defaults.yaml")


def stored(value: Any, shape: Shape) -> Any:
    """A copy. Only a scalar may have the wrong type, as a placeholder has."""
    form, kind = shape.form, type(value)
    if form == "any":
        return value
    if kind is not _HOLDERS.get(form) and (form in _HOLDERS or kind is dict or kind is list):
        raise Misshapen
    if type(shape) is Struct:
        return _struct(value, shape)
    if not (inner := shape.item):
        return canonical(value) if form == "quantity" else value
    if kind is list:
        return [stored(_zero(inner) if item is None else item, inner) for item in value]
    return {key: stored(_zero(inner) if item is None else item, inner) for key, item in value.items()}


def inputs_of(key: str, shape: Struct) -> list[str] | None:
    """The other fields of the struct on which this one's stored value may hang. None stands for all."""
    if shape.name in facts()["inputs"]:
        return list(facts()["inputs"][shape.name].get(key, ()))
    return None if shape.name in _DERIVED else []


def _zero(shape: Shape) -> Any:
    return {"struct": {}, "list": [], "map": {}, "quantity": 0}.get(shape.form, "")


def _keeps_empty(key: str, item: Any, shape: Struct) -> bool:
    if item == "":
        return key in facts()["keptBlanks"] or key in shape.required
    if item is None or (key == "readOnly" and shape.name not in facts()["keptReadOnly"]):
        return False
    return key not in facts()["droppedZeros"].get(shape.name, ()) and shape.fields[key].form not in ("list", "map")


def _struct(written: Value, shape: Struct) -> Value:
    fields = shape.fields
    value = {
        key: stored(item, fields[key])
        for key, item in written.items()
        if key in fields and (item or _keeps_empty(key, item, shape))
    }
    if defaults := facts()["defaults"].get(shape.name):
        _fill(value, defaults, fields)
    if (derive := _DERIVED.get(shape.name)) and (defaults := derive(value)):
        _fill(value, defaults, fields)
    return value


def _fill(value: Value, defaults: Value, fields: dict[str, Shape]) -> None:
    for key, default in defaults.items():
        if key not in value and key in fields:
            value[key] = stored(default, fields[key])


@lru_cache(maxsize=4096, typed=True)
def canonical(written: Any) -> Any:
    """A quantity as the server prints it: rounded up to a thousandth, in the largest whole unit of its own family."""
    if (parsed := parse_quantity(written)) is None:
        return written
    amount, text = Fraction(ceil(parsed * 1000), 1000), written.strip() if type(written) is str else ""
    if not amount:
        return "0"
    if text.endswith("i") and amount.denominator == 1 and abs(amount) >= 1024:
        power = max(power for power in range(7) if amount % 1024**power == 0)
        return f"{amount // 1024**power}{('', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei')[power]}"
    thousandths = int(amount * 1000)
    exponent = max(power for power in _DECIMAL if thousandths % 10 ** (power + 3) == 0)
    suffix = f"e{exponent}" if exponent and re.search(r"[eE][-+]?[0-9]", text) else _DECIMAL[exponent]
    return f"{thousandths // 10 ** (exponent + 3)}{suffix}"


@lru_cache(maxsize=4096, typed=True)
def _pull_policy(image: object) -> str:
    name, _, digest = str(image).partition("@")
    tag = name.rpartition("/")[2].partition(":")[2]
    is_valid = bool(name) and not re.search(r"[^-a-z0-9._/:]", re.sub(r"^[^/]*[.:][^/]*/|:[^/]*$", "", name))
    return "Always" if is_valid and (tag == "latest" or not (tag or digest)) else "IfNotPresent"


def _pod(pod: Value) -> None:
    spec = pod.get("spec", {})
    spec.setdefault("enableServiceLinks", True)
    for container in (*spec.get("containers", ()), *spec.get("initContainers", ())):
        resources = container["resources"]
        if "limits" in resources:
            resources["requests"] = resources["limits"] | resources.get("requests", {})
        for port in container.get("ports", ()) if spec.get("hostNetwork") else ():
            port.setdefault("hostPort", port.get("containerPort"))


def _pod_spec(spec: Value) -> None:
    if account := spec.get("serviceAccountName") or spec.get("serviceAccount"):
        spec["serviceAccountName"] = spec["serviceAccount"] = account


def _job(job: Value) -> None:
    spec, metadata = job.get("spec", {}), job.setdefault("metadata", {})
    if "parallelism" not in spec:
        spec.setdefault("completions", 1)
    defaults = {
        "parallelism": 1,
        "backoffLimit": 2**31 - 1 if "backoffLimitPerIndex" in spec else 6,
        "completionMode": "NonIndexed",
        "suspend": False,
        "manualSelector": False,
        "podReplacementPolicy": "Failed" if "podFailurePolicy" in spec else "TerminatingOrFailed",
    }
    spec |= defaults | spec
    for rule in spec.get("podFailurePolicy", {}).get("rules", ()):
        for condition in rule.get("onPodConditions", ()):
            condition.setdefault("status", "True")
    template = spec.get("template", {}).get("metadata", {})
    if not spec["manualSelector"]:
        names = dict.fromkeys(("job-name", "batch.kubernetes.io/job-name"), metadata.get("name", ""))
        uids = dict.fromkeys(("controller-uid", "batch.kubernetes.io/controller-uid"), "")
        template["labels"] = names | uids | template.get("labels", {})
    if "labels" not in metadata and "labels" in template:
        metadata["labels"] = dict(template["labels"])


def _replication_controller(controller: Value) -> None:
    if labels := controller.get("spec", {}).get("template", {}).get("metadata", {}).get("labels"):
        controller["spec"].setdefault("selector", labels)
        controller.setdefault("metadata", {}).setdefault("labels", labels)


def _service(spec: Value) -> Value:
    kind, defaults = spec["type"], dict[str, Any]()
    if kind in ("NodePort", "LoadBalancer") or (kind == "ClusterIP" and "externalIPs" in spec):
        defaults["externalTrafficPolicy"] = "Cluster"
    if kind != "ExternalName":
        defaults["internalTrafficPolicy"] = "Cluster"
    if kind == "LoadBalancer":
        defaults["allocateLoadBalancerNodePorts"] = True
    if spec["sessionAffinity"] == "None":
        spec.pop("sessionAffinityConfig", None)
        return defaults
    return defaults | {"sessionAffinityConfig": {"clientIP": {}}}


def _namespace(namespace: Value) -> None:
    metadata, finalizers = namespace.setdefault("metadata", {}), namespace["spec"].setdefault("finalizers", [])
    metadata["labels"] = metadata.get("labels", {}) | {NAME_LABEL: metadata.get("name", "")}
    finalizers += [] if "kubernetes" in finalizers else ["kubernetes"]


def _secret(secret: Value) -> None:
    for key, text in secret.pop("stringData", {}).items():
        secret.setdefault("data", {})[key] = b64encode(str(text).encode(errors="replace")).decode()


def _limit_range(item: Value) -> None:
    if item.get("type") == "Container":
        found = entry_defaults(item)
        filled = {"default": found.limits, "defaultRequest": found.requests}
        item |= {key: amounts for key, amounts in filled.items() if amounts}


def _stateful_set(spec: Value) -> None:
    for claim in spec.get("volumeClaimTemplates", ()):
        claim |= {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "status": {"phase": "Pending"}}


def _rolling(strategy: Value) -> Value:
    return {"rollingUpdate": {}} if strategy["type"] == "RollingUpdate" else {}


def _counted(request: Value) -> Value:
    return {"count": 1} if request["allocationMode"] == "ExactCount" else {}


# Each changes a value in place, or gives further defaults for it.
_DERIVED: dict[str, Callable[[Value], Value | None]] = {
    "core.v1.Container": lambda container: {"imagePullPolicy": _pull_policy(container.get("image", ""))},
    "core.v1.ImageVolumeSource": lambda image: {"pullPolicy": _pull_policy(image.get("reference", ""))},
    "core.v1.Volume": lambda volume: {} if volume.keys() - {"name"} else {"emptyDir": {}},
    "core.v1.Pod": _pod,
    "core.v1.PodSpec": _pod_spec,
    "core.v1.ReplicationController": _replication_controller,
    "core.v1.ServiceSpec": _service,
    "core.v1.ServicePort": lambda port: {"targetPort": port.get("port", 0)},
    "core.v1.Namespace": _namespace,
    "core.v1.Secret": _secret,
    "core.v1.LimitRangeItem": _limit_range,
    "apps.v1.DeploymentStrategy": _rolling,
    "apps.v1.DaemonSetUpdateStrategy": _rolling,
    "apps.v1.StatefulSetSpec": _stateful_set,
    "apps.v1.StatefulSetUpdateStrategy": lambda own: (
        {} if "type" in own else {"type": "RollingUpdate", "rollingUpdate": {}}
    ),
    "batch.v1.Job": _job,
    "networking.v1.NetworkPolicySpec": lambda spec: {"policyTypes": ["Ingress", *["Egress"] * ("egress" in spec)]},
    "rbac.v1.Subject": lambda who: (
        {} if who.get("kind") == "ServiceAccount" else {"apiGroup": "rbac.authorization.k8s.io"}
    ),
    "resource.v1.ExactDeviceRequest": _counted,
    "resource.v1.DeviceSubRequest": _counted,
}
