"""OpenXPU's two incompatible sets of names, and its two programs."""

from typing import NamedTuple

from gitops_accel.accelerators.openxpu import FACTS
from gitops_accel.core.field import Field
from gitops_accel.core.images import Image, split_registry
from gitops_accel.core.objects import Workload

PLUGIN = "xpu-device-plugin"
EXTENDER = "xpu-scheduler-extender"


class NameSet(NamedTuple):
    domain: str
    registry: str
    tag: str
    slice_variable: str
    prefix: str

    @property
    def shares(self) -> str:
        return f"{self.domain}/xpu-shares"

    @property
    def counts(self) -> str:
        return f"{self.domain}/xpu-counts"

    def image(self, program: str) -> Image:
        return Image(f"{self.registry}/{program}", self.tag)


NAME_SETS = {domain: NameSet(domain, **entry) for domain, entry in FACTS["nameSets"].items()}
BY_SHARES = {names.shares: names for names in NAME_SETS.values()}


def names_of_image(reference: str) -> NameSet | None:
    """The set that one of the vendor's images was built with. A copy counts if it keeps the folder and the tag."""
    image = Image.parse(reference)
    for names in NAME_SETS.values():
        folder = f"/{names.registry.rpartition('/')[2]}/{image.name}"
        is_original = split_registry(image.repository) == split_registry(names.image(image.name).repository)
        if is_original or (image.repository.endswith(folder) and image.tag == names.tag):
            return names
    return None


def containers_running(workload: Workload, program: str) -> list[Field]:
    return [
        container
        for container in workload.containers
        if program in (image := container["image"].text or "") and Image.parse(image).name == program
    ]
