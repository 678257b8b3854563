"""The grammar of the slice variable: `GPU:[MB-]PERCENT%`, joined by commas, where GPU is an index or a UUID."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.core.finding import Severity

_FORM = "write GPU:MB-PERCENT%, such as 0:4096-50%"
_UUID = r"GPU-[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_NUMBER = r"[0-9]{1,18}"


class Problem(NamedTuple):
    start: int
    end: int
    message: str
    hint: str = _FORM
    # A form that no source shows, but that the closed runtime may take, is a warning.
    severity: Severity = "error"


def slice_problems(text: str) -> Iterator[Problem]:
    """At most one problem for each comma-separated slice."""
    seen: set[str] = set()
    start = 0
    for item in text.split(","):
        if not item:
            comma = max(start - 1, 0)
            yield Problem(comma, comma + 1, "has a comma with no slice beside it", "remove the comma")
        elif problem := _slice_problem(item, seen):
            yield problem._replace(start=start + problem.start, end=start + problem.end)
        start += len(item) + 1


def _slice_problem(item: str, seen: set[str]) -> Problem | None:
    if space := re.search(r"\s+", item):
        return Problem(*space.span(), "has white space", "remove it; join slices with a bare comma")
    gpu, colon, size = item.partition(":")
    if not colon:
        return Problem(0, len(item), f"has the slice {item}, with no ':' between a GPU and its size")
    if not re.fullmatch(f"{_NUMBER}|{_UUID}", gpu):
        hint = "write the GPU's index, or its whole UUID as `nvidia-smi -L` prints it"
        return Problem(0, len(gpu) or 1, f"names the GPU {gpu!r}, which is neither an index nor a UUID", hint)
    identity = gpu.lower().lstrip("0")
    if identity in seen:
        return Problem(0, len(gpu), f"names GPU {gpu} twice", "give each GPU one slice")
    seen.add(identity)
    if not size:
        return Problem(0, len(item), f"gives GPU {gpu} no size")
    problem = _size_problem(size)
    return problem and problem._replace(start=len(gpu) + 1 + problem.start, end=len(gpu) + 1 + problem.end)


def _size_problem(size: str) -> Problem | None:
    if stray := re.search(r"[:;]|(?<=%)[^%]", size):
        return Problem(*stray.span(), f"has a stray {stray[0]!r}", f"{_FORM}, and join slices with commas")
    if re.fullmatch(_NUMBER, size):
        return Problem(
            0, len(size), f"has the size {size} with no percentage, a form that no source shows", _FORM, "warning"
        )
    memory, dash, weight = size.rpartition("-")
    if dash and not re.fullmatch(_NUMBER, memory):
        hint = "write a whole number of MB, with no unit"
        return Problem(0, len(memory) or 1, f"has the memory size {memory!r}", hint)
    if not weight:
        return Problem(len(memory), len(size), "has no percentage after '-'")
    where = len(size) - len(weight), len(size)
    if re.fullmatch(_NUMBER, weight):
        return Problem(*where, f"has the compute weight {weight} with no %", f"write {weight}%")
    if not re.fullmatch(f"{_NUMBER}%", weight):
        return Problem(*where, f"has {weight!r} where a whole percentage belongs")
    if int(weight[:-1]) > 100:
        return Problem(*where, f"asks for {weight} of a GPU", "ask for at most 100%")
    if dash and not int(memory):
        return Problem(0, len(memory), "asks for no memory", "write the MB that the container needs", "warning")
    if not int(weight[:-1]):
        return Problem(*where, "asks for no compute", "ask for 1% to 100%", "warning")
    return None
