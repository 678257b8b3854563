"""A container's mounts and block devices, and the volumes behind them."""

from gitops_accel.core.field import Field
from gitops_accel.rules.server.pod_parts import (
    ancestor,
    backstep_problem,
    containers_of,
    descending_path_problem,
    is_dropped,
)
from gitops_accel.rules.server.table import (
    Review,
    distinct,
    each,
    fields,
    is_from,
    needs,
    one_key_of,
    one_of,
    since,
    text,
)


def _propagation(mount: Field, review: Review) -> None:
    if "mountPropagation" not in mount and "recursiveReadOnly" not in mount:
        return
    propagation, recursive = mount["mountPropagation"], mount["recursiveReadOnly"]
    if propagation.value == "Bidirectional":
        container = ancestor(mount, 2)
        if container["securityContext"]["privileged"].value is not True:
            hint = "set securityContext.privileged: true, or use HostToContainer"
            review.forbidden(propagation, "to be Bidirectional in a container that is not privileged", hint)
    if recursive.value in ("Enabled", "IfPossible") and is_from(review, "1.31"):
        if mount["readOnly"].value is not True:
            review.forbidden(recursive, "without readOnly: true", "add readOnly: true")
        elif propagation.value in ("Bidirectional", "HostToContainer"):
            review.forbidden(recursive, f"with mountPropagation {propagation.value}")


def _volumes(spec: Field, review: Review) -> dict[str, bool]:
    """Each volume's name, and whether it is a claim."""
    volumes = {
        name: volume["persistentVolumeClaim"].present or volume["ephemeral"].present
        for volume in spec["volumes"].elements()
        if (name := volume["name"].text) and not is_dropped(volume, review)
    }
    if review.root["kind"].value == "StatefulSet":
        claims = review.root.find("spec.volumeClaimTemplates[].metadata.name")
        volumes |= {name.text: True for name in claims if name.text}
    return volumes


def _kept_mounts(container: Field, review: Review) -> list[Field]:
    if "volumeMounts" not in container:
        return []
    volumes = ancestor(container, 2)["volumes"].elements()
    dropped = [volume["name"].value for volume in volumes if is_dropped(volume, review)]
    return [mount for mount in container["volumeMounts"].elements() if mount["name"].value not in dropped]


def volume_mounts(mounts: Field, review: Review) -> None:
    for mount in _kept_mounts(ancestor(mounts, 1), review):
        _MOUNT(mount, review)


def mounts_have_volumes(spec: Field, review: Review) -> None:
    users = [item for item in containers_of(spec) if "volumeMounts" in item or "volumeDevices" in item]
    volumes = _volumes(spec, review) if users else {}
    for container in users:
        mounts, devices = _kept_mounts(container, review), container["volumeDevices"].elements()
        for name in (use["name"] for use in mounts + devices):
            if name.text and name.text not in volumes and not review.embedded:
                review.dangling(name, "volume", volumes)
        distinct([*(mount["mountPath"] for mount in mounts), *(device["devicePath"] for device in devices)], review)
        for name in (device["name"] for device in devices):
            if not volumes.get(name.text or "", True):
                hint = "use a persistentVolumeClaim or an ephemeral volume, or move it to volumeMounts"
                review.invalid(name, f"is {name.text}, but only a claim can be a block device", hint)
            elif name.text and (same := [mount for mount in mounts if mount["name"].value == name.text]):
                review.repeated(name, same[0]["name"], f"volume {name.text}")


_SUB_PATH = text(descending_path_problem, "give a path inside the volume, such as data/models")
_MOUNT = fields(
    needs("name", "mountPath"),
    one_key_of("subPath", "subPathExpr", required=False),
    _propagation,
    subPath=_SUB_PATH,
    subPathExpr=_SUB_PATH,
    mountPropagation=one_of("None", "HostToContainer", "Bidirectional", may_be_empty=False),
    recursiveReadOnly=since("1.31", one_of("Disabled", "IfPossible", "Enabled", may_be_empty=False)),
)
VOLUME_DEVICES = each(fields(needs("name", "devicePath"), devicePath=text(backstep_problem)), unique="name")
