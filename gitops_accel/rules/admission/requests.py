"""The requests to create an object, and to create what its controller makes of it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.units import Unit
from gitops_accel.rules.admission.plugins import admitted
from gitops_accel.rules.admission.stored import Misshapen, Value, facts, stored
from gitops_accel.rules.builtin.apis import apis_by_kind, find_api
from gitops_accel.rules.builtin.check import is_builtin, is_namespaced
from gitops_accel.rules.builtin.shapes import schemas_for
from gitops_accel.rules.custom.definitions import definitions_of
from gitops_accel.rules.custom.pruning import prepare
from gitops_accel.source.placeholders import holds_placeholder
from gitops_accel.source.rearranged import rearrange

_SET_BY_SERVER = frozenset(
    {"metadata.uid", "metadata.creationTimestamp", "metadata.managedFields", "metadata.selfLink"}
)
_SET_BY_ARGO_CD = frozenset({"app.kubernetes.io/instance", "argocd.argoproj.io/tracking-id"})
_KEYED_BY_USER = ("labels", "annotations", "matchLabels", "nodeSelector", "limits", "requests")


class Resource(NamedTuple):
    group: str
    version: str
    kind: str
    plural: str
    # Each is None where no CRD says.
    is_namespaced: bool | None
    versions: Sequence[str] | None
    # True where its versions differ only in name.
    converts_plainly: bool = False


class View(NamedTuple):
    """An object as a policy sees it."""

    value: Value
    # Names of fields, or dotted ends of paths, whose values here are made up or missing.
    unknown: frozenset[str]
    # Why a verdict on it is less than certain.
    doubt: str | None = None
    # How it would be if the cluster were not as we guess.
    alternative: Value | None = None


class Request(NamedTuple):
    # Laid out as the object that is created, and pointing to where its parts are written.
    item: KubeObject
    # The manifest that leads to it, and the same as `item` where it is applied itself.
    owner: KubeObject
    resource: Resource
    # None where it is unstated, or where the kind has none.
    namespace: str | None
    workload: Workload | None = None

    @property
    def is_made(self) -> bool:
        return self.item is not self.owner

    def __str__(self) -> str:
        if not self.is_made:
            return str(self.owner)
        role = self.workload.role if self.workload else ""
        return f"the {role} {'pod' if self.workload else self.item.kind}s of {self.owner}".replace("  ", " ")


def request_for(item: KubeObject, context: Context) -> Request:
    return _request(item, item, context)


def made_by(owner: KubeObject, context: Context) -> Iterator[Request]:
    root, kind = owner.root, owner.group_kind
    if kind == "apps/Deployment":
        parts: dict[str, Field | list[Field]] = {"metadata": root.at("spec.template.metadata")}
        yield _request(KubeObject(rearrange(root, parts), owner.path, "apps/v1", "ReplicaSet"), owner, context)
    if kind == "batch/CronJob":
        yield _request(KubeObject(root.at("spec.jobTemplate"), owner.path, "batch/v1", "Job"), owner, context)
    for claim in root.find("spec.volumeClaimTemplates[]") if kind == "apps/StatefulSet" else ():
        yield _request(KubeObject(claim, owner.path, "v1", "PersistentVolumeClaim"), owner, context)
    for workload in _workloads(context).get(id(owner), ()) if kind not in ("Pod", "PodTemplate") else ():
        yield pod_request(workload, context)


def pod_request(workload: Workload, context: Context) -> Request:
    owner = workload.owner
    if owner.group_kind == "Pod":
        return request_for(owner, context)
    root = rearrange(owner.root.derive({}), {"metadata": workload.metadata, "spec": workload.spec})
    return _request(KubeObject(root, owner.path, "v1", "Pod"), owner, context)._replace(workload=workload)


@lru_cache(maxsize=1)
def _workloads(context: Context) -> dict[int, list[Workload]]:
    found: dict[int, list[Workload]] = {}
    for workload in context.workloads:
        found.setdefault(id(workload.owner), []).append(workload)
    return found


@lru_cache(maxsize=1)
def units_by_object(context: Context) -> Mapping[int, Unit]:
    return {id(item): unit for unit in context.units for item in unit.objects}


def _request(item: KubeObject, owner: KubeObject, context: Context) -> Request:
    resource = _resource(item, context)
    is_stated = resource.is_namespaced is not False and not holds_placeholder(owner.namespace)
    return Request(item, owner, resource, owner.namespace if is_stated else None)


def _resource(item: KubeObject, context: Context) -> Resource:
    name = item.kind.lower()
    plural = (
        name if name == "endpoints" else re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|ch|sh)$", r"\1e", name)) + "s"
    )
    guess = Resource(item.group, item.api_version.rpartition("/")[2], item.kind, plural, None, None)
    if is_builtin(item):
        served = [api for api in apis_by_kind()[item.kind] if api.exists_in(context.kubernetes) and not api.off]
        versions = [api.api_version.rpartition("/")[2] for api in served if api.group == item.group]
        return guess._replace(is_namespaced=is_namespaced(item), versions=versions)
    for definition in definitions_of(item, context):
        guess = guess._replace(is_namespaced=definition.namespaced, versions=list(definition.versions))
        if definition.at and definition.at.parent and definition.at.parent.parent:
            spec = definition.at.parent.parent["spec"]
            is_plain = spec.at("conversion.strategy").text != "Webhook"
            return guess._replace(plural=spec.at("names.plural").text or plural, converts_plainly=is_plain)
    return guess._replace(is_namespaced=True) if guess.is_namespaced is None and item.namespace else guess


def view_of(request: Request, context: Context) -> View | None:
    """None where the server would not decode the object."""
    item = request.item
    try:
        written = item.root.mapping | {"apiVersion": item.api_version, "kind": item.kind}
        unknown = {*_SET_BY_SERVER, *_placeholders(written, "")}
        written["metadata"] = _metadata(request, unknown, context)
        if not is_builtin(item):
            return _custom(item, written, frozenset(unknown), context)
        written.pop("status", None)
        unknown.update(("object.status", "metadata.generation"))
        api = find_api(item.api_version, item.kind, context.kubernetes)
        if not api or not (shape := schemas_for(context.kubernetes).named(api.type_name)):
            return None
        value, other = stored(written, shape), None
        known = facts()["kinds"].get(item.group_kind)
        unknown.update(name for name in known or () if not item.root["spec"][name].text)
        doubt = None if known is not None else f"the server may give a {item.kind} defaults that are not known here"
        if item.group_kind == "Pod":
            doubt = _controller_adds(request, value, unknown) if request.workload else None
            value, other, more = admitted(stored(value, shape), request.owner, context)
            value, other, unknown = _restated(value, shape), _restated(other, shape), unknown | more
    except Misshapen:
        return None
    return View(value, frozenset(unknown), doubt, other if other != value else None)


def _restated(pod: Value, shape: Any) -> Value:
    """The server applies no defaults to a pod as a whole after its plugins have run."""
    return pod | {"spec": stored(pod["spec"], shape.fields["spec"])}


def _metadata(request: Request, unknown: set[str], context: Context) -> Value:
    owner, written = request.owner, request.item.root["metadata"]
    metadata = {key: value for key, value in written.mapping.items() if key != "namespace"}
    if request.resource.is_namespaced is not False:
        metadata["namespace"] = request.namespace or "default"
        unknown.update(() if request.namespace else ["metadata.namespace"])
    if request.is_made or not metadata.get("name"):
        metadata["name"] = f"{owner.name}{'-' * request.is_made}xxxxx"
        unknown.add("metadata.name")
        unknown.update(facts()["controllers"]["batch/Job"]["labels"] if request.item.group_kind == "batch/Job" else ())
    if request.is_made:
        return metadata | _made(request, unknown)
    if (unit := units_by_object(context).get(id(owner))) and (deployer := unit.owner):
        if deployer.kind == "Application":
            unknown |= _SET_BY_ARGO_CD - written["labels"].mapping.keys()
        else:
            marks = {"name": deployer.name, "namespace": deployer.namespace or ""}
            metadata["labels"] = written["labels"].mapping | {f"{deployer.group}/{key}": marks[key] for key in marks}
    return metadata


def _made(request: Request, unknown: set[str]) -> Value:
    """The metadata that a controller adds."""
    owner, labels = request.owner, request.item.root.at("metadata.labels").mapping
    if request.item.kind == "PersistentVolumeClaim":
        return {"labels": labels | owner.root.at("spec.selector.matchLabels").mapping}
    if request.item.kind == "ReplicaSet":
        unknown.add("annotations")
    controller = facts()["controllers"].get(owner.group_kind, {}) if request.item.kind != "Job" else {}
    unknown.update(controller.get("unknown", ()), controller.get("labels", ()), ["metadata.generateName"])
    api_version, kind = (request.workload and controller.get("owner")) or (owner.api_version, owner.kind)
    unknown.update(() if is_builtin(owner) else ["ownerReferences"])
    name = owner.name if kind == owner.kind else f"{owner.name}-xxxxx"
    reference = {"apiVersion": api_version, "kind": kind, "name": name, "uid": "x"}
    return {
        "labels": labels | dict.fromkeys(controller.get("labels", ()), "x"),
        "ownerReferences": [reference | {"controller": True, "blockOwnerDeletion": True}],
    }


def _controller_adds(request: Request, pod: Value, unknown: set[str]) -> str | None:
    """Changes the pod, and says why the result is unsure."""
    owner, spec = request.owner, pod.setdefault("spec", {})
    if owner.group_kind not in facts()["controllers"]:
        return "its controller may add to this pod"
    controller = facts()["controllers"][owner.group_kind]
    on_host = controller.get("hostNetworkTolerations", ()) if spec.get("hostNetwork") else ()
    for added in (*controller.get("tolerations", ()), *on_host):
        if added not in spec.setdefault("tolerations", []):
            spec["tolerations"].append(added)
    for name in owner.root.find("spec.volumeClaimTemplates[].metadata.name"):
        unknown.add("claimName")
        claim = {"name": name.value, "persistentVolumeClaim": {"claimName": f"{name.value}-{owner.name}-0"}}
        spec["volumes"] = [*(own for own in spec.get("volumes", ()) if own.get("name") != name.value), claim]
    return "it makes no pods until it is scaled up" if request.workload and request.workload.replicas == 0 else None


def _custom(item: KubeObject, written: Value, unknown: frozenset[str], context: Context) -> View:
    metadata = {key: value for key, value in written["metadata"].items() if value not in (None, {}, [], "")}
    written = written | {"metadata": metadata | {"generation": 1}}
    for definition in definitions_of(item, context):
        if definition.at and (served := definition.versions.get(item.api_version.rpartition("/")[2])):
            value = prepare(written, served.schema)[0]
            return View({key: value[key] for key in value if key != "status" or not served.has_status}, unknown)
    return View(written, unknown, f"the CRD of {item.kind} may give it defaults: pass it with --crds")


def _placeholders(value: Any, key: str) -> Iterator[str]:
    """The names by which an expression would reach a value that is yet to be filled in."""
    if type(value) is list:
        for item in value:
            yield from _placeholders(item, key)
    elif type(value) is dict and holds_placeholder({key: value}):
        for name, item in value.items():
            found = list(_placeholders(item, name))
            yield from (f"metadata.{word}" if key == "metadata" and word == name == "name" else word for word in found)
            if key in _KEYED_BY_USER and (found or holds_placeholder(name)):
                yield key
    elif holds_placeholder({key: value}):
        yield key
