"""What a cloud's labels say of a node's NVIDIA GPUs."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gitops_accel.core.importing import INSTANCE_TYPE, number_in
from gitops_accel.source.data import load_data

_TABLE = load_data(__file__, "machines.yaml")


class Machine(NamedTuple):
    """Empty or zero where the labels do not say."""

    model: str = ""
    gpus: int = 0
    is_gpu_type: bool = False


def machine_of(labels: Mapping[str, str]) -> Machine:
    named = next((_TABLE["names"].get(labels[key], "") for key in _TABLE["nameLabels"] if key in labels), "")
    counted = number_in(labels, *_TABLE["countLabels"])
    for pattern, entry in _TABLE["types"].items():
        if match := re.fullmatch(pattern, labels.get(INSTANCE_TYPE, "").lower().removeprefix("ml.")):
            sizes = entry.get("gpus", {})
            gpus = int(match[1]) if sizes == "group" else sizes.get(match[1], sizes.get("*", 0))
            return Machine(entry.get("model") or named, counted or gpus, True)
    return Machine(named, counted)
