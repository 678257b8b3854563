"""Devices and cores by instance type."""

from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.source.data import load_data


class Instance(NamedTuple):
    """None stands for a figure that the table lacks."""

    devices: int | None = None
    cores: int | None = None
    counts: Sequence[int] = ()
    remark: str = ""


INSTANCES = {name: Instance(**entry) for name, entry in load_data(__file__, "instances.yaml").items()}


def instance(name: str) -> Instance:
    """SageMaker HyperPod puts `ml.` before the type."""
    return INSTANCES.get(name.removeprefix("ml."), Instance())
