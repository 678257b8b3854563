"""Where images come from, and how firmly they are pinned."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from gitops_accel.core.field import Field
from gitops_accel.core.images import Image, split_registry
from gitops_accel.core.wording import join
from gitops_accel.rules.policy.model import Breach, Subject

_HUB = "docker.io"
_DIGEST = re.compile(r"sha256:[0-9a-f]{64}|sha384:[0-9a-f]{96}|sha512:[0-9a-f]{128}")


def _host(name: str) -> str:
    return _HUB if name.lower() == f"index.{_HUB}" else name.lower()


def full_name(repository: str) -> str:
    """As the container runtime reads it: `nginx` is docker.io/library/nginx."""
    host, path = split_registry(repository) if "/" in repository else (_HUB, repository)
    host = _host(host)
    return f"{host}/library/{path}" if host == _HUB and "/" not in path else f"{host}/{path}"


def is_under(name: str, prefix: str) -> bool:
    """Part by part, so that neither a longer host nor a longer folder name passes."""
    host, *folders = prefix.rstrip("/").split("/")
    wanted, parts = [_host(host), *folders], name.split("/")
    return len(wanted) <= len(parts) and all(map(fnmatchcase, parts, wanted))


def check_images(settings: Field, subject: Subject) -> Iterator[Breach]:
    registries, pin = settings["allowedRegistries"], settings["pinImages"]
    if not (registries.present or pin.present):
        return
    workload = subject.workload
    for at in (*(item["image"] for item in workload.all_containers), *workload.spec.find("volumes[].image.reference")):
        if not at.text:
            continue
        image = Image.parse(at.text)
        name = full_name(image.repository)
        if registries.present and not any(is_under(name, prefix) for prefix in registries.texts):
            hint = f"use an image under {join(registries.texts, 'or')}"
            yield Breach("policy-registry", at, f"{name} is not from an allowed registry", hint, registries)
        if not pin.present or _DIGEST.fullmatch(image.digest):
            continue
        if pin.text == "digest":
            yield Breach("policy-image-pin", at, f"{at.text} has no digest", "append @sha256: and its digest", pin)
        elif image.tag in ("", "latest"):
            fault = "has the tag latest" if image.tag else "has no tag, which means latest"
            yield Breach("policy-image-pin", at, f"{at.text} {fault}", "name a version, or a digest", pin)
