"""A second kube-scheduler that calls extenders. Unlike the control plane's own, GitOps can apply it."""

import re
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from gitops_accel.addons.kube_scheduler import FACTS
from gitops_accel.addons.kube_scheduler.formats import Extender, configuration
from gitops_accel.cluster.version import Version
from gitops_accel.core.field import Field
from gitops_accel.core.images import Image
from gitops_accel.core.spec import Spec
from gitops_accel.source.templates import render_manifests
from gitops_accel.source.writer import dump

_FIRST_WITH_SECCOMP_FIELD = Version(1, 19)


def second_scheduler(
    spec: Spec,
    settings: Field,
    name: str,
    namespace: str,
    extenders: Sequence[Extender],
    tolerations: Sequence[Mapping[str, str]] = (),
) -> list[dict[str, Any]]:
    """The objects of a scheduler that pods choose by `name`. `settings` may give `image` and `version`."""
    image = _image(spec, settings)
    config = dump(
        configuration(
            Version.parse(image.tag) or spec.kubernetes,
            extenders,
            # With an election it would contend for the lease of the cluster's own scheduler.
            leaderElection={"leaderElect": False},
            profiles=[{"schedulerName": name}],
        )
    )
    return render_manifests(
        __file__,
        "second.yaml.j2",
        name=name,
        namespace=namespace,
        image=str(image),
        config=config,
        checksum=f"{zlib.crc32(config.encode()):08x}",
        tolerations=list(tolerations),
        seccomp=spec.kubernetes >= _FIRST_WITH_SECCOMP_FIELD,
    )


def _image(spec: Spec, settings: Field) -> Image:
    image = Image.parse(settings["image"].text or FACTS["image"])
    if settings["version"].present:
        return Image(image.repository, _tag(settings["version"].spelling))
    if image.tag or image.digest:
        return image
    # A distribution's suffix, as in 1.30.4-eks-a737599, is not a tag of the upstream image.
    exact = re.match(r"v?[0-9]+\.[0-9]+\.[0-9]+", spec.field["kubernetes"].text or "")
    return Image(image.repository, _tag(exact[0] if exact else str(spec.kubernetes)))


def _tag(version: str) -> str:
    plain = re.fullmatch(r"v?([0-9]+\.[0-9]+)(\.[0-9]+)?", version)
    return f"v{plain[1]}{plain[2] or '.0'}" if plain else version
