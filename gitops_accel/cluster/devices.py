"""The hardware behind a pool's resources, and how it is sliced."""

from typing import NamedTuple

WHOLE = "whole"


class Slice(NamedTuple):
    """Like parts of a device."""

    # Such as 1g.5gb. Empty where the parts have no name of their own.
    name: str
    number: int
    # What one takes of `Devices.size`; None where that is unknown.
    size: int | None = 1
    # How many pods share one, with no fixed part of it each.
    sharers: int = 1


class Devices(NamedTuple):
    """Those of a node's devices that are alike, and sliced alike."""

    # Such as GPU.
    noun: str
    # Empty where it is unknown.
    model: str
    # None where it is unknown.
    number: int | None
    # The names under which pods ask for them.
    resources: tuple[str, ...]
    # How they are sliced, such as MIG. Empty where it is unknown.
    method: str = WHOLE
    slices: tuple[Slice, ...] = ()
    # Of one device, in the unit of `Slice.size`. None where it is unknown.
    size: int | None = None
    # True where `slices` are those of all the devices, because it is unknown which holds which.
    together: bool = False
    # Their numbers on the node, where those are known.
    indexes: tuple[int, ...] = ()
    note: str = ""
    # False for devices outside the nodes, which all of the pool shares.
    per_node: bool = True

    def split(self, method: str, parts: int, name: str = "") -> "Devices":
        """Each in equal parts."""
        return self._replace(method=method, slices=(Slice(name, parts),), size=parts)

    def shared(self, method: str, sharers: int) -> "Devices":
        """Each, or each of its slices, used by several pods at once."""
        if sharers < 2:
            return self
        if not self.slices:
            return self._replace(method=method, slices=(Slice("", 1, 1, sharers),), size=1)
        slices = tuple(item._replace(sharers=sharers) for item in self.slices)
        return self._replace(method=f"{self.method} + {method}", slices=slices)


def unknown_devices(noun: str, model: str, resource: str, count: int | None = None) -> Devices:
    """Where nothing says whether a unit of the resource is a device or a part of one."""
    return Devices(noun, model, count, (resource,), method="")


def count_in(text: str | None) -> int:
    """The number in a label's value, or 0."""
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 7 else 0
