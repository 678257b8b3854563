"""A built-in object as the API server shows it to a policy: with its defaults, and printed from Go types."""

import re
from base64 import b64encode
from collections.abc import Callable
from fractions import Fraction
from math import ceil
from typing import Any

from gitops_accel.cluster.quantity import parse_quantity
from gitops_accel.rules.builtin.shapes import Shape, Struct
from gitops_accel.source.data import load_data

Value = dict[str, Any]
NAME_LABEL = "kubernetes.io/metadata.name"
_DECIMAL = dict(zip(range(-9, 19, 3), ("n", "u", "m", "", "k", "M", "G", "T", "P", "E"), strict=True))


class Misshapen(Exception):
    """The server would not decode the object."""


def facts() -> Any:
    return load_data(__file__, "defaults.yaml")


def stored(value: Any, shape: Shape) -> Any:
    """A copy. Only a scalar may have the wrong type, as a placeholder has."""
    wanted = {"struct": dict, "map": dict, "list": list}.get(shape.form)
    if shape.form != "any" and type(value) is not wanted and (wanted or type(value) in (dict, list)):
        raise Misshapen
    if isinstance(shape, Struct):
        return _struct(value, shape)
    if shape.item and shape.form == "list":
        return [stored(_or_zero(item, shape.item), shape.item) for item in value]
    if shape.item:
        return {key: stored(_or_zero(item, shape.item), shape.item) for key, item in value.items()}
    return canonical(value) if shape.form == "quantity" else value


def _or_zero(value: Any, shape: Shape) -> Any:
    return value if value is not None else {"struct": {}, "list": [], "map": {}, "quantity": 0}.get(shape.form, "")


def _struct(written: Value, shape: Struct) -> Value:
    zeros, blanks = facts()["droppedZeros"].get(shape.name, ()), facts()["keptBlanks"]
    zeros = zeros if shape.name in facts()["keptReadOnly"] else [*zeros, "readOnly"]

    def is_kept(key: str, item: Any) -> bool:
        if item is None or key not in shape.fields:
            return False
        if item == "":
            return key in blanks or key in shape.required
        return bool(item) or not (key in zeros or shape.fields[key].form in ("list", "map"))

    value = {key: stored(item, shape.fields[key]) for key, item in written.items() if is_kept(key, item)}

    def fill(defaults: Value) -> None:
        for key, default in defaults.items():
            if key not in value and key in shape.fields:
                value[key] = stored(default, shape.fields[key])

    fill(facts()["defaults"].get(shape.name, {}))
    if derive := _DERIVED.get(shape.name):
        fill(derive(value) or {})
    return value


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
    exponent = max(power for power in _DECIMAL if (amount / Fraction(10) ** power).denominator == 1)
    suffix = f"e{exponent}" if exponent and re.search(r"[eE][-+]?[0-9]", text) else _DECIMAL[exponent]
    return f"{amount / Fraction(10) ** exponent}{suffix}"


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
        default = item.get("max", {}) | item.get("default", {})
        filled = {"default": default, "defaultRequest": item.get("min", {}) | default | item.get("defaultRequest", {})}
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
