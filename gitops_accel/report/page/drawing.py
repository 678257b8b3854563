"""The geometry of a pool's devices, and the words beside it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gitops_accel.cluster.devices import Devices, Slice
from gitops_accel.core.wording import join, plural

# More than these are said in words only.
_MOST_TILES, _MOST_BARS, _MOST_MARKS = 64, 16, 64
# The letters that a bar has room for.
_LETTERS = 56


class Segment(NamedTuple):
    # Of the bar.
    width: Fraction
    label: str
    # Slices of one name have one shade. None for what no slice takes.
    shade: int | None
    # The pods that share it.
    marks: int = 0


class Drawing(NamedTuple):
    model: str
    title: str
    method: str
    summary: str
    # What the drawing cannot show, or the accelerator has to add.
    notes: list[str]
    # The name of each tile or bar.
    units: list[str]
    # Those of each bar. Empty for tiles.
    segments: list[Segment]


def draw(groups: Sequence[Devices]) -> list[Drawing]:
    """One for each group of a pool's devices."""
    return [_draw(group, [other.number for other in groups if other.noun == group.noun]) for group in groups]


def _draw(devices: Devices, counts: list[int | None]) -> Drawing:
    """`counts` are those of all groups of such devices."""
    count, noun, notes = devices.number, devices.noun, [devices.note]
    is_to_scale = all(item.size for item in devices.slices)
    most = _MOST_BARS if devices.slices else _MOST_TILES
    is_numbered = devices.indexes or len(counts) == 1
    units = [str(index) if is_numbered else "" for index in (devices.indexes or range(count or 0))[:most]]
    if devices.together:
        units = [""]
        notes.append(f"The node list does not say which {noun} holds which slice, so they are drawn as one.")
    elif count and count > most:
        notes.append(f"The first {most} are drawn.")
    if not is_to_scale:
        notes.append("The slices' sizes are unknown, so this is not to scale.")
    if not devices.method:
        notes.append(f"The node list does not say whether a unit is a whole {noun} or a part of one.")
    things = plural(count, noun) if count else f"Unknown number of {noun}s"
    if len(counts) > 1 and all(counts):
        things = f"{count} of {plural(sum(filter(None, counts)), noun)}"
    return Drawing(
        model=devices.model,
        title=f"{things}{' per node' if count and devices.per_node else ''}",
        method=devices.method,
        summary=_summary(devices),
        notes=list(filter(None, notes)),
        units=units,
        segments=_segments(devices, is_to_scale),
    )


def _summary(devices: Devices) -> str:
    if not devices.slices:
        return ""
    parts = join(map(_worded, devices.slices))
    return f"{'Each node' if devices.together else f'Each {devices.noun}'}: {parts}."


def _worded(item: Slice) -> str:
    if not item.name:
        return f"shared by up to {item.sharers} pods"
    parts = plural(item.number, item.name) if item.name.isalpha() else f"{item.number} \u00d7 {item.name}"
    return f"{parts} ({item.sharers} pods each)" if item.sharers > 1 else parts


def _segments(devices: Devices, is_to_scale: bool) -> list[Segment]:
    sizes = [(item.size or 1) if is_to_scale else 1 for item in devices.slices]
    used = sum(size * item.number for size, item in zip(sizes, devices.slices, strict=True))
    if not used:
        return []
    room = (devices.size or 0) * ((devices.number or 0) if devices.together else 1) if is_to_scale else 0
    total = max(room, used)
    segments = []
    for shade, (size, item) in enumerate(zip(sizes, devices.slices, strict=True)):
        width = Fraction(size, total)
        if devices.together or item.number > _MOST_MARKS:
            segments.append(Segment(width * item.number, f"{item.number} \u00d7 {item.name}", shade))
        else:
            label = item.name if len(item.name) <= width * _LETTERS else ""
            segments += [
                Segment(width, label, shade, item.sharers if 1 < item.sharers <= _MOST_MARKS else 0)
            ] * item.number
    return [*segments, Segment(Fraction(total - used, total), "unused", None)] if total > used else segments
