"""The requests to create an object, and to create what its controller makes of it."""

import re
from collections.abc import Container, Mapping
from functools import lru_cache
from typing import NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.units import Unit
from gitops_accel.rules.builtin.apis import apis_by_kind, find_api
from gitops_accel.rules.builtin.check import is_builtin, is_namespaced
from gitops_accel.rules.builtin.shapes import Shape, schemas_for
from gitops_accel.rules.custom.definitions import definitions_of
from gitops_accel.source.placeholders import holds_placeholder
from gitops_accel.source.rearranged import rearrange

# What the controllers of built-in kinds make, with its apiVersion.
MADE_KINDS = {"ReplicaSet": "apps/v1", "Job": "batch/v1", "PersistentVolumeClaim": "v1", "Pod": "v1"}


class Resource(NamedTuple):
    group: str
    version: str
    kind: str
    plural: str
    # Each is None where no CRD says.
    is_namespaced: bool | None
    versions: tuple[str, ...] | None
    # True where its versions differ only in name.
    converts_plainly: bool = False
    is_builtin: bool = False
    # None for a custom resource, and for a version that has no schema.
    shape: Shape | None = None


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


def made_by(owner: KubeObject, kinds: Container[str], context: Context) -> list[Request]:
    """Only those for the `kinds`, which are some of MADE_KINDS."""
    root, kind, found = owner.root, owner.group_kind, []
    if kind == "apps/Deployment" and "ReplicaSet" in kinds:
        parts: dict[str, Field | list[Field]] = {"metadata": root.at("spec.template.metadata")}
        found.append(_request(KubeObject(rearrange(root, parts), owner.path, "apps/v1", "ReplicaSet"), owner, context))
    if kind == "batch/CronJob" and "Job" in kinds:
        found.append(_request(KubeObject(root.at("spec.jobTemplate"), owner.path, "batch/v1", "Job"), owner, context))
    if kind == "apps/StatefulSet" and "PersistentVolumeClaim" in kinds:
        for claim in root.find("spec.volumeClaimTemplates[]"):
            found.append(_request(KubeObject(claim, owner.path, "v1", "PersistentVolumeClaim"), owner, context))
    if kind not in ("Pod", "PodTemplate") and "Pod" in kinds:
        for workload in _workloads(context).get(id(owner), ()):
            found.append(pod_request(workload, context))
    return found


def pod_request(workload: Workload, context: Context) -> Request:
    owner = workload.owner
    if owner.group_kind == "Pod":
        return request_for(owner, context)
    root = rearrange(owner.root.derive({}), {"metadata": workload.metadata, "spec": workload.spec})
    return _request(KubeObject(root, owner.path, "v1", "Pod"), owner, context, workload)


@lru_cache(maxsize=1)
def _workloads(context: Context) -> dict[int, list[Workload]]:
    found: dict[int, list[Workload]] = {}
    for workload in context.workloads:
        found.setdefault(id(workload.owner), []).append(workload)
    return found


@lru_cache(maxsize=1)
def units_by_object(context: Context) -> Mapping[int, Unit]:
    return {id(item): unit for unit in context.units for item in unit.objects}


def _request(item: KubeObject, owner: KubeObject, context: Context, workload: Workload | None = None) -> Request:
    resource, namespace = resource_of(item, context), owner.namespace
    if resource.is_namespaced is None and item.namespace:
        resource = resource._replace(is_namespaced=True)
    is_stated = namespace and resource.is_namespaced is not False and not holds_placeholder(namespace)
    return Request(item, owner, resource, namespace if is_stated else None, workload)


def resource_of(item: KubeObject, context: Context) -> Resource:
    """By its apiVersion and kind alone."""
    known, key = _resources(context), (item.api_version, item.kind)
    if key not in known:
        known[key] = _resource(item, context)
    return known[key]


@lru_cache(maxsize=1)
def _resources(context: Context) -> dict[tuple[str, str], Resource]:
    return {}


def _plural(kind: str) -> str:
    if (name := kind.lower()) == "endpoints":
        return name
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|ch|sh)$", r"\1e", name)) + "s"


def _resource(item: KubeObject, context: Context) -> Resource:
    plural = _plural(item.kind)
    guess = Resource(item.group, item.api_version.rpartition("/")[2], item.kind, plural, None, None)
    if is_builtin(item):
        served = [api for api in apis_by_kind()[item.kind] if api.exists_in(context.kubernetes) and not api.off]
        versions = tuple(api.api_version.rpartition("/")[2] for api in served if api.group == item.group)
        api = find_api(item.api_version, item.kind, context.kubernetes)
        shape = schemas_for(context.kubernetes).named(api.type_name) if api else None
        return guess._replace(is_namespaced=is_namespaced(item), versions=versions, is_builtin=True, shape=shape)
    for definition in definitions_of(item, context):
        guess = guess._replace(is_namespaced=definition.namespaced, versions=tuple(definition.versions))
        if definition.at and definition.at.parent and definition.at.parent.parent:
            spec = definition.at.parent.parent["spec"]
            is_plain = spec.at("conversion.strategy").text != "Webhook"
            return guess._replace(plural=spec.at("names.plural").text or plural, converts_plainly=is_plain)
    return guess
