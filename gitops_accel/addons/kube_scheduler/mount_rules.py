"""Follows the path in `--config` through the mounts to a ConfigMap's key."""

import posixpath
from collections.abc import Iterator

from gitops_accel.addons.kube_scheduler.configs import scheduler_configs
from gitops_accel.addons.kube_scheduler.programs import Word, arguments, flag_value, reader_in
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, error, finding, warning
from gitops_accel.core.objects import Workload
from gitops_accel.core.wording import closest, join

checks = Checks()

_RULE = "scheduler-config-reference"


@checks.workload
def config_path(workload: Workload, context: Context) -> Iterator[Finding]:
    for container in workload.containers:
        if "scheduler" not in (container["image"].text or "") or workload.owner.partial:
            continue
        path = flag_value(arguments(container), "--config")
        if path and path.text.startswith("/") and "$" not in path.text:
            yield from _follow(path, container, workload, context)


def _follow(path: Word, container: Field, workload: Workload, context: Context) -> Iterator[Finding]:
    file = posixpath.normpath(path.text)
    mounts = {
        posixpath.normpath(f"/{place.lstrip('/')}"): mount
        for mount in container["volumeMounts"].elements()
        if (place := mount["mountPath"].text)
    }
    place = max((place for place in mounts if f"{file}/".startswith(f"{place.rstrip('/')}/")), key=len, default=None)
    if place is None:
        # Another image may hold the file itself.
        reader = reader_in(container)
        if reader and workload.spec["volumes"].elements():
            hint = f"the container mounts {join(mounts)}" if mounts else "add a volumeMount for the config"
            severity: Severity = "error" if reader.stock and not workload.open else "warning"
            yield finding(severity, _RULE, path.span(), f"no volume is mounted at {file}", hint)
        return
    mount = mounts[place]
    inside = posixpath.normpath(posixpath.join(mount["subPath"].text or "", file[len(place) :].lstrip("/")))
    for volume in workload.spec["volumes"].elements():
        if volume["name"].value == mount["name"].value and "subPathExpr" not in mount:
            yield from _in_config_map(path, inside, volume["configMap"], workload.owner.namespace, context)


def _in_config_map(path: Word, file: str, source: Field, namespace: str | None, context: Context) -> Iterator[Finding]:
    name = source["name"]
    if not name.text:
        return
    if file == ".":
        message = f"{path.text} is the folder of the ConfigMap {name.text}, not a file"
        yield error(_RULE, path.span(), message, "add the key to the path, or give the mount a subPath")
        return
    key, at = file, path.span()
    if items := {posixpath.normpath(item["path"].text or ""): item["key"] for item in source["items"].elements()}:
        if file not in items:
            yield error(_RULE, at, f"the volume's items hold no file {file}", f"use {join(items, 'or')}")
            return
        key, at = items[file].text or "", items[file].span()
    found = context.named("ConfigMap", name.text, namespace)
    if not found:
        yield from _absent(name, namespace, context)
    elif len(found) == 1 and not found[0].partial:
        keys = [*found[0].root["data"].mapping, *found[0].root["binaryData"].mapping]
        if key and key not in keys:
            hint = f"use {join(keys, 'or')}" if keys else "add it to the ConfigMap"
            yield error(_RULE, at, f"the ConfigMap {name.text} has no key {key}", hint)


def _absent(name: Field, namespace: str | None, context: Context) -> Iterator[Finding]:
    """It may be in the cluster, so only a likely stand-in among the files is reported."""
    holders = {item.name: item for config in scheduler_configs(context) if (item := config.config_map)}
    if other := holders.get(name.value):
        message = f"the ConfigMap {other.name} is in the namespace {other.namespace}, and this pod in {namespace}"
        yield warning(_RULE, name, message, "put both in one namespace")
    elif meant := closest(name.value, holders):
        yield warning(_RULE, name, f"no ConfigMap {name.value} is among the files", f"did you mean {meant}?")
