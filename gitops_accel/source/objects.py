"""Kubernetes objects among documents, and the pod templates in them."""

from collections.abc import Iterator

from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.source.data import load_data


def objects_in(document: Field, path: str) -> list[KubeObject] | None:
    """The object that a document is, or a List's items. None for other YAML."""
    api_version, kind = document["apiVersion"].text, document["kind"].text
    if not api_version or not kind:
        return None
    if kind.endswith("List") and "items" in document:
        return [item for element in document["items"].elements() for item in objects_in(element, path) or ()]
    return [KubeObject(document, path, api_version, kind)]


def workloads_in(item: KubeObject) -> Iterator[Workload]:
    entry = load_data(__file__, "workloads.yaml").get(item.group_kind, {})
    for template in (field for pattern in entry.get("templates", ()) for field in item.root.find(pattern)):
        spec = template["spec"]
        scheduler = spec["schedulerName"]
        if not scheduler.present and "schedulerName" in entry:
            scheduler = item.root.at(entry["schedulerName"])
        if not scheduler.present and "defaultScheduler" in entry:
            scheduler = item.root["kind"].derive(entry["defaultScheduler"])
        containers, init_containers = (tuple(spec[key].elements()) for key in ("containers", "initContainers"))
        yield Workload(item, spec, template["metadata"], containers, init_containers, scheduler)
