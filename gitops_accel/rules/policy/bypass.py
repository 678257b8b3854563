"""Ways to a device that pass the device plugin by. Each vendor's are in its `policy.yaml`."""

import posixpath
from collections.abc import Iterator, Mapping
from typing import Any

from gitops_accel.core.field import Field, Span
from gitops_accel.core.groups import in_namespace_of
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.placement import placement_of
from gitops_accel.rules.policy.model import Breach, Gap, Subject, matches

_RULE = "policy-device-bypass"
_HINT = "remove it, and ask for the device under resources.limits"
_SOURCES = {"configMapRef": "ConfigMap", "secretRef": "Secret"}


def check_bypass(settings: Field, subject: Subject) -> Iterator[Breach | Gap]:
    setting = settings["forbidDeviceBypass"]
    if not setting.value or not _may_meet_devices(subject):
        return
    for at, message in _through_the_host(subject):
        yield Breach(_RULE, at, message, f"{_HINT}; or keep the pod off nodes that have devices", setting)
    for container in subject.workload.all_containers:
        for variable in subject.facts["deviceVariables"]:
            yield from _through_variable(variable, container, subject, setting)


def _may_meet_devices(subject: Subject) -> bool:
    """False where the model keeps the pod to pools without an accelerator."""
    placement, catalog = placement_of(subject.workload, subject.context), subject.context.catalog
    pools = [outcome.fit.pool for outcome in placement.outcomes if outcome.takes] if placement else []
    return not pools or any(pool.accelerator or any(map(catalog.is_accelerator, pool.allocatable)) for pool in pools)


def _is_within(path: Field, globs: list[str]) -> bool:
    return matches(_normal(path), (*globs, *(f"{glob}/*" for glob in globs)))


def _normal(path: Field) -> str:
    return posixpath.normpath("/" + (path.text or "").lstrip("/"))


def _through_the_host(subject: Subject) -> Iterator[tuple[Field | Span, str]]:
    workload, facts = subject.workload, subject.facts
    for container in workload.all_containers:
        if (privileged := container.at("securityContext.privileged")).value is True:
            yield privileged, "a privileged container can open every device of its node"
        for path in container.find("volumeMounts[].mountPath"):
            if _is_within(path, facts["deviceMounts"]):
                yield path, f"a mount at {path.text} tells the container runtime to hand over devices"
    for path in workload.spec.find("volumes[].hostPath.path"):
        if _normal(path) == "/dev" or _is_within(path, facts["devicePaths"]):
            yield path, f"the host's {path.text} is mounted past the device plugin"
    for key, annotation in workload.metadata["annotations"].entries():
        if matches(key, facts["deviceAnnotations"]):
            yield annotation.key_span(), f"the annotation {key} tells the container runtime to hand over devices"


def _at_hand(kind: str, reference: Field, subject: Subject) -> list[KubeObject]:
    named = subject.context.named(kind, reference["name"].text)
    return [item for item, _ in in_namespace_of(subject.workload.owner, named)]


def _through_variable(
    variable: Mapping[str, Any], container: Field, subject: Subject, setting: Field
) -> Iterator[Breach | Gap]:
    """The last entry of `env` wins, and then the last of `envFrom`."""
    name, harmless = variable["name"], ("", *variable.get("harmless", ()))
    message = f"{name} picks devices past the device plugin"
    if entries := [entry for entry in container["env"].elements() if entry["name"].text == name]:
        if not _is_harmless(entries[-1], variable, harmless, subject):
            yield Breach(_RULE, entries[-1]["name"], message, _HINT, setting)
        return
    for entry in reversed(container["envFrom"].elements()):
        prefix = entry["prefix"].text or ""
        for field, kind in _SOURCES.items():
            if field not in entry or not name.startswith(prefix):
                continue
            if not (holders := _at_hand(kind, entry[field], subject)):
                yield Gap(setting, "an envFrom source is not among the inputs")
            key = name.removeprefix(prefix)
            values = [
                value for item in holders for part in ("data", "stringData") if (value := item.root[part][key]).present
            ]
            for value in [value for value in values if value.value not in harmless][:1]:
                source = (("set at", str(value.key_span())),)
                hint = f"take {key} out of that {kind}, and ask for the device under resources.limits"
                yield Breach(_RULE, entry[field]["name"], message, hint, setting, details=source)
            if values:
                return


def _is_harmless(entry: Field, variable: Mapping[str, Any], harmless: tuple[str, ...], subject: Subject) -> bool:
    source = entry["valueFrom"]
    if not source.present:
        return entry["value"].value in (None, *harmless)
    if (reference := source["configMapKeyRef"]).present:
        holders = _at_hand("ConfigMap", reference, subject)
        return bool(holders) and all(
            item.root["data"][reference["key"].text or ""].value in harmless for item in holders
        )
    # A scheduler may hand its choice to the container through an annotation, which the pod must then leave to it.
    key = (source.at("fieldRef.fieldPath").text or "").removeprefix("metadata.annotations['").removesuffix("']")
    return (
        matches(key, variable.get("schedulerAnnotations", ()))
        and key not in subject.workload.metadata["annotations"]
        and bool(subject.resources)
    )
