"""What nodes with C600 cards advertise, and the mistakes in their part of a spec."""

import posixpath
from collections.abc import Iterator

from gitops_accel.accelerators.graphcore_c600 import FACTS, NAME
from gitops_accel.addons import SOCKET_FOLDER
from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.images import is_tag
from gitops_accel.core.spec import PoolSpec, Spec


def check_spec(spec: Spec) -> Iterator[Finding]:
    settings, pools = spec.settings(NAME), spec.pools_of(NAME)
    if not pools or settings["install"].value is False:
        return
    if not settings["image"].present:
        yield error(
            "graphcore-plugin-image-missing",
            settings["image"] if settings.present else pools[0].field["accelerator"],
            "the spec gives no image for the IPU device plugin, and Graphcore publishes none",
            f"set accelerators.{NAME}.image, or `install: false` if the cluster has the plugin",
        )
    version = settings["version"]
    if version.present and not is_tag(version.spelling):
        yield error(
            "graphcore-plugin-tag",
            version,
            f"{version.spelling} cannot be an image's tag",
            "use only letters, digits, '_', '.' and '-'",
        )
    if settings["mounts"].present:
        yield from _check_mounts(settings["mounts"])


def _check_mounts(mounts: Field) -> Iterator[Finding]:
    taken: set[str] = set()
    for mount in mounts.elements():
        target = mount["mountPath"] if "mountPath" in mount else mount["hostPath"]
        if not target.text:
            return
        path = posixpath.normpath(target.text)
        if path in taken:
            yield error("graphcore-plugin-mounts", target, f"{path} is mounted twice", "give each mount its own path")
        taken.add(path)
    if not any(f"{SOCKET_FOLDER}/".startswith(f"{path.rstrip('/')}/") for path in taken):
        yield warning(
            "graphcore-plugin-mounts",
            mounts,
            f"nothing is mounted at {SOCKET_FOLDER}, where a device plugin registers with the kubelet",
            f"`mounts` replaces the default list: add a mount whose mountPath is {SOCKET_FOLDER}",
        )


def advertise(pool: PoolSpec, spec: Spec) -> Advertisement:
    return Advertisement(resources={FACTS["resource"]: pool.field["devices"].value})
