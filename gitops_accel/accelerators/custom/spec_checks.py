"""The mistakes in a plugin's description, and in the pools that use it."""

import posixpath
from collections.abc import Iterator

from gitops_accel.accelerators.custom import NAME
from gitops_accel.accelerators.custom.plugins import Plugin, plugins_in, plugins_of
from gitops_accel.cluster.model import HOSTNAME
from gitops_accel.cluster.names import (
    dns_label_problem,
    is_extended_resource,
    label_value_problem,
    qualified_name_problem,
)
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.images import Image
from gitops_accel.core.naming import POOL_LABEL
from gitops_accel.core.spec import PoolSpec, Spec
from gitops_accel.core.wording import closest, suggestion

_INVALID = "custom-plugin-invalid"
_CONFLICT = "custom-plugin-conflict"
_LONGEST_NAME = 30
_IMAGE_KEYS = ("command", "args", "env", "privileged", "hostNetwork", "mounts", "files")


def check_spec(spec: Spec) -> Iterator[Finding]:
    plugins = plugins_in(spec)
    for plugin in plugins:
        if plugin.field.mapping:
            yield from _check_names(plugin)
            yield from _check_source(plugin)
            yield from _check_paths(plugin.field)
            yield from _check_use(plugin, spec)
    declared = [plugin.name for plugin in plugins]
    for pool in spec.pools:
        unknown = [item for item in pool.field["plugins"].elements() if item.text not in (None, *declared)]
        for item in unknown:
            hint = suggestion(item.value, declared, f"describe it under accelerators.{NAME}.plugins")
            yield error("custom-plugin-unknown", item, f"the spec describes no plugin called {item.text}", hint)
        if not unknown:
            yield from _check_pool(pool, plugins_of(pool, spec))


def _check_names(plugin: Plugin) -> Iterator[Finding]:
    too_long = f"must be at most {_LONGEST_NAME} characters" if len(plugin.name) > _LONGEST_NAME else None
    if problem := too_long or dns_label_problem(plugin.name):
        yield error(_INVALID, plugin.field.key_span(), f"plugin name {plugin.name!r} {problem}", "rename it")
    for name, field in plugin.field["resources"].entries():
        outside = None if is_extended_resource(name) else "needs a domain of its own, outside kubernetes.io"
        if problem := qualified_name_problem(name) or outside:
            hint = "write it as the nodes advertise it, such as example.com/device"
            yield error(_INVALID, field.key_span(), f"resource name {name!r} {problem}", hint)
    for key, field in _labels(plugin):
        if problem := "is set for you" if key in (POOL_LABEL, HOSTNAME) else qualified_name_problem(key):
            yield error(
                _INVALID, field.key_span(), f"label key {key!r} {problem}", "choose a key like example.com/name"
            )
        elif problem := label_value_problem(field.text or ""):
            yield error(_INVALID, field, f"label value {field.text!r} {problem}", "change the value")
    for name, field in plugin.field["env"].entries():
        if not name or "=" in name or not (name.isascii() and name.isprintable()):
            yield error(_INVALID, field.key_span(), f"{name!r} cannot name a variable", "write it as NAME: value")


def _labels(plugin: Plugin) -> list[tuple[str, Field]]:
    return [*plugin.field["labels"].entries(), *plugin.field["discoveredLabels"].entries()]


def _check_source(plugin: Plugin) -> Iterator[Finding]:
    field = plugin.field
    if "chart" in field and "image" in field:
        message = f"plugin {plugin.name} has both a chart and an image"
        yield error(_INVALID, field["image"].key_span(), message, "keep one; set a chart's image under values")
        return
    wanted = dict.fromkeys(_IMAGE_KEYS, ("image",)) | {"values": ("chart",)}
    for key, sources in (wanted | dict.fromkeys(("patches", "needs"), ("chart", "image"))).items():
        if key in field and not any(source in field for source in sources):
            message = f"{key} has no effect on a plugin without {' or '.join(sources)}"
            # Where the source is present but was refused, that is the finding.
            if all(field[source].key_span() == field.key_span() for source in sources):
                yield warning("unused-setting", field[key].key_span(), message, "remove it")
    for image in field.find("chart.images[].image"):
        if image.text and not Image.parse(image.text).tag:
            yield error(_INVALID, image, f"{image.text} has no tag", "add the tag that the chart pulls")


def _check_paths(plugin: Field) -> Iterator[Finding]:
    targets = [mount["mountPath" if "mountPath" in mount else "hostPath"] for mount in plugin["mounts"].elements()]
    paths = [(field.text, field.span()) for field in targets if field.text]
    for path, field in plugin["files"].entries():
        if not path.startswith("/") or path.endswith("/") or ":" in path:
            message = f"{path!r} is not the absolute path of a file"
            yield error(_INVALID, field.key_span(), message, "write it as /etc/plugin/config.json")
        else:
            paths.append((path, field.key_span()))
    taken: set[str] = set()
    for path, span in paths:
        if (plain := posixpath.normpath(path)) in taken:
            yield error(_INVALID, span, f"{plain} is mounted twice", "give each mount and file its own path")
        taken.add(plain)


def _check_use(plugin: Plugin, spec: Spec) -> Iterator[Finding]:
    field, test = plugin.field, plugin.field["test"]
    if not plugin.pools:
        message = f"no pool uses plugin {plugin.name}, so it is not installed"
        yield warning("unused-setting", field.key_span(), message, "add it to a pool's plugins, or remove it")
        return
    if test["install"].value is not False and not ("image" in test and "command" in test):
        message = f"plugin {plugin.name} is not tested: that takes test.image and test.command"
        hint = "give a command that fails without the device, or set test: {install: false}"
        yield warning("custom-plugin-untested", test.key_span(), message, hint)
    if spec.registry_mirror and plugin.is_installed_here and "chart" in field and "images" not in field["chart"]:
        message = f"the images of plugin {plugin.name} do not go through registryMirror"
        yield warning("custom-images-unmirrored", field["chart"].key_span(), message, "list them under chart.images")


def _check_pool(pool: PoolSpec, plugins: list[Plugin]) -> Iterator[Finding]:
    owners: dict[str, str] = {}
    labels: dict[str, Field] = {}
    for plugin in plugins:
        entry = next(item for item in pool.field["plugins"].elements() if item.text == plugin.name)
        for name in plugin.field["resources"].mapping:
            if owners.setdefault(name, plugin.name) != plugin.name:
                message = f"plugins {owners[name]} and {plugin.name} both claim {name} on pool {pool.name}"
                yield error(_CONFLICT, entry, message, "keep one of them on this pool")
        for key, field in _labels(plugin):
            if (first := labels.setdefault(key, field)).value != field.value:
                message = f"label {key} would be both {first.value} and {field.value} on pool {pool.name}"
                yield error(_CONFLICT, entry, message, "give it one value")
    for name, field in pool.field["resources"].entries():
        if name not in owners and closest(name, owners):
            message = f"no plugin of pool {pool.name} advertises {name}"
            yield warning("custom-plugin-unknown", field.key_span(), message, suggestion(name, owners))
