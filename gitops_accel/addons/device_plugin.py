"""A device plugin that is one DaemonSet with no API access, and a test of it on each pool."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from gitops_accel.cluster.model import EMPTY, Pool
from gitops_accel.core.component import Component, Manifest
from gitops_accel.core.smoke import smoke_job, smoke_pod_spec
from gitops_accel.source.templates import render_manifests


class Mount(NamedTuple):
    volume: str
    host_path: str
    path: str
    # None leaves the field out.
    read_only: bool | None = None


def host_mounts(entries: Iterable[Mapping[str, Any]]) -> list[Mount]:
    """From a spec's `{hostPath, mountPath, readOnly}` entries."""
    return [
        Mount(f"host-{number}", item["hostPath"], item.get("mountPath", item["hostPath"]), item.get("readOnly", False))
        for number, item in enumerate(entries, 1)
    ]


def pool_tolerations(pools: Iterable[Pool]) -> list[dict[str, str]]:
    """One for each taint, in the pools' order."""
    return [taint.toleration() for taint in dict.fromkeys(taint for pool in pools for taint in pool.taints)]


def plugin_objects(
    name: str,
    namespace: str,
    pools: Sequence[Pool],
    tolerations: Sequence[Mapping[str, str]],
    plugin: Mapping[str, Any],
    mounts: Sequence[Mount],
    files: Mapping[str, str] = EMPTY,
) -> list[Manifest]:
    """`plugin` has `image`, and may have `command`, `args`, `env`, `privileged` and `hostNetwork`."""
    return render_manifests(
        __file__,
        "device-plugin.yaml.j2",
        name=name,
        namespace=namespace,
        plugin=plugin,
        pools=pools,
        tolerations=tolerations,
        mounts=mounts,
        files=files,
        # A file mounted by subPath never changes under a running pod.
        checksum=f"{zlib.crc32(json.dumps(dict(files)).encode()):08x}",
    )


def plugin_tests(
    name: str, plugin: Component, pools: Sequence[Pool], resource: str, defaults: Mapping[str, Any]
) -> Component:
    """A Job on each pool that takes one device. `defaults` has the `command`, and the `image` unless the spec does."""
    settings = plugin.settings["test"]
    is_installed = plugin.settings["install"].value is not False
    namespace = settings["namespace"].text or (plugin.namespace if is_installed else "") or name
    image = settings["image"].text or defaults["image"]
    jobs = [
        smoke_job(pool, namespace, smoke_pod_spec(pool, image, defaults["command"], {resource: 1})) for pool in pools
    ]
    return Component(name, namespace, settings, objects=jobs, needs=[plugin.name], test=True)
