"""Each plugin's chart or DaemonSet, and its tests."""

import posixpath
import zlib
from typing import Any

from gitops_accel.accelerators.custom import FACTS, NAME
from gitops_accel.accelerators.custom.plugins import Plugin, plugins_in
from gitops_accel.addons import SOCKET_FOLDER
from gitops_accel.addons.device_plugin import host_mounts, plugin_objects
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.component import Bundle, Chart, ChartImage, Component, Guide, Manifest, Release
from gitops_accel.core.field import Field
from gitops_accel.core.images import Image, split_registry
from gitops_accel.core.layers import merge_layers, nested
from gitops_accel.core.smoke import smoke_job, smoke_pod_spec
from gitops_accel.core.spec import Spec


def build(spec: Spec, cluster: Cluster) -> Bundle:
    bundle = Bundle(FACTS["title"], [], Guide())
    by_name = {pool.name: pool for pool in cluster.pools}
    for plugin in filter(lambda plugin: plugin.pools, plugins_in(spec)):
        pools, name = [by_name[pool.name] for pool in plugin.pools], f"{NAME}-{plugin.name}"
        namespace = plugin.field["namespace"].text or name
        if "chart" in plugin.field or "image" in plugin.field:
            bundle.components.append(_component(plugin, pools, f"{name}-plugin", namespace))
        if plugin.is_installed_here:
            bundle.guide.hosts.append(f"Plugin `{plugin.name}` runs as the spec describes it. Provide its host driver.")
        else:
            bundle.guide.hosts.append(f"Plugin `{plugin.name}` must already run in the cluster.")
        test = plugin.field["test"]
        if "image" in test and "command" in test:
            namespace = test["namespace"].text or (namespace if plugin.is_installed_here else f"{name}-tests")
            if jobs := _tests(plugin, pools, namespace):
                needs = [f"{name}-plugin"]
                bundle.components.append(
                    Component(f"{name}-tests", namespace, test, objects=jobs, needs=needs, test=True)
                )
    if any(item.test and item.settings["install"].value is not False for item in bundle.components):
        bundle.guide.tests.append(
            "Each Job requests one of a plugin's resources on one pool, and runs its test command."
        )
    return bundle


def _component(plugin: Plugin, pools: list[Pool], name: str, namespace: str) -> Component:
    component = Component(name, namespace, plugin.field, pod_security="privileged", needs=plugin.field["needs"].texts)
    tolerations = [taint.toleration() for taint in sorted({taint for pool in pools for taint in pool.taints})]
    if "chart" in plugin.field:
        component.release = _release(plugin, plugin.marker or dict(pools[0].selector), tolerations)
        return component
    mounts, files = host_mounts(_mounts(plugin.field["mounts"])), plugin.field["files"].strings
    component.objects = plugin_objects(name, namespace, pools, tolerations, plugin.field.mapping, mounts, files)
    return component


def _mounts(given: Field) -> list[Manifest]:
    """With the kubelet's plugin folder, unless one of them holds it already."""
    mounts, sockets = [mount.mapping for mount in given.elements()], SOCKET_FOLDER
    targets = (posixpath.normpath(mount.get("mountPath", mount["hostPath"])) for mount in mounts)
    is_held = any(posixpath.commonpath([target, sockets]) == target for target in targets)
    return mounts if is_held else [{"hostPath": sockets}, *mounts]


def _release(plugin: Plugin, selector: dict[str, str], tolerations: list[dict[str, str]]) -> Release:
    chart = plugin.field["chart"]
    placement: dict[str, Any] = dict.fromkeys(plugin.chart_keys("selectorKeys"), selector)
    placement |= dict.fromkeys(plugin.chart_keys("tolerationKeys") if tolerations else (), tolerations)
    layers = [chart.derive(nested(key.split("."), value)) for key, value in placement.items()]
    return Release(
        Chart(chart["repository"].text or "", chart["name"].value, chart["version"].spelling),
        plugin.name,
        merge_layers([chart.derive({}), *layers], chart).mapping,
        images=[_image(entry) for entry in chart["images"].elements()],
        cluster_kinds=chart["clusterKinds"].texts,
    )


def _image(entry: Field) -> ChartImage:
    image, name_key = Image.parse(entry["image"].value), entry["nameKey"].text or ""
    default, name = split_registry(image.repository) if name_key else (image.repository, "")
    return ChartImage(entry["key"].value, default, image.tag, name, name_key, entry["tagKey"].text or "")


def _tests(plugin: Plugin, pools: list[Pool], namespace: str) -> list[Manifest]:
    """A checksum tells the Jobs apart: joined names could come out alike."""
    test, names = plugin.field["test"], plugin.field["resources"].mapping
    return [
        smoke_job(
            pool,
            namespace,
            smoke_pod_spec(pool, test["image"].value, test["command"].texts, {resource: 1}),
            f"{zlib.crc32(f'{plugin.name} {resource}'.encode()):08x}",
        )
        for pool in pools
        for resource in names
        if resource in pool.allocatable
    ]
